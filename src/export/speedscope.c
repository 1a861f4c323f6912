/* Writes speedscope's format: a sampled profile for each thread, or for each side of a comparison.
 * Equal stacks are added up, so the order of time is lost. */

#include "export/export.h"

#include "export/stacks.h"

#include <cJSON.h>

typedef struct {
  FILE *output;
  TfStacks stacks;
  TfKeys frames; /* of functions */
  size_t n_profiles;
} Writer;

static void
write_string (FILE *output, const char *text)
{
  g_autofree char *clean = tf_text_repair (tf_text (text));
  char *json = cJSON_PrintUnformatted (&(cJSON){ .type = cJSON_String, .valuestring = clean });

  if (json == NULL)
    g_error ("Out of memory");
  fputs (json, output);
  cJSON_free (json);
}

/* speedscope knows no time longer than a second, and no size but the byte. */
static const TfMetricUnit *
choose_unit (const TfMetricUnit *unit)
{
  if (unit->dimension == TF_DIMENSION_SIZE)
    return &tf_unit_bytes;
  if (unit->size > TF_NANOSECONDS_PER_SECOND)
    return &tf_unit_microseconds;
  return unit;
}

/* The format has fractions, so the thousandths of a count become those again. */
static TfNumberText
format_value (const TfStackColumn *column, int64_t value)
{
  uint64_t factor = (uint64_t) (column->unit->size / choose_unit (column->unit)->size);
  bool is_thousandths = column->is_multiplied && column->unit == &tf_unit_count;

  return tf_fraction_format ((__uint128_t) value * factor, is_thousandths ? 1000 : 1, 3);
}

static void
write_stack (Writer *writer, uint32_t node)
{
  g_auto (TfIds) path = tf_tree_get_path (writer->stacks.tree, node);

  for (size_t i = 0; i < path.length; i++)
    fprintf (writer->output, "%c%u", i > 0 ? ',' : '[',
             tf_keys_add (&writer->frames, tf_tree_get_key (writer->stacks.tree, path.items[i])));
  fputc (']', writer->output);
}

static void
write_profile (Writer *writer, const char *name, size_t column_index, const TfIds *rows)
{
  const TfStackColumn *column = &writer->stacks.columns.items[column_index];
  const int64_t *values = writer->stacks.values.items[column_index];
  FILE *output = writer->output;
  int64_t total = 0;

  fprintf (output, "%s\n{\"type\":\"sampled\",\"name\":", writer->n_profiles++ > 0 ? "," : "");
  write_string (output, name);
  fprintf (output, ",\"unit\":\"%s\",\"samples\":[",
           column->unit != &tf_unit_count ? choose_unit (column->unit)->name : "none");
  for (size_t i = 0; i < rows->length; i++)
    {
      fputs (i > 0 ? "," : "", output);
      write_stack (writer, writer->stacks.rows.items[rows->items[i]].node);
    }

  fputs ("],\"weights\":[", output);
  for (size_t i = 0; i < rows->length; i++)
    {
      fprintf (output, "%s%s", i > 0 ? "," : "",
               format_value (column, values[rows->items[i]]).text);
      total += values[rows->items[i]];
    }
  fprintf (output, "],\"startValue\":0,\"endValue\":%s}", format_value (column, total).text);
}

static int
compare_threads (const void *a, const void *b, void *data)
{
  const TfStackRow *rows = data;

  return TF_COMPARE (rows[*(const uint32_t *) a].thread, rows[*(const uint32_t *) b].thread);
}

static void
write_column (Writer *writer, const TfRecording *recording, size_t column)
{
  const TfStackRow *all = writer->stacks.rows.items;
  g_auto (TfIds) rows = { 0 };

  for (uint32_t i = 0; i < writer->stacks.rows.length; i++)
    if (writer->stacks.values.items[column][i] > 0)
      tf_vector_push (&rows, i);
  tf_vector_sort (&rows, compare_threads, all);

  for (size_t first = 0, end = 0; first < rows.length; first = end)
    {
      uint32_t thread = all[rows.items[first]].thread;
      g_autofree char *label = thread != TF_NONE
                                   ? tf_thread_get_label (&recording->threads.items[thread])
                                   : NULL;

      while (end < rows.length && all[rows.items[end]].thread == thread)
        end++;
      write_profile (writer, label != NULL ? label : writer->stacks.columns.items[column].name,
                     column, &(TfIds){ rows.items + first, end - first });
    }
}

static void
write_frames (const Writer *writer)
{
  for (size_t i = 0; i < writer->frames.keys.length; i++)
    {
      const TfFunction *function = tf_functions_get (writer->stacks.shape->functions,
                                                     (uint32_t) writer->frames.keys.items[i]);

      fprintf (writer->output, "%s\n{\"name\":", i > 0 ? "," : "");
      write_string (writer->output, function->name.data);
      if (function->module.length > 0)
        {
          fputs (",\"file\":", writer->output);
          write_string (writer->output, function->module.data);
        }
      fputc ('}', writer->output);
    }
}

static bool
write_view (FILE *output, TfView *view, const TfExportSettings *settings, GError **error)
{
  Writer writer = { .output = output };

  if (!tf_export_check_stacks (view, error))
    return false;

  tf_stacks_fill (&writer.stacks, view, view->is_comparison ? 0 : TF_STACKS_THREADS);
  fputs (
      "{\"$schema\":\"https://www.speedscope.app/file-format-schema.json\",\"exporter\":\"tailfire\",\"name\":",
      output);
  write_string (output, settings->title);
  fputs (",\"profiles\":[", output);
  for (size_t i = 0; i < writer.stacks.columns.length; i++)
    write_column (&writer, view->recording, i);
  fputs ("],\"shared\":{\"frames\":[", output);
  write_frames (&writer);
  fputs ("]}}\n", output);

  tf_stacks_clear (&writer.stacks);
  tf_keys_clear (&writer.frames);
  return true;
}

const TfExporter tf_exporter_speedscope = {
  .name = "speedscope",
  .description = N_ ("speedscope Profile"),
  .endings = { ".speedscope.json", ".speedscope", ".json" },
  .is_picture = false,
  .write = write_view,
};
