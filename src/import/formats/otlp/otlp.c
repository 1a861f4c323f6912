/* OpenTelemetry's JSON: one export, or one a line as the collector's file exporter writes them. */

#include "import/formats/otlp/resource.h"
#include "import/reader.h"
#include "import/shared/elements.h"
#include "import/shared/traces.h"

/* Only an export starts like this at the start of a line, whether or not the JSON is indented.
 * After a line that is cut short, it is where reading can go on. */
#define NEXT_EXPORT TF_TEXT ("\n{\"res")

typedef struct {
  TfReader reader;
  TfElements *elements;
} Otlp;

/* Jaeger's own API wraps an export in "result", and Tempo calls the resources "batches". */
enum {
  KEY_RESULT,
  KEY_RESOURCE_SPANS,
  KEY_BATCHES
};
static const char *const keys[] = { "result", "resourceSpans", "batches", NULL };

/* Leaves @text at the first resource. TF_JSON_CLOSED means an export of logs or metrics. */
static TfJsonStatus
enter_resources (TfText *text, size_t *key)
{
  TfJsonStatus status = TF_JSON_FOUND;

  *key = KEY_RESULT;
  while (status == TF_JSON_FOUND && *key == KEY_RESULT)
    {
      status = tf_json_enter (text, '{');
      if (status == TF_JSON_FOUND)
        status = tf_json_seek_key (text, keys, key);
    }
  return status == TF_JSON_FOUND ? tf_json_enter (text, '[') : status;
}

static bool
read_export (TfReader *reader, TfJsonParser *parser, TfText export, size_t position)
{
  TfText rest = export;
  TfText resource;
  size_t key;
  TfJsonStatus status = enter_resources (&rest, &key);

  while (status == TF_JSON_FOUND &&
         (status = tf_json_take_element (&rest, &resource)) == TF_JSON_FOUND)
    if (!tf_otlp_read_resource (reader, parser, resource,
                                position + (size_t) (resource.data - export.data)))
      return false;
  return status == TF_JSON_CLOSED;
}

/* An export that is not whole yields nothing: a trace with some of its spans would mislead. */
static void
read_exports (TfReader *reader, TfJsonParser *parser, TfText text, size_t position)
{
  for (TfText rest = tf_json_skip_gap (text); rest.length > 0; rest = tf_json_skip_gap (rest))
    {
      size_t start = position + text.length - rest.length;
      size_t n_spans = reader->recording->spans.length;
      TfText export;
      bool is_whole = tf_json_take_value (&rest, &export) == TF_JSON_FOUND;

      if (!is_whole || !read_export (reader, parser, export, start))
        {
          reader->recording->spans.length = n_spans;
          tf_fault_add (&reader->faults[TF_TRACE_FAULT_ELEMENT], 1, start);
        }
      if (!is_whole)
        break;
    }
}

/* Lines are long, and looking for one character is many times as fast as looking for several. */
static const char *
find_next_export (TfText text)
{
  const char *line_break;

  while (text.length > 0 && (line_break = memchr (text.data, '\n', text.length)) != NULL)
    {
      text = tf_text_between (line_break, tf_text_end (text));
      if (tf_text_has_prefix (text, NEXT_EXPORT))
        return line_break;
      text = tf_text_skip (text, 1);
    }
  return NULL;
}

/* The length of the exports at the start of @text that are certainly complete, or 0. */
static size_t
measure_exports (TfText text, bool at_end)
{
  const char *next = find_next_export (text);
  TfText rest = tf_json_skip_gap (text);

  if (next != NULL)
    return (size_t) (next + 1 - text.data);
  if (at_end)
    return text.length;
  return tf_json_take_value (&rest, &(TfText){ 0 }) == TF_JSON_FOUND ? text.length - rest.length
                                                                     : 0;
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  TfText rest = text;
  size_t length;

  while ((length = measure_exports (rest, at_end)) > 0)
    {
      tf_elements_add (((Otlp *) reader)->elements, (TfText){ rest.data, length },
                       reader->position);
      reader->position += length;
      rest = tf_text_skip (rest, length);
    }
  return text.length - rest.length;
}

static void
drain (TfReader *reader)
{
  tf_elements_flush (((Otlp *) reader)->elements);
}

static void
finish (TfReader *reader)
{
  TfFault exports = reader->faults[TF_TRACE_FAULT_ELEMENT];

  tf_reader_finish_spans (reader);
  if (exports.count > 0)
    tf_reader_warn (
        reader,
        tf_ngettext ("skipped %zu line that is cut off or not valid JSON, at byte %zu",
                     "skipped %zu lines that are cut off or not valid JSON, from byte %zu",
                     exports.count),
        exports.count, exports.first_position);
}

static void
init (TfReader *reader)
{
  ((Otlp *) reader)->elements = tf_elements_new (reader, read_exports);
}

static void
clear (TfReader *reader)
{
  tf_elements_free (((Otlp *) reader)->elements);
}

static bool
holds_other_signals (TfText text)
{
  size_t key;

  return tf_json_enter (&text, '{') == TF_JSON_FOUND &&
         tf_json_seek_key (&text, (const char *const[]){ "resourceLogs", "resourceMetrics", NULL },
                           &key) == TF_JSON_FOUND;
}

static TfRecognition
recognize (TfText head, bool is_all)
{
  TfText rest = head;
  size_t key;
  TfJsonStatus status = enter_resources (&rest, &key);

  if (status == TF_JSON_FOUND && key == KEY_BATCHES &&
      tf_text_find (rest, TF_TEXT ("\"spanId\"")) == NULL)
    return TF_RECOGNITION_NO;
  if (status == TF_JSON_CLOSED && holds_other_signals (head))
    status = tf_text_find (rest, TF_TEXT ("\"resourceSpans\"")) != NULL ? TF_JSON_FOUND
                                                                        : TF_JSON_PARTIAL;
  return tf_recognition_from_json (status, is_all);
}

const TfFormat tf_format_otlp = {
  .name = "otlp",
  .reader_size = sizeof (Otlp),
  .is_json = true,
  .has_wall_time = true,
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
  .get_growth = tf_growth_of_log,
  .drain = drain,
};
