#include "export/snapshot.h"

#include "export/export.h"
#include "requests/requests.h"

#include <cJSON.h>

const char *
tf_snapshot_get_ending (const TfRecording *recording)
{
  return recording->samples.length == 0 ? ".json" : tf_exporter_pprof.endings[0];
}

static void
write_string (FILE *output, const char *before, const char *text)
{
  cJSON *string = cJSON_CreateStringReference (text);
  char *json = cJSON_PrintUnformatted (string);

  fprintf (output, "%s%s", before, json);
  cJSON_free (json);
  cJSON_Delete (string);
}

static void
write_span (FILE *output, const TfRecording *recording, const TfSpan *span)
{
  const TfFunction *function = tf_functions_get (&recording->functions, span->function);

  fprintf (output,
           "{\"spanID\":\"%016" G_GINT64_MODIFIER "x\",\"startTime\":%" G_GINT64_FORMAT
           ",\"duration\":%" G_GINT64_FORMAT,
           span->id, span->start, span->duration);
  write_string (output, ",\"operationName\":", tf_function_get_operation (function));
  if (span->has_reference)
    fprintf (output,
             ",\"references\":[{\"refType\":\"%s\",\"spanID\":\"%016" G_GINT64_MODIFIER "x\"}]",
             span->has_parent ? "CHILD_OF" : "FOLLOWS_FROM", span->parent);
  if (span->kind != TF_SPAN_OTHER)
    fprintf (output, ",\"tags\":[{\"key\":\"span.kind\",\"value\":\"%s\"}]",
             span->kind == TF_SPAN_CLIENT ? "client" : "server");

  write_string (output, ",\"process\":{\"serviceName\":", function->module.data);
  if (span->host != TF_NONE)
    write_string (output, ",\"tags\":[{\"key\":\"hostname\",\"value\":",
                  recording->names.texts.items[span->host].data);
  fputs (span->host != TF_NONE ? "}]}}" : "}}", output);
}

static int
compare_spans (const void *a, const void *b, void *data)
{
  const TfSpan *spans = data;

  return TF_COMPARE (spans[*(const uint32_t *) a].trace, spans[*(const uint32_t *) b].trace);
}

static void
write_traces (FILE *output, const TfRecording *recording)
{
  const TfSpan *spans = recording->spans.items;
  g_auto (TfIds) order = { 0 };

  for (uint32_t i = 0; i < recording->spans.length; i++)
    tf_vector_push (&order, i);
  tf_vector_sort (&order, compare_spans, spans);

  for (size_t i = 0; i < order.length; i++)
    {
      const TfSpan *span = &spans[order.items[i]];
      bool is_first = i == 0 || spans[order.items[i - 1]].trace != span->trace;

      if (is_first)
        write_string (output, i == 0 ? "{\"data\":[\n{\"traceID\":" : "]},\n{\"traceID\":",
                      recording->traces.items[span->trace].id);
      fputs (is_first ? ",\"spans\":[" : ",", output);
      write_span (output, recording, span);
    }
  fputs ("]}\n]}\n", output);
}

bool
tf_snapshot_write (FILE *output, TfRecording *recording, GCancellable *cancellable, GError **error)
{
  g_autoptr (TfOptions) none = tf_options_new ();
  g_autoptr (TfView) view = NULL;

  if (recording->samples.length == 0)
    {
      write_traces (output, recording);
      return true;
    }
  view = tf_view_new (recording, NULL, none, NULL, cancellable, error);
  return view != NULL && tf_exporter_pprof.write (output, view, &(TfExportSettings){ "" }, error);
}
