#include "import/formats/otlp/export.h"

#include "import/formats/otlp/resource.h"

/* Jaeger's API wraps an export in "result", and Tempo's in "trace". Tempo's older one calls the
 * resources "batches". */
enum {
  KEY_RESULT,
  KEY_TRACE,
  N_ENVELOPE_KEYS
};
static const char *const keys[] = { "result",         "trace",   "resourceSpans",
                                    "resource_spans", "batches", NULL };

typedef struct {
  TfReader *reader;
  TfJsonParser *parser;
  const char *start;
  size_t position; /* of that */
  bool is_partial;
} Export;

static bool
is_among (TfText key, const char *const *names, size_t *index)
{
  for (*index = 0; names[*index] != NULL; ++*index)
    if (tf_text_equal (key, tf_text (names[*index])))
      return true;
  return false;
}

static bool
take_resources (const Export *export, TfText *text)
{
  TfJsonStatus status;
  TfText resource;

  while ((status = tf_json_take_element (text, &resource)) == TF_JSON_FOUND)
    if (!tf_otlp_read_resource (export->reader, export->parser, resource,
                                export->position + (size_t) (resource.data - export->start)))
      return false;
  return status == TF_JSON_CLOSED;
}

/* Tempo says beside a trace that it is too large to send whole. Jaeger ends an answer with an error
 * if its store fails halfway. */
static bool
take_other_member (Export *export, TfText key, TfText *text)
{
  TfText value;

  if (tf_json_take_value (text, &value) != TF_JSON_FOUND)
    return false;

  if (tf_text_equal (key, TF_TEXT ("status")))
    export->is_partial = tf_text_equal (value, TF_TEXT ("\"PARTIAL\"")) ||
                         tf_text_equal (value, TF_TEXT ("1"));
  if (tf_text_equal (key, TF_TEXT ("error")))
    {
      g_autofree char *message = tf_text_repair (
          tf_json_get_text (tf_json_parse (export->parser, value), "message"));

      if (message[0] != '\0')
        tf_reader_warn (export->reader, _ ("Jaeger reports “%s”"), message);
    }
  return true;
}

static bool
take_members (Export *export, TfText *text)
{
  size_t depth = 1;

  while (depth > 0)
    {
      TfText key;
      size_t index;
      TfJsonStatus status = tf_json_take_key (text, &key);
      bool is_known = status == TF_JSON_FOUND && is_among (key, keys, &index);

      if (status == TF_JSON_CLOSED)
        depth--;
      else if (is_known && index < N_ENVELOPE_KEYS && tf_json_enter (text, '{') == TF_JSON_FOUND)
        depth++;
      else if (is_known && index >= N_ENVELOPE_KEYS && tf_json_enter (text, '[') == TF_JSON_FOUND)
        {
          if (!take_resources (export, text))
            return false;
        }
      else if (status != TF_JSON_FOUND || !take_other_member (export, key, text))
        return false;
    }
  return true;
}

bool
tf_otlp_take_export (TfReader *reader, TfJsonParser *parser, TfText *text, size_t position)
{
  TfRecording *recording = reader->recording;
  size_t first_span = recording->spans.length;
  Export export = { .reader = reader, .parser = parser, .start = text->data, .position = position };
  TfText rest = *text;

  if (tf_json_enter (&rest, '{') != TF_JSON_FOUND || !take_members (&export, &rest))
    {
      recording->spans.length = first_span;
      return false;
    }

  for (size_t i = first_span; i < recording->spans.length && export.is_partial; i++)
    recording->traces.items[recording->spans.items[i].trace].is_cut = true;
  *text = rest;
  return true;
}

static bool
mentions (TfText text, const char *camel_case, const char *snake_case)
{
  return tf_text_find (text, tf_text (camel_case)) != NULL ||
         tf_text_find (text, tf_text (snake_case)) != NULL;
}

static bool
holds_other_signals (TfText text)
{
  static const char *const signals[] = { "resourceLogs", "resourceMetrics", "resource_logs",
                                         "resource_metrics", NULL };

  return tf_json_seek_member (&text, signals) == TF_JSON_FOUND;
}

TfJsonStatus
tf_otlp_judge_export (TfText head)
{
  TfJsonStatus status = TF_JSON_FOUND;
  TfText rest = head;
  size_t key = KEY_RESULT;

  while (status == TF_JSON_FOUND && key < N_ENVELOPE_KEYS)
    {
      status = tf_json_enter (&rest, '{');
      if (status == TF_JSON_FOUND)
        status = tf_json_seek_key (&rest, keys, &key);
    }
  if (status == TF_JSON_FOUND)
    status = tf_json_enter (&rest, '[');

  if (status == TF_JSON_FOUND && g_str_equal (keys[key], "batches") &&
      !mentions (rest, "\"spanId\"", "\"span_id\""))
    return TF_JSON_BAD;
  if (status == TF_JSON_CLOSED && holds_other_signals (head))
    return mentions (rest, "\"resourceSpans\"", "\"resource_spans\"") ? TF_JSON_FOUND
                                                                      : TF_JSON_PARTIAL;
  return status;
}
