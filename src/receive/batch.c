#include "receive/batch.h"

#include "import/formats/otlp/to-json.h"
#include "io/json-scan.h"
#include "io/json.h"
#include "io/stream.h"

/* Each takes 64 bytes in the parser's tree, but can be sent in two. This is enough for 50,000 spans
 * with twenty attributes each. */
#define MAX_VALUES 4000000

typedef bool (*CopyFunc) (TfBatch *batch, const cJSON *object);

/* Protobuf's libraries can write either name. */
static const cJSON *
get_either (const cJSON *object, const char *camel_case, const char *snake_case)
{
  const cJSON *member = tf_json_get (object, camel_case);

  return member != NULL ? member : tf_json_get (object, snake_case);
}

/* An id of only zeros is invalid. */
static bool
is_id (const cJSON *id)
{
  return cJSON_IsString (id) && id->valuestring[strspn (id->valuestring, "0")] != '\0';
}

static bool
is_time (const cJSON *span, const char *camel_case, const char *snake_case)
{
  int64_t time = 0;

  return (tf_json_get_integer (span, camel_case, &time) ||
          tf_json_get_integer (span, snake_case, &time)) &&
         time > 0;
}

static void
add_comma (GString *line)
{
  if (line->len > 0 && strchr ("[{", line->str[line->len - 1]) == NULL)
    g_string_append_c (line, ',');
}

static bool
copy_span (TfBatch *batch, const cJSON *span)
{
  if (!is_id (get_either (span, "traceId", "trace_id")) ||
      !is_id (get_either (span, "spanId", "span_id")) ||
      !is_time (span, "startTimeUnixNano", "start_time_unix_nano") ||
      !is_time (span, "endTimeUnixNano", "end_time_unix_nano"))
    {
      batch->n_rejected++;
      return true;
    }
  add_comma (batch->line);
  tf_json_append (batch->line, span);
  batch->n_spans++;
  return true;
}

/* Writes an object with two members: @description, as it is, and @list, whose objects go through
 * @copy_element. Either may be NULL. Fails if the list is of anything else. */
static bool
copy_group (TfBatch *batch, const cJSON *description, const cJSON *list, CopyFunc copy_element)
{
  add_comma (batch->line);
  g_string_append_c (batch->line, '{');
  if (description != NULL)
    {
      g_string_append_printf (batch->line, "\"%s\":", description->string);
      tf_json_append (batch->line, description);
    }

  if (list != NULL && !cJSON_IsNull (list))
    {
      if (!cJSON_IsArray (list))
        return false;
      add_comma (batch->line);
      g_string_append_printf (batch->line, "\"%s\":[", list->string);
      tf_json_foreach (element, list)
        if (!cJSON_IsObject (element) || !copy_element (batch, element))
          return false;
      g_string_append_c (batch->line, ']');
    }
  g_string_append_c (batch->line, '}');
  return true;
}

static bool
copy_scope (TfBatch *batch, const cJSON *json)
{
  return copy_group (batch, tf_json_get (json, "scope"), tf_json_get (json, "spans"), copy_span);
}

/* The last name is that of SDKs from before 2022. */
static bool
copy_resource (TfBatch *batch, const cJSON *json)
{
  const cJSON *scopes = get_either (json, "scopeSpans", "scope_spans");

  return copy_group (batch, tf_json_get (json, "resource"),
                     scopes != NULL ? scopes : tf_json_get (json, "instrumentationLibrarySpans"),
                     copy_scope);
}

static size_t
count_values (TfText json)
{
  size_t count = 0;

  for (size_t i = 0; i < json.length; i++)
    count += json.data[i] == ',' || json.data[i] == '[' || json.data[i] == '{';
  return count;
}

static bool
read_json (TfBatch *batch, TfText text, GError **error)
{
  g_autoptr (TfJsonParser) parser = tf_json_parser_new ();
  const cJSON *json = NULL;
  TfText value;

  if (count_values (text) > MAX_VALUES)
    return tf_refuse (error, SOUP_STATUS_REQUEST_ENTITY_TOO_LARGE,
                      _ ("it has more than %d values, the limit; send smaller batches"),
                      MAX_VALUES);
  if (!tf_json_check_room (text, NULL))
    return tf_refuse (error, SOUP_STATUS_SERVICE_UNAVAILABLE, _ ("there is no memory for it"));

  text = tf_json_skip_gap (text);
  if (tf_json_take_value (&text, &value) == TF_JSON_FOUND && tf_json_skip_space (text).length == 0)
    json = tf_json_parse_exactly (parser, value);
  if (json == NULL)
    return tf_refuse (error, SOUP_STATUS_BAD_REQUEST, _ ("it is not valid JSON"));
  if (!cJSON_IsObject (json) ||
      !copy_group (batch, NULL, get_either (json, "resourceSpans", "resource_spans"),
                   copy_resource))
    return tf_refuse (error, SOUP_STATUS_BAD_REQUEST, _ ("it is not an export of traces"));
  g_string_append_c (batch->line, '\n');
  return true;
}

bool
tf_batch_read (TfBatch *batch, TfRequestHead head, TfText body, GError **error)
{
  g_autoptr (GString) converted = g_string_new (NULL);
  g_autoptr (GBytes) unpacked = NULL;
  bool is_whole = true;

  *batch = (TfBatch){ .line = g_string_new (NULL) };
  if (head.is_packed)
    {
      unpacked = tf_unpack (body, TF_MAX_REQUEST_SIZE, &is_whole);
      body = tf_text_from_bytes (unpacked);
    }
  if (body.length > TF_MAX_REQUEST_SIZE)
    return tf_refuse_as_too_large (error);
  if (!is_whole)
    return tf_refuse (error, SOUP_STATUS_BAD_REQUEST, _ ("its compressed data is damaged"));

  if (head.is_json)
    return read_json (batch, body, error);
  if (!tf_otlp_append_as_json (converted, body))
    return tf_refuse (error, SOUP_STATUS_BAD_REQUEST,
                      _ ("it is not an export of traces in protobuf"));
  return read_json (batch, (TfText){ converted->str, converted->len }, error);
}

void
tf_batch_clear (TfBatch *batch)
{
  if (batch->line != NULL)
    g_string_free (g_steal_pointer (&batch->line), TRUE);
}
