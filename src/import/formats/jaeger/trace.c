#include "import/formats/jaeger/trace.h"

#include "import/shared/traces.h"

typedef struct {
  TfReader *reader;
  size_t position;
  uint32_t index;
  TfNames process_ids;
  TF_VECTOR (TfOrigin) origins; /* one for each of those */
} Trace;

static TfText
find_tag (const cJSON *owner, const char *key)
{
  tf_json_foreach (tag, tf_json_get (owner, "tags"))
    if (strcmp (tf_json_get_text (tag, "key").data, key) == 0)
      return tf_json_get_text (tag, "value");
  return TF_TEXT ("");
}

static TfOrigin
read_process (TfRecording *recording, const cJSON *process)
{
  TfText host = find_tag (process, "hostname");

  return tf_origin_new (recording, tf_json_get_text (process, "serviceName"),
                        host.length > 0 ? host : find_tag (process, "host.name"));
}

static TfOrigin
find_origin (Trace *trace, const cJSON *span)
{
  uint32_t process = tf_names_add (&trace->process_ids, tf_json_get_text (span, "processID"));

  /* Spans that come straight from storage hold their process. */
  if (process >= trace->origins.length)
    return read_process (trace->reader->recording, tf_json_get (span, "process"));
  return trace->origins.items[process];
}

static TfSpanKind
read_kind (const cJSON *span)
{
  const char *kind = find_tag (span, "span.kind").data;

  if (g_ascii_strcasecmp (kind, "client") == 0)
    return TF_SPAN_CLIENT;
  return g_ascii_strcasecmp (kind, "server") == 0 ? TF_SPAN_SERVER : TF_SPAN_OTHER;
}

static void
read_span (Trace *trace, const cJSON *json)
{
  TfSpan span = {
    .id = tf_span_hash_id (tf_json_get_text (json, "spanID")),
    .trace = trace->index,
    .kind = (uint8_t) read_kind (json),
  };

  if (!tf_json_get_integer (json, "startTime", &span.start) ||
      !tf_json_get_integer (json, "duration", &span.duration))
    {
      tf_fault_add (&trace->reader->faults[TF_TRACE_FAULT_SPAN], 1, trace->position);
      return;
    }

  tf_json_foreach (reference, tf_json_get (json, "references"))
    {
      span.has_reference = true;
      if (tf_text_equal (tf_json_get_text (reference, "refType"), TF_TEXT ("CHILD_OF")))
        {
          span.parent = tf_span_hash_id (tf_json_get_text (reference, "spanID"));
          span.has_parent = true;
        }
    }
  tf_reader_add_span (trace->reader, span, find_origin (trace, json),
                      tf_json_get_text (json, "operationName"), trace->position);
}

void
tf_jaeger_read_trace (TfReader *reader, TfJsonParser *parser, TfText text, size_t position)
{
  const cJSON *json = tf_json_parse (parser, text);
  const cJSON *spans = tf_json_get (json, "spans");
  Trace trace = { reader, position };
  TfText id = tf_json_get_text (json, "traceID");

  if (!cJSON_IsObject (json))
    {
      tf_fault_add (&reader->faults[TF_TRACE_FAULT_ELEMENT], 1, position);
      return;
    }

  trace.index = tf_recording_add_trace (reader->recording,
                                        id.length > 0 ? id
                                                      : tf_json_get_text (tf_json_get_first (spans),
                                                                          "traceID"),
                                        false);
  tf_json_foreach (process, tf_json_get (json, "processes"))
    if (process->string != NULL &&
        tf_names_add (&trace.process_ids, tf_text (process->string)) == trace.origins.length)
      tf_vector_push (&trace.origins, read_process (reader->recording, process));
  tf_json_foreach (span, spans)
    read_span (&trace, span);

  tf_names_clear (&trace.process_ids);
  tf_vector_clear (&trace.origins);
}
