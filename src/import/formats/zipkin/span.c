#include "import/formats/zipkin/span.h"

#include "import/shared/traces.h"

static void
append_text (TfAttributes *attributes, const char *key, TfText text)
{
  if (text.length > 0)
    tf_attributes_append (attributes, tf_text (key), tf_value_from_text (text));
}

static TfText
get_address (const cJSON *endpoint)
{
  TfText address = tf_json_get_text (endpoint, "ipv4");

  return address.length > 0 ? address : tf_json_get_text (endpoint, "ipv6");
}

/* The port is left out, since only the server's span of a process has it. */
static TfResource
read_resource (TfRecording *recording, const cJSON *endpoint)
{
  TfText service = tf_json_get_text (endpoint, "serviceName");

  append_text (&recording->attributes, TF_KEY_SERVICE, service);
  append_text (&recording->attributes, "host.ip", get_address (endpoint));
  return tf_resource_new (recording, service, get_address (endpoint),
                          tf_attributes_finish_set (&recording->attributes));
}

static uint32_t
read_attributes (TfAttributes *attributes, const cJSON *json)
{
  const cJSON *tags = tf_json_get (json, "tags");
  const cJSON *peer = tf_json_get (json, "remoteEndpoint");
  g_autoptr (GString) buffer = g_string_new (NULL);

  tf_json_foreach (tag, tags)
    if (tag->string != NULL)
      tf_attributes_append (attributes, tf_text (tag->string), tf_value_from_json (tag, buffer));
  if (tf_json_get (tags, "peer.service") == NULL)
    append_text (attributes, "peer.service", tf_json_get_text (peer, "serviceName"));
  if (tf_json_get (tags, "network.peer.address") == NULL)
    append_text (attributes, "network.peer.address", get_address (peer));
  return tf_attributes_finish_set (attributes);
}

static uint32_t
read_annotations (TfRecording *recording, const cJSON *json, int64_t span_start)
{
  tf_json_foreach (annotation, tf_json_get (json, "annotations"))
    {
      TfSpanEvent event = { .time = span_start };

      tf_json_get_integer (annotation, "timestamp", &event.time);
      append_text (&recording->attributes, TF_KEY_EVENT_NAME,
                   tf_json_get_text (annotation, "value"));
      event.attributes = tf_attributes_finish_set (&recording->attributes);
      tf_span_tables_append_event (&recording->span_tables, event);
    }
  return tf_span_tables_finish_details (&recording->span_tables);
}

/* The tag "error" holds the message, which may be empty. */
static TfSpanStatus
read_status (const cJSON *tags)
{
  const cJSON *error = tf_json_get (tags, TF_KEY_ERROR);
  bool is_error = error != NULL && !cJSON_IsFalse (error) &&
                  !tf_text_equal (tf_json_get_text (tags, TF_KEY_ERROR), TF_TEXT ("false"));

  return tf_span_status_from_tags (tf_json_get_text (tags, TF_KEY_STATUS).data, is_error);
}

/* Only a server shares the id of its caller. */
static TfSpanKind
read_kind (const cJSON *json)
{
  TfSpanKind kind = tf_span_kind_find (tf_json_get_text (json, "kind").data);

  if (kind == TF_SPAN_UNSPECIFIED && cJSON_IsTrue (tf_json_get (json, "shared")))
    return TF_SPAN_SERVER;
  return kind;
}

void
tf_zipkin_read_span (TfReader *reader, TfJsonParser *parser, TfText text, size_t position)
{
  TfRecording *recording = reader->recording;
  const cJSON *json = tf_json_parse_exactly (parser, text);
  TfText trace_id = tf_json_get_text (json, "traceId");
  TfText parent = tf_json_get_text (json, "parentId");
  TfText name = tf_json_get_text (json, "name");
  TfSpan span = { 0 };

  if (trace_id.length == 0 || tf_json_get_text (json, "id").length == 0)
    {
      tf_fault_add (&reader->faults[TF_TRACE_FAULT_ELEMENT], 1, position);
      return;
    }

  tf_json_get_integer (json, "timestamp", &span.start);
  tf_json_get_integer (json, "duration", &span.duration);
  span.trace = tf_recording_add_trace (recording, trace_id, true);
  span.id = tf_span_tables_add_id (&recording->span_tables, tf_json_get_text (json, "id"));
  if (parent.length > 0)
    span.parent = tf_span_tables_add_id (&recording->span_tables, parent);
  span.has_parent = span.parent != TF_INVALID_SPAN_ID && span.parent != span.id;
  span.has_reference = span.has_parent;

  span.kind = (uint8_t) read_kind (json);
  span.status = (uint8_t) read_status (tf_json_get (json, "tags"));
  span.attributes = read_attributes (&recording->attributes, json);
  span.details = read_annotations (recording, json, span.start);
  tf_reader_add_span (reader, span, read_resource (recording, tf_json_get (json, "localEndpoint")),
                      name.length > 0 ? name : TF_TEXT (TF_ZIPKIN_NO_NAME), position);
}
