/* The window's actions on the selected frame. */

#include "gui/window/window-private.h"

#include "gui/model/comparing.h"
#include "gui/model/scene-facts.h"
#include "model/wait-frames.h"
#include "options/values.h"
#include "query/path.h"

/* NULL while the root or nothing is selected. */
static const TfFunction *
get_function (TfWindow *self)
{
  TfNavigator *navigator = tf_window_get_navigator (self);

  return navigator != NULL ? tf_navigator_get_selected_function (navigator) : NULL;
}

static void
add_exact_pattern (TfWindow *self, TfOption option, TfText name)
{
  g_autofree char *pattern = tf_pattern_new_exact (name.data);
  g_autoptr (GError) error = NULL;

  if (!tf_view_state_add_option (tf_window_get_state (self), option, pattern, &error))
    tf_window_show_toast (self, _ ("This name is too long to make a pattern of"));
}

static void
zoom_to_frame (GSimpleAction *action, GVariant *parameter, void *data)
{
  TfNavigator *navigator = tf_window_get_navigator (data);

  tf_navigator_zoom_to (navigator, tf_navigator_get_selected (navigator));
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
  tf_view_state_show_callers (tf_window_get_state (data), get_function (data));
}

static void
compare_calls (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_compare_calls (tf_window_get_state (data), get_function (data));
}

static void
show_wakers (GSimpleAction *action, GVariant *parameter, void *data)
{
  zoom_to_frame (action, parameter, data);
  tf_view_state_add_option (tf_window_get_state (data), TF_OPTION_WAKERS, "", NULL);
}

static void
copy_name (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_window_copy (data, get_function (data)->name.data, _ ("Name copied"));
}

static void
copy_stack (GSimpleAction *action, GVariant *parameter, void *data)
{
  TfNavigator *navigator = tf_window_get_navigator (data);
  g_autofree char *stack = tf_path_to_text (tf_scene_get_shape (tf_navigator_get_scene (navigator)),
                                            tf_navigator_get_selected_node (navigator), "\n");

  tf_window_copy (data, stack, _ ("Stack copied"));
}

static void
copy_text (GSimpleAction *action, GVariant *text, void *data)
{
  tf_window_copy (data, g_variant_get_string (text, NULL), _ ("Copied"));
}

static void
update_actions (TfWindow *self)
{
  static const char *const need_function[] = { "focus-function", "hide-function", "show-callers",
                                               "copy-name" };
  TfNavigator *navigator = tf_window_get_navigator (self);
  const TfFunction *function = get_function (self);

  for (size_t i = 0; i < G_N_ELEMENTS (need_function); i++)
    tf_window_enable_action (self, need_function[i], function != NULL);
  tf_window_enable_action (self, "copy-stack",
                           function != NULL &&
                               tf_navigator_get_selected_node (navigator) != TF_NONE);
  tf_window_enable_action (self, "compare-calls",
                           function != NULL &&
                               tf_can_compare_calls (tf_window_get_state (self), function));
  tf_window_enable_action (self, "show-wakers",
                           function != NULL && tf_function_is_waiting (function) &&
                               tf_recording_has_wakers (tf_window_get_recording (self)));
  tf_window_enable_action (self, "hide-module", function != NULL && function->module.length > 0);
  tf_window_enable_action (self, "zoom-to-frame",
                           navigator != NULL && tf_navigator_get_selected (navigator) != TF_NONE);
}

void
tf_window_init_frame_actions (TfWindow *self)
{
  static const GActionEntry actions[] = {
    { "zoom-to-frame", zoom_to_frame }, { "focus-function", focus_function },
    { "hide-function", hide_function }, { "hide-module", hide_module },
    { "copy-name", copy_name },         { "copy-stack", copy_stack },
    { "copy-text", copy_text, "s" },    { "compare-calls", compare_calls },
    { "show-callers", show_callers },   { "show-wakers", show_wakers },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  tf_signal_group_watch (self->navigator_signals, G_CALLBACK (update_actions), self, "scene",
                         "selected", NULL);
  update_actions (self);
}
