#include "command.h"

#include "analysis/describe.h"
#include "analysis/threads.h"
#include "export/text-table.h"
#include "info-traces.h"
#include "model/quantity.h"

static gboolean wants_json;

static const GOptionEntry entries[] = {
  { "json", 0, 0, G_OPTION_ARG_NONE, &wants_json, N_ ("Print JSON") },
  G_OPTION_ENTRY_NULL,
};

static const unsigned percentiles[] = { 50, 90, 95, 99, 100 };

/* What is described: the selection, or what --percentile, --only and --focus leave of it. */
typedef struct {
  const TfView *view;
  bool is_narrowed;
  bool takes_means;
  size_t n_samples;
  size_t n_units;
  int64_t total;
  TfThreadList threads;
} Subject;

static Subject
make_subject (const TfView *view)
{
  const TfSideQuery *query = &view->query->other;
  Subject subject = {
    .view = view,
    .is_narrowed = query->has_band || query->only != NULL || view->query->shape.focus != NULL,
    .takes_means = tf_options_has (view->options, TF_OPTION_MEAN, NULL),
    .n_samples = view->other.selection->selected.length,
    .n_units = tf_range_count (view->other.range),
    .total = view->other.selection->total,
  };

  if (subject.is_narrowed)
    {
      subject.threads = tf_thread_list_new_for_shown (view, &subject.n_samples);
      subject.total = view->other.weights->total[TF_ROOT];
    }
  else
    subject.threads = tf_thread_list_new (view, NULL);
  return subject;
}

static int64_t
get_percentile (const Subject *subject, unsigned percentile)
{
  const TfSide *side = &subject->view->other;

  return tf_ranking_get_percentile_within (side->ranking, side->range,
                                           percentile * TF_BAND_PERCENT);
}

static uint64_t
get_duration (const TfRecording *recording)
{
  return (uint64_t) recording->end_time - (uint64_t) recording->start_time;
}

static TfNumberText
format_weight (const TfMetric *metric, int64_t weight)
{
  return tf_fraction_format ((uint64_t) weight, (uint64_t) tf_power_of_ten (metric->decimals),
                             metric->decimals);
}

static TfNumberText
format_total (const Subject *subject, int64_t total)
{
  if (subject->takes_means)
    return tf_weights_format (subject->view->other.weights, total);
  return format_weight (tf_view_get_metric (subject->view), total);
}

static char *
describe_total (const Subject *subject, int64_t total)
{
  const TfMetric *metric = tf_view_get_metric (subject->view);
  double amount = tf_decimal_to_double ((TfDecimal){ total, metric->decimals });

  if (subject->takes_means)
    return tf_format_amount (amount / (double) MAX (subject->n_units, 1), metric);
  return tf_metric_format (metric, total);
}

static void
add_facts_json (cJSON *facts, const TfRecording *recording)
{
  for (TfFact fact = 0; fact < TF_N_FACTS; fact++)
    if (recording->facts[fact] != NULL)
      cJSON_AddStringToObject (facts, tf_fact_get_name (fact), recording->facts[fact]);
}

static void
add_metrics_json (cJSON *metrics, const TfRecording *recording)
{
  for (size_t i = 0; i < recording->metrics.length; i++)
    {
      const TfMetric *metric = &recording->metrics.items[i];
      cJSON *item = tf_json_append_object (metrics);

      cJSON_AddStringToObject (item, "name", metric->name);
      cJSON_AddStringToObject (item, "unit", metric->unit->name);
      tf_json_add_number (item, "total", format_weight (metric, metric->total));
      cJSON_AddNumberToObject (item, "samples", (double) metric->n_samples);
      cJSON_AddBoolToObject (item, "default", i == recording->default_metric);
    }
}

