/* The flame graph of async-profiler, a web page whose script has a call for each box, on a line of
 * its own and not indented. The script is read and never run.
 *
 *   f(1,0,285,3,'java')         version 2: level, left, width, type, name
 *   f(20,3,23,6)                from version 3: key, level, distance from the last left, width
 *   u(211,125)  n(3,199)        key and width, one level up or next on this level
 */

#include "import/formats/flamegraph/boxes.h"
#include "import/shared/line-reader.h"

#define MAX_ARGUMENTS 4
#define MAX_NUMBER INT64_C (1000000000000000000)

/* The low bits of a key are the type of the frame, and the others its place among the names. */
#define TYPE_BITS 3
#define TYPE_INLINED 2

typedef struct {
  TfReader reader;
  TfDrawnBoxes boxes;
  TfDrawnBox last;
  char *unit;

  bool is_in_names;
  GString *name; /* the last one */
  TfIds functions;
  bool is_difference;
  bool has_ended;
} Html;

/* Appends the text in the quotes that @text starts with. */
static bool
append_quoted (GString *string, TfText text)
{
  if (!tf_text_take_prefix (&text, TF_TEXT ("'")))
    return false;
  for (size_t i = 0; i < text.length; i++)
    {
      if (text.data[i] == '\'')
        return true;
      i += text.data[i] == '\\' && i + 1 < text.length;
      g_string_append_c (string, text.data[i]);
    }
  return false;
}

static uint32_t
add_function (Html *self)
{
  return tf_reader_add_frame (&self->reader,
                              (TfFrameFacts){ .name = { self->name->str, self->name->len } });
}

/* The first character of each name but the first tells how much of the one before it starts with.
 */
static bool
read_name (Html *self, TfText line)
{
  size_t old_length = self->name->len;
  bool is_whole = append_quoted (self->name, line);
  size_t n_shared;

  if (self->functions.length > 0 && self->name->len > old_length)
    {
      n_shared = (size_t) MAX ((uint8_t) self->name->str[old_length] - ' ', 0);
      n_shared = MIN (n_shared, old_length);
      g_string_erase (self->name, (gssize) n_shared, (gssize) (old_length + 1 - n_shared));
    }
  tf_vector_push (&self->functions, add_function (self));
  return is_whole;
}

/* Those that are missing stay 0. Leaves @text at whatever is no such number. */
static size_t
take_numbers (TfText *text, int64_t *numbers)
{
  size_t count = 0;

  while (count < MAX_ARGUMENTS)
    {
      TfText digits = { text->data, tf_text_count_digits (*text) };

      if (!tf_text_to_count (digits, &numbers[count]) || numbers[count] > MAX_NUMBER)
        break;
      count++;
      *text = tf_text_skip (*text, digits.length);
      if (!tf_text_take_prefix (text, TF_TEXT (",")))
        break;
    }
  return count;
}

static void
add_box (Html *self, uint32_t function, int64_t type, int64_t width)
{
  if (width > 0)
    {
      self->last.width = (double) width;
      self->last.total.digits = width;
    }
  self->last.frame = function;
  self->reader.recording->functions.list.items[function].is_inlined |= type == TYPE_INLINED;
  tf_vector_push (&self->boxes, self->last);
}

static bool
read_call (Html *self, char call, TfText arguments)
{
  int64_t numbers[MAX_ARGUMENTS] = { 0 };
  size_t count = take_numbers (&arguments, numbers);
  uint64_t name = (uint64_t) numbers[0] >> TYPE_BITS;

  if (self->functions.length == 0)
    {
      if (count < MAX_ARGUMENTS || !append_quoted (g_string_truncate (self->name, 0), arguments))
        return false;
      self->last.row = (double) numbers[0];
      self->last.left = (double) numbers[1];
      add_box (self, add_function (self), numbers[3], numbers[2]);
      return true;
    }

  if (count == 0 || name >= self->functions.length || !tf_text_contains (arguments, ')'))
    return false;
  self->last.row = call == 'f' ? (double) numbers[1] : self->last.row + (call == 'u');
  if (call != 'u')
    self->last.left += call == 'f' ? (double) numbers[2] : self->last.width;
  add_box (self, self->functions.items[name], numbers[0] & ((1 << TYPE_BITS) - 1),
           numbers[call == 'f' ? 3 : 1]);
  return true;
}

static void
read_unit (Html *self, TfText line)
{
  const char *quote = memchr (line.data, '\'', line.length);
  g_autoptr (GString) unit = g_string_new (NULL);

  if (quote != NULL && append_quoted (unit, tf_text_between (quote, tf_text_end (line))) &&
      unit->len > 0)
    tf_replace_string (&self->unit, unit->str);
}

static bool
read_line (TfReader *reader, TfText line)
{
  Html *self = (Html *) reader;

  if (self->has_ended || line.length == 0)
    return true;
  self->is_in_names &= line.data[0] != ']';
  if (self->is_in_names)
    return read_name (self, line);
  if (line.length > 2 && line.data[1] == '(' && tf_text_contains (TF_TEXT ("fun"), line.data[0]))
    return read_call (self, line.data[0], tf_text_skip (line, 2));

  self->is_in_names = tf_text_has_prefix (line, TF_TEXT ("const cpool = ["));
  self->is_difference |= tf_text_has_prefix (line, TF_TEXT ("d="));
  self->has_ended = self->boxes.length > 0 && tf_text_find (line, TF_TEXT ("</script>")) != NULL;
  if (tf_text_has_prefix (tf_text_trim (line), TF_TEXT ("const units =")))
    read_unit (self, line);
  return true;
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  return tf_reader_feed_lines (reader, text, at_end, read_line);
}

static void
finish (TfReader *reader)
{
  Html *self = (Html *) reader;
  TfText unit = tf_text (self->unit != NULL ? self->unit : TF_METRIC_SAMPLES);

  tf_reader_add_drawn_boxes (reader, &self->boxes,
                             tf_recording_add_metric (reader->recording, unit,
                                                      tf_metric_unit_find (unit)),
                             0);
  tf_reader_finish_lines (reader, self->has_ended ? TF_ENDING_FOUND : TF_ENDING_MISSING);
  if (self->is_difference)
    tf_reader_warn (
        reader,
        _ ("the picture shows a comparison, and only the side that gives its boxes their widths was read"));
}

static void
init (TfReader *reader)
{
  ((Html *) reader)->name = g_string_new (NULL);
}

static void
clear (TfReader *reader)
{
  Html *self = (Html *) reader;

  tf_vector_clear (&self->boxes);
  tf_ids_clear (&self->functions);
  g_string_free (self->name, TRUE);
  g_free (self->unit);
}

static TfRecognition
recognize (TfText head, bool is_all)
{
  return tf_recognition_from_bool (tf_head_find_line (head, TF_TEXT ("<!DOCTYPE html"), NULL) &&
                                   tf_text_find (head, TF_TEXT ("<canvas")) != NULL &&
                                   (tf_text_find (head, TF_TEXT ("\nconst cpool = [")) != NULL ||
                                    tf_text_find (head, TF_TEXT ("\nf(0,0,")) != NULL));
}

const TfFormat tf_format_flamegraph_html = {
  .name = "flamegraph-html",
  .reader_size = sizeof (Html),
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
};
