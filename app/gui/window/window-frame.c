/* The window's actions on the selected frame. */

#include "gui/window/window-private.h"

#include "options/values.h"
#include "query/path.h"

/* NULL while the root or nothing is selected. */
static const TfFunction *
get_function (TfWindow *self)
{
  TfDocument *document = tf_window_get_active (self);

  return document != NULL ? tf_document_get_selected_function (document) : NULL;
}

static void
add_exact_pattern (TfWindow *self, TfOption option, TfText name)
{
  g_autofree char *pattern = tf_pattern_new_exact (name.data);
  g_autoptr (GError) error = NULL;

  if (!tf_document_add_option (tf_window_get_document (self), option, pattern, &error))
    tf_window_show_toast (self, _ ("This name is too long to make a pattern of"));
}

static void
zoom_to_frame (GSimpleAction *action, GVariant *parameter, void *data)
{
  TfDocument *document = tf_window_get_active (data);

  tf_document_zoom_to (document, tf_document_get_selected (document));
}

static void
focus_function (GSimpleAction *action, GVariant *parameter, void *data)
{
  add_exact_pattern (data, TF_OPTION_FOCUS, get_function (data)->name);
}

static void
hide_function (GSimpleAction *action, GVariant *parameter, void *data)
{
  add_exact_pattern (data, TF_OPTION_HIDE, get_function (data)->name);
}

static void
hide_module (GSimpleAction *action, GVariant *parameter, void *data)
{
  add_exact_pattern (data, TF_OPTION_HIDE_MODULE, get_function (data)->module);
}

static void
show_callers (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_document_show_callers (tf_window_get_document (data), get_function (data));
}

static void
compare_calls (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_document_compare_calls (tf_window_get_document (data), get_function (data));
}

static void
copy_name (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_window_copy (data, get_function (data)->name.data, _ ("Name copied"));
}

static void
copy_stack (GSimpleAction *action, GVariant *parameter, void *data)
{
  TfDocument *document = tf_window_get_active (data);
  g_autofree char *stack = tf_path_to_text (tf_document_get_scene (document)->view->shape,
                                            tf_document_get_selected_node (document), "\n");

  tf_window_copy (data, stack, _ ("Stack copied"));
}

static void
copy_text (GSimpleAction *action, GVariant *text, void *data)
{
  tf_window_copy (data, g_variant_get_string (text, NULL), _ ("Copied"));
}

void
tf_window_init_frame_actions (TfWindow *self)
{
  static const GActionEntry actions[] = {
    { "zoom-to-frame", zoom_to_frame }, { "focus-function", focus_function },
    { "hide-function", hide_function }, { "hide-module", hide_module },
    { "copy-name", copy_name },         { "copy-stack", copy_stack },
    { "copy-text", copy_text, "s" },    { "compare-calls", compare_calls },
    { "show-callers", show_callers },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}

void
tf_window_sync_frame_actions (TfWindow *self)
{
  static const char *const need_function[] = { "focus-function", "hide-function", "show-callers",
                                               "copy-name" };
  TfDocument *document = tf_window_get_active (self);
  const TfFunction *function = get_function (self);

  for (size_t i = 0; i < G_N_ELEMENTS (need_function); i++)
    tf_window_enable_action (self, need_function[i], function != NULL);
  tf_window_enable_action (self, "copy-stack",
                           function != NULL && tf_document_get_selected_node (document) != TF_NONE);
  tf_window_enable_action (self, "compare-calls",
                           function != NULL &&
                               tf_document_can_compare_calls (tf_window_get_document (self),
                                                              function));
  tf_window_enable_action (self, "hide-module", function != NULL && function->module.length > 0);
  tf_window_enable_action (self, "zoom-to-frame",
                           document != NULL && tf_document_get_selected (document) != TF_NONE);
}