static void
add_row_json (cJSON *rows, const TfThreadRow *row, const Subject *subject)
{
  cJSON *item;

  if (row->id[0] == '\0' || row->n_kept == 0)
    return;

  item = tf_json_append_object (rows);
  cJSON_AddStringToObject (item, "id", row->id);
  cJSON_AddStringToObject (item, "name", row->name);
  if (row->thread != NULL)
    cJSON_AddStringToObject (item, "process", row->thread->process_id);
  cJSON_AddNumberToObject (item, "samples", (double) row->n_samples);
  tf_json_add_number (item, "total", format_total (subject, row->weight));
}

static void
add_units_json (cJSON *json, const Subject *subject)
{
  const TfView *view = subject->view;
  cJSON *sizes;

  cJSON_AddStringToObject (json, "kind", tf_unit_kind_get_name (view->other.ranking->rule.kind));
  cJSON_AddNumberToObject (json, "count", (double) subject->n_units);
  sizes = cJSON_AddObjectToObject (json, "percentiles");
  for (size_t i = 0; i < G_N_ELEMENTS (percentiles) && subject->n_units > 0; i++)
    {
      g_autofree char *key = g_strdup_printf ("P%u", percentiles[i]);

      tf_json_add_number (sizes, key,
                          format_weight (tf_view_get_metric (view),
                                         get_percentile (subject, percentiles[i])));
    }
}

static void
print_json (const Subject *subject)
{
  const TfView *view = subject->view;
  const TfThreadList *list = &subject->threads;
  const TfRecording *recording = view->recording;
  const TfMetric *metric = tf_view_get_metric (view);
  g_autoptr (cJSON) json = cJSON_CreateObject ();
  g_autofree char *formats = tf_describe_formats (recording);
  g_auto (GStrv) warnings = tf_warnings_list (&view->warnings);
  cJSON *rows;

  cJSON_AddStringToObject (json, "format", formats);
  cJSON_AddNumberToObject (json, "files", (double) recording->files.length);
  if (recording->start_time != TF_NO_TIME)
    tf_json_add_number (json, "duration",
                        tf_fraction_format (get_duration (recording), TF_NANOSECONDS_PER_SECOND,
                                            9));
  else
    cJSON_AddNullToObject (json, "duration");
  add_facts_json (cJSON_AddObjectToObject (json, "facts"), recording);
  add_metrics_json (cJSON_AddArrayToObject (json, "metrics"), recording);

  cJSON_AddStringToObject (json, "metric", metric->name);
  cJSON_AddNumberToObject (json, "samples", (double) subject->n_samples);
  tf_json_add_number (json, "total", format_total (subject, subject->total));

  add_units_json (cJSON_AddObjectToObject (json, "units"), subject);

  rows = cJSON_AddArrayToObject (json, "processes");
  for (size_t i = 0; i < list->processes.length; i++)
    add_row_json (rows, &list->processes.items[i], subject);
  rows = cJSON_AddArrayToObject (json, "threads");
  for (size_t i = 0; i < list->threads.length; i++)
    add_row_json (rows, &list->threads.items[i], subject);

  tf_info_add_traces_json (json, view);
  cJSON_AddItemToObject (json, "warnings",
                         cJSON_CreateStringArray ((const char *const *) warnings,
                                                  (int) g_strv_length (warnings)));
  tf_json_print (json);
}

static void
add_fact (TfTextTable *table, const char *name, char *value)
{
  tf_text_table_add (table, name);
  tf_text_table_take (table, value);
}

