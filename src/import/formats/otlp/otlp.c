/* OpenTelemetry's JSON: one export, one a line as the collector's file exporter writes them, or an
 * array of them. */

#include "import/formats/otlp/export.h"
#include "import/reader.h"
#include "import/shared/elements.h"
#include "import/shared/traces.h"

/* Only an export starts like this at the start of a line, whether or not the JSON is indented.
 * After a line that is cut short, it is where reading can go on. */
#define NEXT_EXPORT TF_TEXT ("\n{\"res")

typedef struct {
  TfReader reader;
  TfElements *elements;
  bool has_started;
  bool is_array;
  char last_character; /* so far, apart from white space */
} Otlp;

/* The brackets and commas of an array are passed over like white space. */
static TfText
skip_to_export (TfText text)
{
  text = tf_json_skip_gap (text);
  while (text.length > 0 && (text.data[0] == '[' || text.data[0] == ',' || text.data[0] == ']'))
    text = tf_json_skip_gap (tf_text_skip (text, 1));
  return text;
}

static void
read_exports (TfReader *reader, TfJsonParser *parser, TfText text, size_t position)
{
  for (TfText rest = skip_to_export (text); rest.length > 0; rest = skip_to_export (rest))
    {
      size_t start = position + text.length - rest.length;

      if (tf_otlp_take_export (reader, parser, &rest, start))
        continue;
      tf_fault_add (&reader->faults[TF_TRACE_FAULT_ELEMENT], 1, start);
      if (tf_json_take_value (&rest, &(TfText){ 0 }) != TF_JSON_FOUND)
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
  TfText rest = skip_to_export (text);

  if (next != NULL)
    return (size_t) (next + 1 - text.data);
  if (at_end)
    return text.length;
  return tf_json_take_value (&rest, &(TfText){ 0 }) == TF_JSON_FOUND ? text.length - rest.length
                                                                     : 0;
}

static void
watch_array (Otlp *self, TfText text)
{
  text = tf_json_skip_gap (text);
  while (text.length > 0 && g_ascii_isspace (text.data[text.length - 1]))
    text = tf_text_drop (text, 1);
  if (text.length == 0)
    return;

  self->is_array |= !self->has_started && text.data[0] == '[';
  self->has_started = true;
  self->last_character = text.data[text.length - 1];
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  TfText rest = text;
  size_t length;

  watch_array ((Otlp *) reader, text);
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
  const Otlp *self = (Otlp *) reader;
  TfFault exports = reader->faults[TF_TRACE_FAULT_ELEMENT];

  tf_reader_finish_spans (reader);
  if (self->is_array && self->last_character != ']' && exports.count == 0)
    tf_reader_warn (reader, _ ("the file is cut off; read all that is whole, up to byte %zu"),
                    reader->position);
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

static TfRecognition
recognize (TfText head, bool is_all)
{
  tf_json_enter (&head, '[');
  return tf_recognition_from_json (tf_otlp_judge_export (head), is_all);
}

extern const TfFormat tf_format_otlp_binary;

const TfFormat tf_format_otlp = {
  .name = "otlp",
  .reader_size = sizeof (Otlp),
  .is_json = true,
  .has_wall_time = true,
  .other_layout = &tf_format_otlp_binary,
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
  .get_growth = tf_growth_of_log,
  .drain = drain,
};
