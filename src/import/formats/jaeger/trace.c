#include "import/formats/jaeger/trace.h"

#include "import/shared/traces.h"

typedef struct {
  TfReader *reader;
  TfRecording *recording;
  size_t position;
  TfText id;
  uint32_t index;
  TfNames process_ids;
  TF_VECTOR (TfResource) processes; /* one for each of those */
  GString *buffer;
} Trace;

typedef struct {
  TfText key;
  TfValue value;
} Tag;

static TfValueType
find_type (const char *name)
{
  if (tf_json_keys_equal (name, "int64"))
    return TF_VALUE_INTEGER;
  if (tf_json_keys_equal (name, "float64"))
    return TF_VALUE_REAL;
  if (tf_json_keys_equal (name, "bool"))
    return TF_VALUE_BOOLEAN;
  if (tf_json_keys_equal (name, "binary"))
    return TF_VALUE_BYTES;
  return TF_VALUE_TEXT;
}

/* Tags are most of a trace, so this takes their members in one pass. The value lasts until the next
 * call. */
static inline Tag
read_tag (Trace *trace, const cJSON *json)
{
  Tag tag = { .key = TF_TEXT ("") };
  TfValueType type = TF_VALUE_TEXT;
  const cJSON *value = NULL;

  tf_json_foreach (member, json)
    {
      if (member->string == NULL)
        continue;
      if (tf_json_keys_equal (member->string, "value"))
        value = member;
      else if (member->valuestring != NULL && tf_json_keys_equal (member->string, "key"))
        tag.key = tf_text (member->valuestring);
      else if (member->valuestring != NULL && tf_json_keys_equal (member->string, "type"))
        type = find_type (member->valuestring);
    }

  if (type == TF_VALUE_TEXT && value != NULL && value->valuestring != NULL)
    tag.value = tf_value_from_text (tf_text (value->valuestring));
  else
    tag.value = tf_value_from_typed_json (value, type, trace->buffer);
  return tag;
}

/* Returns the set of @tags and of any attributes that were appended before. */
static uint32_t
read_tags (Trace *trace, const cJSON *tags)
{
  TfAttributes *attributes = &trace->recording->attributes;

  tf_json_foreach (json, tags)
    {
      Tag tag = read_tag (trace, json);

      tf_attributes_append (attributes, tag.key, tag.value);
    }
  return tf_attributes_finish_set (attributes);
}

static const cJSON *
find_tag (const cJSON *tags, const char *key)
{
  tf_json_foreach (tag, tags)
    {
      const cJSON *name = tf_json_get (tag, "key");

      if (name != NULL && name->valuestring != NULL && tf_json_keys_equal (name->valuestring, key))
        return tag;
    }
  return NULL;
}

static TfText
find_text (const cJSON *tags, const char *key)
{
  return tf_json_get_text (find_tag (tags, key), "value");
}

static TfResource
read_process (Trace *trace, const cJSON *process)
{
  const cJSON *tags = tf_json_get (process, "tags");
  TfText service = tf_json_get_text (process, "serviceName");
  TfText host = find_text (tags, "hostname");

  if (host.length == 0)
    host = find_text (tags, "host.name");
  if (service.length > 0 && find_tag (tags, TF_KEY_SERVICE) == NULL)
    tf_attributes_append (&trace->recording->attributes, TF_TEXT (TF_KEY_SERVICE),
                          tf_value_from_text (service));
  return tf_resource_new (trace->recording, service, host, read_tags (trace, tags));
}

static TfResource
find_process (Trace *trace, const cJSON *span)
{
  uint32_t process = tf_names_add (&trace->process_ids, tf_json_get_text (span, "processID"));

  /* Spans that come straight from storage hold their process. */
  if (process >= trace->processes.length)
    return read_process (trace, tf_json_get (span, "process"));
  return trace->processes.items[process];
}

/* Of several tags with one key, the first tells the kind or the status. */
static void
read_span_tags (Trace *trace, const cJSON *tags, TfSpan *span)
{
  TfAttributes *attributes = &trace->recording->attributes;
  const cJSON *kind = NULL;
  const cJSON *status = NULL;
  bool is_error = false;

  tf_json_foreach (json, tags)
    {
      Tag tag = read_tag (trace, json);

      tf_attributes_append (attributes, tag.key, tag.value);
      if (kind == NULL && tf_text_equal (tag.key, TF_TEXT (TF_KEY_KIND)))
        kind = json;
      else if (status == NULL && tf_text_equal (tag.key, TF_TEXT (TF_KEY_STATUS)))
        status = json;
      else if (tf_text_equal (tag.key, TF_TEXT (TF_KEY_ERROR)))
        is_error |= tf_value_is_true (&tag.value);
    }

  span->attributes = tf_attributes_finish_set (attributes);
  span->kind = (uint8_t) tf_span_kind_find (tf_json_get_text (kind, "value").data);
  span->status = (uint8_t) tf_span_status_from_tags (tf_json_get_text (status, "value").data,
                                                     is_error);
}