static void
print_facts (const Subject *subject)
{
  const TfView *view = subject->view;
  const TfRecording *recording = view->recording;
  g_autoptr (TfTextTable) table = tf_text_table_new ("ll");

  add_fact (table, _ ("Format"), tf_describe_formats (recording));
  for (TfFact fact = 0; fact < TF_N_FACTS; fact++)
    if (recording->facts[fact] != NULL)
      add_fact (table, tf_fact_get_title (fact), g_strdup (recording->facts[fact]));
  add_fact (table, _ ("Files"), tf_format_number ((double) recording->files.length));
  add_fact (table, _ ("Samples"), tf_format_number ((double) subject->n_samples));
  if (recording->start_time != TF_NO_TIME)
    add_fact (table, _ ("Duration"), tf_format_duration ((double) get_duration (recording)));
  if (subject->is_narrowed || subject->takes_means)
    add_fact (table, subject->takes_means ? _ ("Mean") : _ ("Total"),
              describe_total (subject, subject->total));
  add_fact (table, _ ("Units"), tf_describe_units (view->other.ranking->rule, subject->n_units));
  for (size_t i = 0; i < G_N_ELEMENTS (percentiles) && subject->n_units > 1; i++)
    {
      tf_text_table_take (table, g_strdup_printf ("  P%u", percentiles[i]));
      tf_text_table_take (table, tf_metric_format (tf_view_get_metric (view),
                                                   get_percentile (subject, percentiles[i])));
    }
  add_fact (table, _ ("Warnings"), tf_format_number ((double) view->warnings.count));
  tf_text_table_write (stdout, table);
}

static void
print_metrics (const TfRecording *recording)
{
  g_autoptr (TfTextTable) table = tf_text_table_new ("lrl");

  tf_text_table_add (table, _ ("Metric"));
  tf_text_table_add (table, _ ("Total"));
  tf_text_table_add (table, "");
  for (uint32_t i = 0; i < recording->metrics.length; i++)
    {
      const TfMetric *metric = &recording->metrics.items[i];

      tf_text_table_take (table, tf_metric_get_selector (recording, i));
      tf_text_table_take (table, tf_metric_format (metric, metric->total));
      tf_text_table_add (table, i == recording->default_metric ? _ ("(default)") : "");
    }
  putchar ('\n');
  tf_text_table_write (stdout, table);
}

static int
compare_heaviest (const void *a, const void *b, void *data)
{
  return TF_COMPARE (((const TfThreadRow *) b)->weight, ((const TfThreadRow *) a)->weight);
}

static void
print_rows (const char *title, TfThreadRow *rows, size_t n_rows, const Subject *subject)
{
  int64_t total = subject->threads.total;
  g_autoptr (TfTextTable) table = tf_text_table_new ("lrrrr");
  const char *const headings[] = { title, _ ("ID"), _ ("Samples"),
                                   subject->takes_means ? _ ("Mean") : _ ("Total"), _ ("Share") };
  bool has_rows = false;

  for (size_t i = 0; i < G_N_ELEMENTS (headings); i++)
    tf_text_table_add (table, headings[i]);

  tf_sort (rows, n_rows, sizeof *rows, compare_heaviest, NULL);
  for (const TfThreadRow *row = rows; row != NULL && row < rows + n_rows; row++)
    if (row->id[0] != '\0' && row->n_kept > 0)
      {
        tf_text_table_add (table, row->name);
        tf_text_table_add (table, row->id);
        tf_text_table_take (table, tf_format_number ((double) row->n_samples));
        tf_text_table_take (table, describe_total (subject, row->weight));
        tf_text_table_take (table,
                            tf_format_percent ((double) row->weight / (double) MAX (total, 1)));
        has_rows = true;
      }

  if (has_rows)
    {
      putchar ('\n');
      tf_text_table_write (stdout, table);
    }
}

static bool
run (TfView *view, GError **error)
{
  Subject subject = make_subject (view);
  TfThreadList *list = &subject.threads;

  if (wants_json)
    print_json (&subject);
  else
    {
      print_facts (&subject);
      print_metrics (view->recording);
      tf_info_print_traces (view);
      print_rows (_ ("Process"), list->processes.items, list->processes.length, &subject);
      print_rows (_ ("Thread"), list->threads.items, list->threads.length, &subject);
    }
  tf_thread_list_clear (list);
  return true;
}

const TfCommand tf_command_info = {
  .name = "info",
  .summary = N_ ("Describe the input: format, metrics, endpoints, attributes and threads"),
  .entries = entries,
  .run = run,
};
