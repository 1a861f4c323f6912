#include "remote/jaeger-api.h"

#include "import/reader.h"
#include "io/json-scan.h"
#include "io/json.h"

#define READ_SIZE ((size_t) 256 * 1024)

/* An answer is `{"data":[ELEMENT…],"errors":[…],…}`. It is taken apart as it arrives. */
typedef struct {
  void (*take) (const cJSON *element, TfText text, void *data);
  void *data;
  GPtrArray *complaints;

  TfJsonParser *parser;
  bool is_inside;
  bool is_in_data;
  bool has_data;
} Answer;

static TfJsonStatus
read_member (Answer *self, TfText *text)
{
  TfText key;
  TfText value;
  TfJsonStatus status = tf_json_take_key (text, &key);
  bool is_data = status == TF_JSON_FOUND && tf_text_equal (key, TF_TEXT ("data"));

  if (status != TF_JSON_FOUND)
    return status;
  self->has_data |= is_data;
  self->is_in_data = is_data && tf_json_enter (text, '[') == TF_JSON_FOUND;
  if (self->is_in_data)
    return TF_JSON_FOUND;

  status = tf_json_take_value (text, &value);
  if (status == TF_JSON_FOUND && tf_text_equal (key, TF_TEXT ("errors")))
    tf_json_foreach (complaint, tf_json_parse (self->parser, value))
      g_ptr_array_add (self->complaints, tf_http_quote (tf_json_get_text (complaint, "msg")));
  return status;
}

/* TF_JSON_CLOSED is the end of the answer. */
static TfJsonStatus
step (Answer *self, TfText *text)
{
  TfJsonStatus status;
  const cJSON *json;
  TfText element;

  if (!self->is_inside)
    {
      status = tf_json_enter (text, '{');
      self->is_inside = status == TF_JSON_FOUND;
      return status;
    }
  if (!self->is_in_data)
    return read_member (self, text);

  status = tf_json_take_element (text, &element);
  self->is_in_data = status != TF_JSON_CLOSED;
  if (status != TF_JSON_FOUND)
    return status == TF_JSON_CLOSED ? TF_JSON_FOUND : status;
  json = tf_json_parse (self->parser, element);
  if (json == NULL)
    return TF_JSON_BAD;
  self->take (json, element, self->data);
  return TF_JSON_FOUND;
}

static TfJsonStatus
read_buffered (Answer *self, TfStream *body)
{
  for (;;)
    {
      TfText rest = tf_stream_peek (body);
      TfJsonStatus status = step (self, &rest);

      if (status != TF_JSON_FOUND)
        return status;
      tf_stream_consume (body, tf_stream_peek (body).length - rest.length);
    }
}

static bool
read_answer (Answer *self, TfHttp *http, GUri *uri, GError **error)
{
  g_autoptr (TfJsonParser) parser = tf_json_parser_new ();
  g_autoptr (TfStream) body = tf_http_get (http, uri, error);
  TfJsonStatus status = TF_JSON_PARTIAL;

  if (body == NULL)
    return false;
  self->parser = parser;
  while (status == TF_JSON_PARTIAL && !body->at_end)
    {
      size_t held = tf_stream_peek (body).length;
      bool is_filled;

      if (held > TF_MAX_RECORD_SIZE)
        return tf_fail (error, TF_ERROR_INPUT,
                        _ ("a line or record is longer than %d MB, the limit"),
                        TF_MAX_RECORD_MEGABYTES);
      is_filled = tf_stream_fill (body, held + MAX (held, READ_SIZE), error);
      if (is_filled && !tf_json_check_room (tf_stream_peek (body), error))
        return false;
      status = read_buffered (self, body);
      if (!is_filled)
        {
          tf_http_explain (http, error);
          return false;
        }
    }

  if (status == TF_JSON_PARTIAL && self->is_inside)
    return tf_fail (error, TF_ERROR_INPUT, _ ("the server’s answer is cut off"));
  if (status == TF_JSON_CLOSED && self->has_data)
    return true;
  return tf_fail (
      error, TF_ERROR_INPUT,
      _ ("the answer is not from Jaeger’s API; use the address of Jaeger’s web page, often on port 16686"));
}

static void
take_trace (const cJSON *json, TfText text, void *data)
{
  TfJaegerPage *page = data;
  TfFetchedTrace trace = { g_strdup (tf_json_get_text (json, "traceID").data),
                           g_bytes_new (text.data, text.length), INT64_MAX };
  int64_t start;

  tf_json_foreach (span, tf_json_get (json, "spans"))
    if (tf_json_get_integer (span, "startTime", &start) && start > 0 && start < TF_MAX_SPAN_TIME)
      {
        trace.start = MIN (trace.start, start);
        trace.last_start = MAX (trace.last_start, start);
      }
  tf_vector_push (&page->traces, trace);
}

bool
tf_jaeger_get_page (TfHttp *http, GUri *uri, TfJaegerPage *page, GError **error)
{
  *page = (TfJaegerPage){ .complaints = g_ptr_array_new_with_free_func (g_free) };
  return read_answer (&(Answer){ take_trace, page, page->complaints }, http, uri, error);
}

void
tf_jaeger_page_clear (TfJaegerPage *page)
{
  for (size_t i = 0; i < page->traces.length; i++)
    {
      g_free (page->traces.items[i].id);
      g_bytes_unref (page->traces.items[i].json);
    }
  tf_vector_clear (&page->traces);
  g_clear_pointer (&page->complaints, g_ptr_array_unref);
}

/* An operation is listed once for each kind of span. */
static void
take_name (const cJSON *json, TfText text, void *names)
{
  TfText name = cJSON_IsString (json) ? tf_text (json->valuestring)
                                      : tf_json_get_text (json, "name");

  if (name.length > 0)
    tf_names_add (names, name);
}

static int
compare_names (const void *a, const void *b, void *data)
{
  return g_utf8_collate (*(const char *const *) a, *(const char *const *) b);
}

GStrv
tf_jaeger_list_names (const TfJaegerSearch *search, const char *service, GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (TfHttp) http = tf_http_new (search->timeout, NULL, cancellable);
  g_autoptr (GUri) uri = tf_jaeger_search_get_names (search, service);
  g_autoptr (GPtrArray) complaints = g_ptr_array_new_with_free_func (g_free);
  g_auto (TfNames) names = { 0 };
  GStrv list;

  if (!read_answer (&(Answer){ take_name, &names, complaints }, http, uri, error))
    return NULL;
  list = g_new0 (char *, names.texts.length + 1);
  for (size_t i = 0; i < names.texts.length; i++)
    list[i] = g_strdup (names.texts.items[i].data);
  tf_sort (list, names.texts.length, sizeof *list, compare_names, NULL);
  return list;
}
