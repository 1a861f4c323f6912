#include "import/shared/traces.h"

#define SHORT_NAME_SIZE 256

TfOrigin
tf_origin_new (TfRecording *recording, TfText service, TfText host)
{
  return (TfOrigin){
    .service = service.length > 0 ? service : TF_TEXT ("unknown_service"),
    .host = host.length > 0 ? tf_names_add (&recording->names, host) : TF_NONE,
  };
}

uint64_t
tf_span_hash_id (TfText id)
{
  return tf_hash_text (0, id);
}

static uint32_t
add_operation (TfRecording *recording, TfText service, TfText operation)
{
  size_t length = service.length + operation.length + strlen ("[] ");
  g_autofree char *long_name = length > SHORT_NAME_SIZE ? g_malloc (length) : NULL;
  char short_name[SHORT_NAME_SIZE];
  char *name = long_name != NULL ? long_name : short_name;
  const TfText parts[] = { TF_TEXT ("["), service, TF_TEXT ("] "), operation };
  char *end = name;

  for (size_t i = 0; i < G_N_ELEMENTS (parts); i++)
    end = mempcpy (end, parts[i].data, parts[i].length);
  return tf_functions_add (&recording->functions, tf_text_between (name, end), service);
}

void
tf_reader_add_span (TfReader *reader, TfSpan span, TfOrigin origin, TfText operation,
                    size_t position)
{
  span.duration = MAX (span.duration, 0);
  if (span.start < -TF_MAX_SPAN_TIME || span.start > TF_MAX_SPAN_TIME - span.duration ||
      span.duration > TF_MAX_SPAN_TIME)
    {
      tf_fault_add (&reader->faults[TF_TRACE_FAULT_SPAN], 1, position);
      return;
    }
  span.function = add_operation (reader->recording, tf_reader_use_name (reader, origin.service),
                                 operation);
  span.host = origin.host;
  tf_vector_push (&reader->recording->spans, span);
}

void
tf_reader_finish_spans (TfReader *reader)
{
  TfFault spans = reader->faults[TF_TRACE_FAULT_SPAN];

  tf_recording_add_metric (reader->recording, TF_TEXT (TF_METRIC_TIME), &tf_unit_microseconds);
  if (spans.count > 0)
    tf_reader_warn (reader,
                    tf_ngettext ("skipped %zu span without usable times, after byte %zu",
                                 "skipped %zu spans without usable times, after byte %zu",
                                 spans.count),
                    spans.count, spans.first_position);
}
