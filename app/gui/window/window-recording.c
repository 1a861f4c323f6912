/* The window's actions on what lies behind a profile: how it was recorded, its binaries and its
 * sources. */

#include "gui/window/window-private.h"

#include "gui/settings.h"
#include "gui/widgets/helpers.h"
#include "model/quantity.h"

#define VALUE_WIDTH 48 /* characters */
#define MAX_METRICS 8

static void
add_row (GtkGrid *grid, int row, const char *title, const char *value)
{
  g_autofree char *text = tf_text_abridge (value);
  GtkWidget *name = g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 1.0F, "yalign", 0.0F,
                                  NULL);

  gtk_widget_add_css_class (name, "dim-label");
  gtk_grid_attach (grid, name, 0, row, 1, 1);
  gtk_grid_attach (grid,
                   g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "selectable", TRUE,
                                 "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-chars",
                                 (int) MIN (strlen (text), VALUE_WIDTH), "max-width-chars",
                                 VALUE_WIDTH, "hexpand", TRUE, NULL),
                   1, row, 1, 1);
}

static char *
describe_totals (const TfRecording *recording)
{
  GString *text = g_string_new (NULL);

  for (uint32_t i = 0; i < MIN (recording->metrics.length, MAX_METRICS); i++)
    {
      const TfMetric *metric = &recording->metrics.items[i];
      g_autofree char *total = tf_metric_format (metric, metric->total);

      g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "", total);
      if (metric->unit != &tf_unit_count)
        g_string_append_printf (text, " · %s", metric->name);
    }
  if (recording->metrics.length > MAX_METRICS)
    g_string_append (text, "\n…");
  return g_string_free (text, FALSE);
}

static void
show_summary (GSimpleAction *action, GVariant *parameter, void *data)
{
  const TfRecording *recording = tf_document_get_recording (tf_window_get_document (data));
  g_autofree char *formats = tf_describe_formats (recording);
  g_autofree char *duration = tf_format_duration ((double) recording->end_time -
                                                  (double) recording->start_time);
  g_autofree char *files = tf_format_number ((double) recording->files.length);
  g_autofree char *totals = describe_totals (recording);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (data, _ ("Summary"), NULL));
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
  int row = 0;

  add_row (grid, row++, _ ("Format"), formats);
  if (recording->files.length > 1)
    add_row (grid, row++, _ ("Files"), files);
  if (recording->metrics.length > 0)
    add_row (grid, row++, _ ("Total"), totals);
  if (recording->start_time != TF_NO_TIME)
    add_row (grid, row++, _ ("Duration"), duration);
  for (TfFact fact = 0; fact < TF_N_FACTS; fact++)
    if (recording->facts[fact] != NULL)
      add_row (grid, row++, tf_fact_get_title (fact), recording->facts[fact]);

  adw_message_dialog_set_extra_child (dialog, GTK_WIDGET (grid));
  adw_message_dialog_add_response (dialog, "close", _ ("_Close"));
  adw_message_dialog_set_default_response (dialog, "close");
  gtk_window_present (GTK_WINDOW (dialog));
}

static const char *
get_first_path (GPtrArray *inputs)
{
  return ((const TfInput *) inputs->pdata[0])->path;
}

static void
use_symbols (TfWindow *self, GPtrArray *folders)
{
  if (tf_window_get_document (self) != NULL)
    tf_document_add_option (tf_window_get_document (self), TF_OPTION_SYMBOLS,
                            get_first_path (folders), NULL);
}

static void
choose_symbols (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_window_choose (data, _ ("Choose a Folder of Binaries or Debug Files"),
                    GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, use_symbols);
}

static void
use_sources (TfWindow *self, GPtrArray *folders)
{
  g_autofree char *uri = g_filename_to_uri (get_first_path (folders), NULL, NULL);

  g_settings_set_string (tf_settings_get (), "source-folder", uri);
}

static void
choose_sources (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_window_choose (data, _ ("Choose the Source Folder"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                    use_sources);
}

static void
show_source (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_page_set_shows (tf_window_get_page (data), TF_PANE_TABLES, true);
  tf_tables_pane_show_source (tf_page_get_tables_pane (tf_window_get_page (data)));
}

void
tf_window_init_recording (TfWindow *self)
{
  static const GActionEntry actions[] = {
    { "show-summary", show_summary },
    { "choose-symbols", choose_symbols },
    { "choose-sources", choose_sources },
    { "show-source", show_source },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}

void
tf_window_sync_recording (TfWindow *self)
{
  TfDocument *document = tf_window_get_document (self);
  const TfRecording *recording = document != NULL ? tf_document_get_recording (document) : NULL;

  tf_window_enable_action (self, "show-summary", recording != NULL);
  tf_window_enable_action (self, "choose-symbols",
                           recording != NULL && tf_document_reads_binaries (document));
  tf_window_enable_action (self, "show-source",
                           recording != NULL && tf_recording_has_lines (recording));
}
