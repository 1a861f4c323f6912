#include "gui/dialogs/summary-dialog.h"

#include "analysis/describe.h"
#include "gui/compat.h"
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

void
tf_summary_dialog_show (GtkWindow *parent, const TfRecording *recording)
{
  g_autofree char *formats = tf_describe_formats (recording);
  g_autofree char *duration = tf_format_duration ((double) recording->end_time -
                                                  (double) recording->start_time);
  g_autofree char *files = tf_format_number ((double) recording->files.length);
  g_autofree char *totals = describe_totals (recording);
  GtkWidget *dialog = tf_alert_new (_ ("Summary"), NULL);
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

  tf_alert_add_response (dialog, "close", _ ("_Close"), false);
  g_object_set (dialog, "extra-child", grid, "default-response", "close", NULL);
  tf_dialog_present (dialog, parent, NULL);
}
