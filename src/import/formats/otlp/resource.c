#include "import/formats/otlp/resource.h"

#include "import/formats/otlp/value.h"
#include "import/shared/traces.h"

typedef struct {
  TfReader *reader;
  TfAttributes *attributes;
  TfSpanTables *tables;
  size_t position;
  GString *buffer;

  TfResource resource;
  uint32_t scope;    /* the attributes that each span of the current scope gets */
  bool has_seen_cut; /* Jaeger's warning of a cut trace was among the attributes */
} Reading;

static void
append_attributes (Reading *reading, const cJSON *owner)
{
  tf_json_foreach (attribute, tf_json_get (owner, "attributes"))
    {
      TfText key = tf_json_get_text (attribute, "key");
      TfValue value = tf_otlp_read_value (tf_json_get (attribute, "value"), reading->buffer);

      if (tf_text_equal (key, TF_TEXT ("@jaeger@warnings")) && value.type == TF_VALUE_TEXT)
        reading->has_seen_cut |= tf_text_find (value.text, TF_TEXT (TF_JAEGER_CUT_WARNING)) != NULL;
      tf_attributes_append (reading->attributes, key, value);
    }
}

/* Makes an attribute called @key of the member @name, unless that is empty. */
static void
append_member (Reading *reading, const cJSON *owner, const char *name, const char *key)
{
  TfText text = tf_json_get_text (owner, name);

  if (text.length > 0)
    tf_attributes_append (reading->attributes, tf_text (key), tf_value_from_text (text));
}

/* An enumeration is written as its number or as its name. This reads the number, or returns 0. */
static int64_t
read_enumeration (const cJSON *owner, const char *key, int64_t n_values)
{
  int64_t number = 0;

  tf_json_get_integer (owner, key, &number);
  return number >= 0 && number < n_values ? number : 0;
}

static TfSpanKind
read_kind (const cJSON *span)
{
  const char *name = tf_json_get_text (span, "kind").data;

  if (g_str_has_prefix (name, "SPAN_KIND_"))
    return tf_span_kind_find (name + strlen ("SPAN_KIND_"));
  return (TfSpanKind) read_enumeration (span, "kind", TF_N_SPAN_KINDS);
}

static TfSpanStatus
read_status (const cJSON *status)
{
  const char *name = tf_json_get_text (status, "code").data;

  if (g_str_has_prefix (name, "STATUS_CODE_"))
    return tf_span_status_find (name + strlen ("STATUS_CODE_"));
  return (TfSpanStatus) read_enumeration (status, "code", TF_N_STATUSES);
}

static void
read_event (Reading *reading, const cJSON *json, int64_t span_start)
{
  int64_t time = span_start;

  tf_json_get_integer (json, "timeUnixNano", &time);
  append_member (reading, json, "name", TF_KEY_EVENT_NAME);
  append_attributes (reading, json);
  tf_span_tables_append_event (reading->tables,
                               (TfSpanEvent){
                                   .time = time / TF_NANOSECONDS_PER_MICROSECOND,
                                   .attributes = tf_attributes_finish_set (reading->attributes),
                               });
}

static TfText
read_id (const cJSON *owner, const char *key, TfHexId *buffer)
{
  return tf_id_to_hex (tf_json_get_text (owner, key), buffer);
}

static void
read_link (Reading *reading, const cJSON *json)
{
  TfHexId trace_id;
  TfHexId span_id;

  append_attributes (reading, json);
  tf_span_tables_append_link (reading->tables, TF_LINK_RELATED,
                              read_id (json, "traceId", &trace_id),
                              read_id (json, "spanId", &span_id),
                              tf_attributes_finish_set (reading->attributes));
}

static void
read_ids (Reading *reading, const cJSON *json, TfSpan *span)
{
  TfHexId buffer;
  TfText parent;

  span->id = tf_span_tables_add_id (reading->tables, read_id (json, "spanId", &buffer));
  span->trace = tf_recording_add_trace (reading->reader->recording,
                                        read_id (json, "traceId", &buffer), true);

  parent = read_id (json, "parentSpanId", &buffer);
  if (parent.length == 0)
    return;
  span->parent = tf_span_tables_add_id (reading->tables, parent);
  span->has_parent = span->parent != TF_INVALID_SPAN_ID;
  span->has_reference = span->has_parent;
}

