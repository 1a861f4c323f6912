/* The window's actions that copy the view as text. */

#include "gui/window/window-private.h"

#include "export/csv.h"
#include "export/explanation.h"
#include "gui/window/shell-command.h"
#include "io/output.h"

void
tf_window_copy (TfWindow *self, const char *text, const char *toast)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), text);
  tf_window_show_toast (self, toast);
}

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
  const TfScene *scene = tf_document_get_scene (tf_window_get_document (data));
  g_auto (TfBuffer) buffer = { 0 };
  FILE *output = tf_buffer_open (&buffer);

  tf_explanation_write_gap (output, scene->view, scene->explanation);
  write_caveat (output, "A", scene->view, &scene->view->base);
  write_caveat (output, "B", scene->view, &scene->view->other);
  tf_explanation_write_causes (output, scene->view, scene->explanation);
  copy_buffer (data, &buffer, _ ("Explanation copied"));
}

static void
copy_table (GSimpleAction *action, GVariant *parameter, void *data)
{
  const TfListing *listing = tf_table_get_listing (
      tf_tables_pane_get_table (tf_page_get_tables_pane (tf_window_get_page (data))));
  g_auto (TfBuffer) buffer = { 0 };

  if (listing == NULL)
    return;
  tf_csv_write_listing (tf_buffer_open (&buffer), listing);
  copy_buffer (data, &buffer, _ ("Table copied"));
}

static void
copy_command (GSimpleAction *action, GVariant *parameter, void *data)
{
  bool is_for_window = g_str_equal (g_action_get_name (G_ACTION (action)), "copy-command");
  g_autofree char *command = (is_for_window ? tf_document_make_window_command
                                            : tf_document_make_export_command) (
      tf_window_get_document (data));

  if (command != NULL)
    tf_window_copy (data, command, _ ("Command copied"));
  else
    tf_window_show_toast (data, _ ("This profile is in no file that a command could name"));
}

void
tf_window_init_copying (TfWindow *self)
{
  static const GActionEntry actions[] = {
    { "copy-explanation", copy_explanation },
    { "copy-table", copy_table },
    { "copy-command", copy_command },
    { "copy-export-command", copy_command },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}

void
tf_window_sync_copying (TfWindow *self)
{
  const TfScene *scene = tf_window_get_content (self);

  tf_window_enable_action (self, "copy-explanation", scene != NULL && scene->explanation != NULL);
  tf_window_enable_action (self, "copy-table",
                           scene != NULL &&
                               tf_page_get_shows (tf_window_get_page (self), TF_PANE_TABLES));
  tf_window_enable_action (self, "copy-command", scene != NULL);
  tf_window_enable_action (self, "copy-export-command", scene != NULL);
}
