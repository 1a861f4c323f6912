#include "remote/trace-page.h"

#include "export/jaeger.h"
#include "import/format-table.h"
#include "io/json-scan.h"
#include "io/json.h"
#include "io/output.h"
#include "remote/connection.h"

static bool
fail_as_cut_off (GError **error)
{
  return tf_fail (error, TF_ERROR_INPUT, _ ("the server’s answer is cut off"));
}

static void
add_trace (TfTracePage *page, const cJSON *json, TfText text)
{
  TfFetchedTrace trace = {
    .id = g_strdup (tf_json_get_text (json, "traceID").data),
    .json = g_bytes_new (text.data, text.length),
    .start = INT64_MAX,
  };
  int64_t start;

  tf_json_foreach (span, tf_json_get (json, "spans"))
    if (tf_json_get_integer (span, "startTime", &start) && start > 0 && start < TF_MAX_SPAN_TIME)
      {
        trace.start = MIN (trace.start, start);
        trace.last_start = MAX (trace.last_start, start);
      }
  tf_vector_push (&page->traces, trace);
}

static TfJsonStatus
take_traces (TfTracePage *page, TfJsonParser *parser, TfText *text)
{
  TfJsonStatus status;
  TfText element;

  while ((status = tf_json_take_element (text, &element)) == TF_JSON_FOUND)
    {
      const cJSON *json = tf_json_check_room (element, NULL) ? tf_json_parse (parser, element)
                                                             : NULL;

      if (json == NULL)
        return TF_JSON_BAD;
      add_trace (page, json, element);
    }
  return status == TF_JSON_CLOSED ? TF_JSON_FOUND : status;
}

static void
add_complaints (TfTracePage *page, const cJSON *errors)
{
  tf_json_foreach (complaint, errors)
    {
      g_autofree char *message = tf_quote_server (tf_json_get_text (complaint, "msg"));

      tf_warnings_add (&page->complaints, _ ("Jaeger reports “%s”"), message);
    }
}

static TfJsonStatus
take_member (TfTracePage *page, TfJsonParser *parser, TfText key, TfText *text)
{
  TfJsonStatus status;
  TfText value;

  if (tf_text_equal (key, TF_TEXT ("data")) && tf_json_enter (text, '[') == TF_JSON_FOUND)
    return take_traces (page, parser, text);

  status = tf_json_take_value (text, &value);
  if (status == TF_JSON_FOUND && tf_text_equal (key, TF_TEXT ("errors")))
    add_complaints (page, tf_json_parse (parser, value));
  return status;
}

/* The answer is `{"data":[TRACE…],"errors":[…],…}`. */
bool
tf_trace_page_read_jaeger (TfTracePage *page, GBytes *answer, GError **error)
{
  g_autoptr (TfJsonParser) parser = tf_json_parser_new ();
  TfText text = tf_text_from_bytes (answer);
  TfJsonStatus status = TF_JSON_FOUND;
  bool has_data = false;
  TfText key;

  if (tf_json_enter (&text, '{') != TF_JSON_FOUND)
    return tf_fail_as_foreign_answer (error);

  while (status == TF_JSON_FOUND && (status = tf_json_take_key (&text, &key)) == TF_JSON_FOUND)
    {
      has_data |= tf_text_equal (key, TF_TEXT ("data"));
      status = take_member (page, parser, key, &text);
    }

  if (status == TF_JSON_PARTIAL)
    return fail_as_cut_off (error);
  return (status == TF_JSON_CLOSED && has_data) || tf_fail_as_foreign_answer (error);
}

/* An answer is any number of objects, of which an older server sends one for each trace. */
static bool
check_otlp (TfText text, GError **error)
{
  static const char *const keys[] = { "result", "error", NULL };
  g_autoptr (TfJsonParser) parser = tf_json_parser_new ();

  for (text = tf_json_skip_space (text); text.length > 0; text = tf_json_skip_space (text))
    {
      TfText object = text;
      TfText value;
      size_t key;

      if (tf_json_enter (&object, '{') != TF_JSON_FOUND ||
          tf_json_seek_key (&object, keys, &key) != TF_JSON_FOUND)
        return tf_fail_as_foreign_answer (error);
      if (tf_json_take_value (&text, &value) != TF_JSON_FOUND)
        return fail_as_cut_off (error);
      if (g_str_equal (keys[key], "error"))
        {
          const cJSON *failure = tf_json_get (tf_json_parse (parser, value), "error");
          g_autofree char *message = tf_quote_server (tf_json_get_text (failure, "message"));

          return tf_fail (error, TF_ERROR_INPUT, _ ("Jaeger reports “%s”"), message);
        }
    }
  return true;
}

static bool
convert (TfTracePage *page, const TfFormat *format, TfText text, GError **error)
{
  TfReadSettings settings = { .format = format, .n_threads = 1 };
  g_autoptr (TfReader) reader = NULL;
  g_autoptr (TfRecording) recording = NULL;
  g_auto (TfBuffer) buffer = { 0 };
  g_autoptr (GBytes) converted = NULL;

  if (!tf_json_check_room (text, error))
    return false;

  tf_read_settings_complete (&settings);
  reader = tf_reader_new (format, format->name, &settings);
  format->feed (reader, text, true);
  recording = tf_reader_finish (reader, error);
  if (recording == NULL)
    return false;

  tf_warnings_extend (&page->complaints, &recording->warnings);
  tf_export_jaeger (tf_buffer_open (&buffer), recording);
  converted = tf_buffer_take_bytes (&buffer);
  return tf_trace_page_read_jaeger (page, converted, error);
}

bool
tf_trace_page_read_jaeger_v3 (TfTracePage *page, GBytes *answer, GError **error)
{
  TfText text = tf_text_from_bytes (answer);

  return check_otlp (text, error) && convert (page, &tf_format_otlp, text, error);
}

bool
tf_trace_page_read_document (TfTracePage *page, const TfFormat *format, GBytes *answer,
                             GError **error)
{
  TfText text = tf_json_skip_space (tf_text_from_bytes (answer));
  TfText rest = text;

  if (text.length == 0 || (text.data[0] != '{' && text.data[0] != '['))
    return tf_fail_as_foreign_answer (error);
  if (tf_json_take_value (&rest, &(TfText){ 0 }) != TF_JSON_FOUND)
    return fail_as_cut_off (error);
  return convert (page, format, text, error);
}

void
tf_fetched_trace_clear (TfFetchedTrace *trace)
{
  g_clear_pointer (&trace->id, g_free);
  g_clear_pointer (&trace->json, g_bytes_unref);
}

void
tf_trace_page_clear (TfTracePage *page)
{
  for (size_t i = 0; i < page->traces.length; i++)
    tf_fetched_trace_clear (&page->traces.items[i]);
  tf_vector_clear (&page->traces);
  tf_warnings_clear (&page->complaints);
}