static void
read_span (Reading *reading, const cJSON *json)
{
  TfReader *reader = reading->reader;
  const cJSON *status = tf_json_get (json, "status");
  int64_t start;
  int64_t end;
  TfSpan span;

  if (!tf_json_get_integer (json, "startTimeUnixNano", &start) ||
      !tf_json_get_integer (json, "endTimeUnixNano", &end) || start < 0)
    {
      tf_fault_add (&reader->faults[TF_TRACE_FAULT_SPAN], 1, reading->position);
      return;
    }

  span = (TfSpan){
    .start = start / TF_NANOSECONDS_PER_MICROSECOND,
    .duration = (MAX (end, start) - start) / TF_NANOSECONDS_PER_MICROSECOND,
    .kind = (uint8_t) read_kind (json),
    .status = (uint8_t) read_status (status),
  };
  read_ids (reading, json, &span);

  reading->has_seen_cut = false;
  append_attributes (reading, json);
  append_member (reading, status, "message", TF_KEY_STATUS_MESSAGE);
  append_member (reading, json, "traceState", "w3c.tracestate");
  tf_attributes_append_set (reading->attributes, reading->scope);
  span.attributes = tf_attributes_finish_set (reading->attributes);
  reader->recording->traces.items[span.trace].is_cut |= reading->has_seen_cut;

  tf_json_foreach (event, tf_json_get (json, "events"))
    read_event (reading, event, start);
  tf_json_foreach (link, tf_json_get (json, "links"))
    read_link (reading, link);
  span.details = tf_span_tables_finish_details (reading->tables);

  tf_reader_add_span (reader, span, reading->resource, tf_json_get_text (json, "name"),
                      reading->position);
}

/* Older writers call a scope an instrumentation library. */
static const cJSON *
get_either (const cJSON *owner, const char *key, const char *older_key)
{
  const cJSON *value = tf_json_get (owner, key);

  return value != NULL ? value : tf_json_get (owner, older_key);
}

static void
read_scope (Reading *reading, const cJSON *json)
{
  const cJSON *scope = get_either (json, "scope", "instrumentationLibrary");

  append_member (reading, scope, "name", "otel.scope.name");
  append_member (reading, scope, "version", "otel.scope.version");
  append_attributes (reading, scope);
  reading->scope = tf_attributes_finish_set (reading->attributes);

  tf_json_foreach (span, tf_json_get (json, "spans"))
    read_span (reading, span);
}

static TfText
find_text (const cJSON *resource, const char *key)
{
  tf_json_foreach (attribute, tf_json_get (resource, "attributes"))
    if (g_str_equal (tf_json_get_text (attribute, "key").data, key))
      return tf_json_get_text (tf_json_get (attribute, "value"), "stringValue");
  return TF_TEXT ("");
}

static void
rename_to_camel_case (char *key)
{
  char *end = key;
  bool starts_word = false;

  for (const char *c = key; *c != '\0'; c++)
    {
      bool is_gap = *c == '_';

      if (!is_gap)
        *end++ = (char) (starts_word ? g_ascii_toupper (*c) : *c);
      starts_word = is_gap;
    }
  *end = '\0';
}

/* Protobuf's libraries can write the names of the .proto file, such as scope_spans. The keys of
 * attributes are values here, so they stay as they are. */
static const cJSON *
normalize_keys (const cJSON *json)
{
  g_autoptr (GPtrArray) pending = NULL;

  if (get_either (json, "scope_spans", "instrumentation_library_spans") == NULL)
    return json;

  pending = g_ptr_array_new ();
  g_ptr_array_add (pending, (void *) json);
  while (pending->len > 0)
    {
      const cJSON *node = g_ptr_array_steal_index (pending, pending->len - 1);

      if (node->string != NULL)
        rename_to_camel_case (node->string);
      tf_json_foreach (child, node)
        g_ptr_array_add (pending, (void *) child);
    }
  return json;
}

bool
tf_otlp_read_resource (TfReader *reader, TfJsonParser *parser, TfText text, size_t position)
{
  const cJSON *json = normalize_keys (tf_json_parse_exactly (parser, text));
  const cJSON *resource = tf_json_get (json, "resource");
  TfText host = find_text (resource, "hostname");
  g_autoptr (GString) buffer = g_string_new (NULL);
  Reading reading = {
    .reader = reader,
    .attributes = &reader->recording->attributes,
    .tables = &reader->recording->span_tables,
    .position = position,
    .buffer = buffer,
  };

  if (host.length == 0)
    host = find_text (resource, "host.name");
  append_attributes (&reading, resource);
  reading.resource = tf_resource_new (reader->recording, find_text (resource, TF_KEY_SERVICE), host,
                                      tf_attributes_finish_set (reading.attributes));

  tf_json_foreach (scope, get_either (json, "scopeSpans", "instrumentationLibrarySpans"))
    read_scope (&reading, scope);
  return json != NULL;
}