/* Jaeger's own references have no tags. Tailfire's snapshots mark OTLP's links by them. */
static TfLinkKind
get_link_kind (const cJSON *reference)
{
  if (tf_text_equal (tf_json_get_text (reference, "refType"), TF_TEXT ("CHILD_OF")))
    return TF_LINK_CHILD_OF;
  return tf_json_get (reference, "tags") != NULL ? TF_LINK_RELATED : TF_LINK_FOLLOWS_FROM;
}

/* The last CHILD_OF reference within the trace is the parent. Mostly it is the only reference, and
 * then no link is needed to keep all that it says. */
static void
read_references (Trace *trace, const cJSON *references, TfSpan *span)
{
  TfSpanTables *tables = &trace->recording->span_tables;

  tf_json_foreach (reference, references)
    {
      TfLinkKind kind = get_link_kind (reference);
      TfText trace_id = tf_json_get_text (reference, "traceID");
      TfText span_id = tf_json_get_text (reference, "spanID");
      bool is_alone = reference == references->child && reference->next == NULL;
      bool is_in_trace = trace_id.length == 0 || tf_text_equal (trace_id, trace->id) ||
                         tf_trace_ids_equal (trace_id.data, trace->id.data);

      span->has_reference |= is_in_trace && kind != TF_LINK_RELATED;
      if (is_in_trace && kind == TF_LINK_CHILD_OF)
        {
          span->parent = tf_span_tables_add_id (tables, span_id);
          span->has_parent = true;
          span->has_reference = span->parent != TF_INVALID_SPAN_ID;
        }
      if (kind != TF_LINK_CHILD_OF || !is_alone || !is_in_trace)
        tf_span_tables_append_link (tables, kind, trace_id, span_id,
                                    read_tags (trace, tf_json_get (reference, "tags")));
    }
}

/* @owner is the trace, or one of its spans. */
static void
read_warnings (Trace *trace, const cJSON *owner)
{
  tf_json_foreach (warning, tf_json_get (owner, "warnings"))
    if (cJSON_IsString (warning) && g_str_has_prefix (warning->valuestring, TF_JAEGER_CUT_WARNING))
      trace->recording->traces.items[trace->index].is_cut = true;
}

static void
read_logs (Trace *trace, const cJSON *logs, int64_t span_start)
{
  tf_json_foreach (log, logs)
    {
      TfSpanEvent event = { .time = span_start,
                            .attributes = read_tags (trace, tf_json_get (log, "fields")) };

      tf_json_get_integer (log, "timestamp", &event.time);
      tf_span_tables_append_event (&trace->recording->span_tables, event);
    }
}

static void
read_span (Trace *trace, const cJSON *json)
{
  TfSpanTables *tables = &trace->recording->span_tables;
  TfSpan span = { .trace = trace->index };

  if (!tf_json_get_integer (json, "startTime", &span.start) ||
      !tf_json_get_integer (json, "duration", &span.duration))
    {
      tf_fault_add (&trace->reader->faults[TF_TRACE_FAULT_SPAN], 1, trace->position);
      return;
    }

  span.id = tf_span_tables_add_id (tables, tf_json_get_text (json, "spanID"));
  read_span_tags (trace, tf_json_get (json, "tags"), &span);
  read_references (trace, tf_json_get (json, "references"), &span);
  read_logs (trace, tf_json_get (json, "logs"), span.start);
  read_warnings (trace, json);
  span.details = tf_span_tables_finish_details (tables);

  tf_reader_add_span (trace->reader, span, find_process (trace, json),
                      tf_json_get_text (json, "operationName"), trace->position);
}

void
tf_jaeger_read_trace (TfReader *reader, TfJsonParser *parser, TfText text, size_t position)
{
  const cJSON *json = tf_json_parse_exactly (parser, text);
  const cJSON *spans = tf_json_get (json, "spans");
  g_autoptr (GString) buffer = g_string_new (NULL);
  Trace trace = {
    .reader = reader,
    .recording = reader->recording,
    .position = position,
    .id = tf_json_get_text (json, "traceID"),
    .buffer = buffer,
  };

  if (!cJSON_IsObject (json))
    {
      tf_fault_add (&reader->faults[TF_TRACE_FAULT_ELEMENT], 1, position);
      return;
    }

  if (trace.id.length == 0)
    trace.id = tf_json_get_text (tf_json_get_first (spans), "traceID");
  trace.index = tf_recording_add_trace (reader->recording, trace.id, false);
  read_warnings (&trace, json);
  tf_json_foreach (process, tf_json_get (json, "processes"))
    if (process->string != NULL &&
        tf_names_add (&trace.process_ids, tf_text (process->string)) == trace.processes.length)
      tf_vector_push (&trace.processes, read_process (&trace, process));
  tf_json_foreach (span, spans)
    read_span (&trace, span);

  tf_names_clear (&trace.process_ids);
  tf_vector_clear (&trace.processes);
}
