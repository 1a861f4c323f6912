#include "export/jaeger.h"

#include "io/json.h"
#include "requests/operations.h"
#include "requests/trace-set.h"

typedef struct {
  FILE *output;
  const TfRecording *recording;
  GString *json; /* what is not written yet */

  /* The processes of the current trace. Each is a resource with a service and a host. */
  TfKeys processes;
  TfIds first_spans; /* of each of those */
  TfKeys services;
  TfKeys hosts; /* pairs of service and host */
} Writer;

static void
flush (Writer *writer)
{
  fwrite (writer->json->str, 1, writer->json->len, writer->output);
  g_string_truncate (writer->json, 0);
}

/* Adds a comma, unless this is the first thing in its list or object. A flush comes only after an
 * item. */
static void
start_item (GString *json)
{
  if (json->len == 0 || strchr ("[{", json->str[json->len - 1]) == NULL)
    g_string_append_c (json, ',');
}

static void
start_member (GString *json, const char *key)
{
  start_item (json);
  g_string_append_printf (json, "\"%s\":", key);
}

static void
add_text (GString *json, const char *key, const char *text)
{
  start_member (json, key);
  tf_json_append_string (json, text);
}

static void
add_number (GString *json, const char *key, int64_t number)
{
  start_member (json, key);
  g_string_append_printf (json, "%" G_GINT64_FORMAT, number);
}

static void
start_list (GString *json, const char *key)
{
  start_member (json, key);
  g_string_append_c (json, '[');
}

static void
start_object (GString *json)
{
  start_item (json);
  g_string_append_c (json, '{');
}

static void
add_tag (GString *json, const char *key, TfValue value)
{
  static const char *const types[] = {
    [TF_VALUE_TEXT] = "string",  [TF_VALUE_INTEGER] = "int64", [TF_VALUE_REAL] = "float64",
    [TF_VALUE_BOOLEAN] = "bool", [TF_VALUE_BYTES] = "binary",
  };
  g_autofree char *text = tf_value_to_text (&value);

  start_object (json);
  add_text (json, "key", key);
  add_text (json, "type", types[value.type]);
  start_member (json, "value");
  if (tf_value_is_json_literal (&value))
    g_string_append (json, text);
  else
    tf_json_append_string (json, text);
  g_string_append_c (json, '}');
}

/* Adds the attributes of @set to the list that is open, and closes it. */
static void
finish_tags (Writer *writer, uint32_t set)
{
  const TfAttributes *attributes = &writer->recording->attributes;
  TfAttributeSet members = tf_attributes_get_set (attributes, set);

  for (size_t i = 0; i < members.length; i++)
    add_tag (writer->json, tf_attributes_get_key (attributes, members.ids[i]),
             *tf_attributes_get_value (attributes, members.ids[i]));
  g_string_append_c (writer->json, ']');
}

/* Empty if @set has no such attribute. */
static const char *
find_text (const Writer *writer, uint32_t set, const char *key)
{
  const TfValue *value = tf_attributes_find (&writer->recording->attributes, set, key);

  return value != NULL && value->type == TF_VALUE_TEXT ? value->text.data : "";
}

/* The kind and the status are tags in Jaeger. A span that was read from there has them already. */
static void
add_span_tags (Writer *writer, const TfSpan *span)
{
  const TfValue *error = tf_attributes_find (&writer->recording->attributes, span->attributes,
                                             TF_KEY_ERROR);
  TfSpanKind kind = tf_span_kind_find (find_text (writer, span->attributes, TF_KEY_KIND));
  TfSpanStatus status = tf_span_status_from_tags (find_text (writer, span->attributes,
                                                             TF_KEY_STATUS),
                                                  error != NULL && tf_value_is_true (error));

  start_list (writer->json, "tags");
  if (span->kind != kind)
    add_tag (writer->json, TF_KEY_KIND,
             tf_value_from_text (tf_text (tf_span_kind_get_name (span->kind))));
  if (span->status != status)
    add_tag (writer->json, TF_KEY_STATUS,
             tf_value_from_text (tf_text (tf_span_status_get_name (span->status))));
  if (span->status != status && span->status == TF_STATUS_ERROR && error == NULL)
    add_tag (writer->json, TF_KEY_ERROR, tf_value_from_boolean (true));
  finish_tags (writer, span->attributes);
}

static void
add_id (Writer *writer, const char *trace_id, TfSpanId id)
{
  g_autofree char *text = tf_span_tables_spell_id (&writer->recording->span_tables, id);

  add_text (writer->json, "traceID", trace_id);
  add_text (writer->json, "spanID", text);
}

/* Jaeger shows OTLP's links as FOLLOWS_FROM references. It has no place for their attributes, and
 * ignores the "tags" that keep those here and that tell a link from a real reference. */
static void
add_reference (Writer *writer, const TfSpanLink *link)
{
  start_object (writer->json);
  add_text (writer->json, "refType", link->kind == TF_LINK_CHILD_OF ? "CHILD_OF" : "FOLLOWS_FROM");
  add_id (writer, link->trace_id, link->span_id);
  if (link->kind == TF_LINK_RELATED)
    {
      start_list (writer->json, "tags");
      finish_tags (writer, link->attributes);
    }
  g_string_append_c (writer->json, '}');
}

