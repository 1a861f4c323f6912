/* The window's actions that copy the view as text. */

#include "gui/window/window-private.h"

#include "export/explanation.h"
#include "gui/window/shell-command.h"
#include "io/output.h"

static void
copy_buffer (TfWindow *self, TfBuffer *buffer, const char *toast)
{
  g_autoptr (GBytes) text = tf_buffer_take_bytes (buffer);

  tf_window_copy (self, g_bytes_get_data (text, NULL), toast);
}

static void
write_caveat (FILE *output, const char *letter, const TfView *view, const TfSide *side)
{
  g_autofree char *caveat = tf_describe_side_caveat (view, side);

  if (caveat != NULL)
    fprintf (output, "%s: %s\n", letter, caveat);
}

static void
copy_explanation (GSimpleAction *action, GVariant *parameter, void *data)
{
  const TfScene *scene = tf_window_get_scene (data);
  g_autoptr (TfCircumstances) circumstances = tf_circumstances_new (scene->view, scene->explanation,
                                                                    NULL);
  g_auto (TfBuffer) buffer = { 0 };
  FILE *output = tf_buffer_open (&buffer);

  tf_explanation_write_gap (output, scene->view, scene->explanation);
  write_caveat (output, "A", scene->view, &scene->view->base);
  write_caveat (output, "B", scene->view, &scene->view->other);
  tf_explanation_write_causes (output, scene->view, scene->explanation, circumstances);
  copy_buffer (data, &buffer, _ ("Explanation copied"));
}

static void
copy_table (GSimpleAction *action, GVariant *parameter, void *data)
{
  TfTablesPane *tables = tf_page_get_tables_pane (tf_window_get_page (data));
  g_auto (TfBuffer) buffer = { 0 };

  if (tf_tables_pane_write_csv (tables, tf_buffer_open (&buffer)))
    copy_buffer (data, &buffer, _ ("Table copied"));
}

/* This takes over @command, which may be NULL. */
static void
copy_command (TfWindow *self, char *command)
{
  if (command != NULL)
    tf_window_copy (self, command, _ ("Command copied"));
  else
    tf_window_show_toast (self, _ ("This profile is in no file that a command could name"));
  g_free (command);
}

static void
copy_window_command (GSimpleAction *action, GVariant *parameter, void *data)
{
  copy_command (data, tf_make_window_command (tf_window_get_state (data)));
}

static void
copy_export_command (GSimpleAction *action, GVariant *parameter, void *data)
{
  copy_command (data, tf_make_export_command (tf_window_get_state (data)));
}

static void
update_actions (TfWindow *self)
{
  const TfScene *scene = tf_window_has_content (self) ? tf_window_get_scene (self) : NULL;

  tf_window_enable_action (self, "copy-explanation", scene != NULL && scene->explanation != NULL);
  tf_window_enable_action (self, "copy-table",
                           scene != NULL &&
                               tf_page_get_shows (tf_window_get_page (self), TF_PANE_TABLES));
  tf_window_enable_action (self, "copy-command", scene != NULL);
  tf_window_enable_action (self, "copy-export-command", scene != NULL);
}

void
tf_window_init_copy_actions (TfWindow *self)
{
  static const GActionEntry actions[] = {
    { "copy-explanation", copy_explanation },
    { "copy-table", copy_table },
    { "copy-command", copy_window_command },
    { "copy-export-command", copy_export_command },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_group_connect_swapped (self->page_signals, "panes-changed", G_CALLBACK (update_actions),
                                  self);
  tf_signal_group_watch (self->state_signals, G_CALLBACK (update_actions), self, "scene",
                         "empty-reason", NULL);
  update_actions (self);
}