static void
add_references (Writer *writer, const TfSpan *span, const char *trace_id)
{
  const TfSpanTables *tables = &writer->recording->span_tables;
  TfSpanDetails details = tf_span_tables_get_details (tables, span);
  bool lacks_parent = span->has_parent;

  for (uint32_t i = details.first_link; i < details.end_link; i++)
    lacks_parent &= tables->links.items[i].kind != TF_LINK_CHILD_OF;

  start_list (writer->json, "references");
  if (lacks_parent)
    add_reference (writer, &(TfSpanLink){ .trace_id = trace_id,
                                          .span_id = span->parent,
                                          .kind = TF_LINK_CHILD_OF });
  for (uint32_t i = details.first_link; i < details.end_link; i++)
    add_reference (writer, &tables->links.items[i]);
  g_string_append_c (writer->json, ']');
}

static void
add_logs (Writer *writer, const TfSpan *span)
{
  const TfSpanTables *tables = &writer->recording->span_tables;
  TfSpanDetails details = tf_span_tables_get_details (tables, span);

  start_list (writer->json, "logs");
  for (uint32_t i = details.first_event; i < details.end_event; i++)
    {
      start_object (writer->json);
      add_number (writer->json, "timestamp", tables->events.items[i].time);
      start_list (writer->json, "fields");
      finish_tags (writer, tables->events.items[i].attributes);
      g_string_append_c (writer->json, '}');
    }
  g_string_append_c (writer->json, ']');
}

static const TfFunction *
get_function (const Writer *writer, const TfSpan *span)
{
  return tf_functions_get (&writer->recording->functions, span->function);
}

/* Returns its number within the trace, from 1. */
static uint32_t
find_process (Writer *writer, uint32_t index)
{
  const TfSpan *span = &writer->recording->spans.items[index];
  uint32_t service = tf_keys_add (&writer->services,
                                  (uintptr_t) get_function (writer, span)->module.data);
  uint32_t host = tf_keys_add (&writer->hosts, tf_key_from_pair (service, span->host));
  uint32_t process = tf_keys_add (&writer->processes, tf_key_from_pair (host, span->resource));

  if (process == writer->first_spans.length)
    tf_vector_push (&writer->first_spans, index);
  return process + 1;
}

static void
add_span (Writer *writer, uint32_t index, const char *trace_id)
{
  const TfSpan *span = &writer->recording->spans.items[index];

  add_id (writer, trace_id, span->id);
  add_text (writer->json, "operationName", tf_function_get_operation (get_function (writer, span)));
  add_references (writer, span, trace_id);
  add_number (writer->json, "startTime", span->start);
  add_number (writer->json, "duration", span->duration);
  add_span_tags (writer, span);
  add_logs (writer, span);
  g_string_append_printf (writer->json, ",\"processID\":\"p%u\"", find_process (writer, index));
}

/* The host decides whether two spans share a clock, so it is written even if a limit has kept it
 * out of the attributes. */
static void
add_process (Writer *writer, const TfSpan *span)
{
  add_text (writer->json, "serviceName", get_function (writer, span)->module.data);
  start_list (writer->json, "tags");
  if (span->host != TF_NONE && find_text (writer, span->resource, "hostname")[0] == '\0' &&
      find_text (writer, span->resource, "host.name")[0] == '\0')
    add_tag (writer->json, "hostname",
             tf_value_from_text (writer->recording->names.texts.items[span->host]));
  finish_tags (writer, span->resource);
}

static void
write_trace (Writer *writer, const uint32_t *spans, size_t n_spans)
{
  const TfRecording *recording = writer->recording;
  const TfTrace *trace = &recording->traces.items[recording->spans.items[spans[0]].trace];
  const char *id = trace->id;
  GString *json = writer->json;

  g_string_append (json, "\n{");
  add_text (json, "traceID", id);
  if (trace->is_cut)
    g_string_append_printf (json, ",\"warnings\":[\"" TF_JAEGER_CUT_WARNING "%zu spans\"]",
                            n_spans);
  start_list (json, "spans");
  for (size_t i = 0; i < n_spans; i++)
    {
      start_object (json);
      add_span (writer, spans[i], id);
      g_string_append_c (json, '}');
      flush (writer);
    }

  g_string_append (json, "],\"processes\":{");
  for (size_t i = 0; i < writer->first_spans.length; i++)
    {
      start_item (json);
      g_string_append_printf (json, "\"p%zu\":{", i + 1);
      add_process (writer, &recording->spans.items[writer->first_spans.items[i]]);
      g_string_append_c (json, '}');
      flush (writer);
    }
  g_string_append (json, "}}");
  flush (writer);

  tf_keys_clear (&writer->processes);
  writer->first_spans.length = 0;
}

void
tf_export_jaeger (FILE *output, const TfRecording *recording)
{
  g_auto (TfSpansByTrace) by_trace = tf_spans_by_trace_new (recording);
  g_autoptr (GString) json = g_string_new (NULL);
  Writer writer = { .output = output, .recording = recording, .json = json };
  const char *separator = "";

  fputs ("{\"data\":[", output);
  for (size_t i = 0; i < recording->traces.length; i++)
    {
      size_t n_spans = by_trace.starts[i + 1] - by_trace.starts[i];

      if (n_spans == 0)
        continue;
      fputs (separator, output);
      write_trace (&writer, by_trace.spans + by_trace.starts[i], n_spans);
      separator = ",";
    }
  fputs ("\n]}\n", output);

  tf_ids_clear (&writer.first_spans);
  tf_keys_clear (&writer.services);
  tf_keys_clear (&writer.hosts);
}
