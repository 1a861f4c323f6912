/* A call tree that was copied out of Instruments with Deep Copy. Tabs separate its columns, and the
 * spaces before the name in the last one are its depth.
 *
 *   Weight	Self Weight		Symbol Name
 *   4.93 s  100.0%	846.00 ms	 	  main
 */

#include "import/shared/line-reader.h"
#include "import/shared/totals.h"

typedef enum {
  MEASURE_TIME, /* in nanoseconds */
  MEASURE_CYCLES,
  MEASURE_BYTES,
} Measure;

/* The first is for a bare number under the heading “Self (ms)”. */
static const struct {
  const char *name;
  Measure measure;
  double size;
} units[] = {
  { "", MEASURE_TIME, 1e6 },       { "ns", MEASURE_TIME, 1 },
  { "µs", MEASURE_TIME, 1e3 },     { "μs", MEASURE_TIME, 1e3 },
  { "ms", MEASURE_TIME, 1e6 },     { "s", MEASURE_TIME, 1e9 },
  { "min", MEASURE_TIME, 6e10 },   { "h", MEASURE_TIME, 3.6e12 },
  { "c", MEASURE_CYCLES, 1 },      { "cycles", MEASURE_CYCLES, 1 },
  { "Kc", MEASURE_CYCLES, 1e3 },   { "Mc", MEASURE_CYCLES, 1e6 },
  { "Gc", MEASURE_CYCLES, 1e9 },   { "Tc", MEASURE_CYCLES, 1e12 },
  { "Bytes", MEASURE_BYTES, 1 },   { "Byte", MEASURE_BYTES, 1 },
  { "KB", MEASURE_BYTES, 0x1p10 }, { "KiB", MEASURE_BYTES, 0x1p10 },
  { "MB", MEASURE_BYTES, 0x1p20 }, { "MiB", MEASURE_BYTES, 0x1p20 },
  { "GB", MEASURE_BYTES, 0x1p30 }, { "GiB", MEASURE_BYTES, 0x1p30 },
};

typedef struct {
  TfReader reader;
  bool has_heading;
  bool has_own_weights; /* in the second column; otherwise there are only the totals in the first */
  bool has_margin;
  size_t margin; /* the indentation of the first row */
  TfIds stacks;  /* for each depth */
  TfTotals totals;
} DeepCopy;

static uint16_t
add_metric (TfRecording *recording, Measure measure)
{
  if (measure == MEASURE_TIME)
    return tf_recording_add_metric (recording, TF_TEXT (TF_METRIC_TIME), &tf_unit_microseconds);
  if (measure == MEASURE_CYCLES)
    return tf_recording_add_metric (recording, TF_TEXT ("cycles"), &tf_unit_count);
  return tf_recording_add_metric (recording, TF_TEXT ("bytes"), &tf_unit_bytes);
}

/* Instruments writes numbers as the user's language does, with at most two decimals. */
static bool
take_number (TfText *text, double *number)
{
  size_t length = 0;
  size_t n_decimals = 0;
  bool has_mark = false;

  for (*number = 0; length < text->length; length++)
    {
      char c = text->data[length];

      if (c != '.' && c != ',' && !tf_is_digit (c))
        break;
      has_mark |= !tf_is_digit (c);
      n_decimals = tf_is_digit (c) ? n_decimals + 1 : 0;
      if (tf_is_digit (c))
        *number = *number * 10 + (c - '0');
    }
  if (has_mark && n_decimals <= 2)
    *number /= (double) tf_power_of_ten ((unsigned) n_decimals);
  *text = tf_text_skip (*text, length);
  return length > 0;
}

static bool
read_weight (TfRecording *recording, TfText cell, TfSample *sample)
{
  double number;
  TfText unit;

  cell = tf_text_trim (cell);
  sample->weight = 0;
  if (!take_number (&cell, &number))
    return tf_text_equal (cell, TF_TEXT ("-"));
  if (number == 0)
    return true;

  tf_text_take_prefix (&cell, TF_TEXT ("\u00a0"));
  unit = tf_text_take_word (&cell);
  for (size_t i = 0; i < G_N_ELEMENTS (units); i++)
    if (tf_text_equal (unit, tf_text (units[i].name)))
      {
        sample->weight = tf_weight_from_double (number * units[i].size);
        sample->metric = add_metric (recording, units[i].measure);
        sample->decimals = units[i].measure == MEASURE_TIME ? TF_NANOSECOND_DECIMALS : 0;
        return true;
      }
  return false;
}

static bool
add_node (DeepCopy *self, size_t depth, uint32_t frame, TfSample sample)
{
  TfRecording *recording = self->reader.recording;

  if (!self->has_own_weights)
    return tf_totals_add (&self->totals, recording, depth, frame, sample);
  if (depth > self->stacks.length)
    return false;

  sample.stack = tf_tree_add_child (&recording->stacks,
                                    depth > 0 ? self->stacks.items[depth - 1] : TF_ROOT, frame);
  self->stacks.length = depth;
  tf_vector_push (&self->stacks, sample.stack);
  tf_recording_add_sample (recording, sample, TF_NONE);
  return true;
}

/* The total is rounded more coarsely than the own weight, which is why that is taken if it is
 * there. */
static bool
read_row (DeepCopy *self, TfText line)
{
  TfText indented = tf_text_after_last (line, '\t');
  TfText name = tf_text_trim_start (indented);
  size_t indent = indented.length - name.length;
  TfSample sample = tf_sample_new (TF_ROOT);
  TfText cell;
  TfText rest;

  if (!tf_text_split (line, TF_TEXT ("\t"), &cell, &rest) ||
      (self->has_own_weights && !tf_text_split (rest, TF_TEXT ("\t"), &cell, &rest)) ||
      !read_weight (self->reader.recording, cell, &sample))
    return false;

  if (!self->has_margin)
    self->margin = indent;
  self->has_margin = true;
  return indent >= self->margin &&
         add_node (self, indent - self->margin,
                   tf_reader_add_frame (&self->reader,
                                        (TfFrameFacts){ .name = tf_text_trim (name) }),
                   sample);
}

static bool
is_heading (TfText line)
{
  return (tf_text_has_prefix (line, TF_TEXT ("Weight\t")) ||
          tf_text_has_prefix (line, TF_TEXT ("Running Time\t")) ||
          tf_text_has_prefix (line, TF_TEXT ("Bytes Used\t"))) &&
         tf_text_has_prefix (tf_text_after_last (tf_text_trim (line), '\t'),
                             TF_TEXT ("Symbol Name"));
}

static bool
read_line (TfReader *reader, TfText line)
{
  DeepCopy *self = (DeepCopy *) reader;
  TfText first;
  TfText others;

  if (!is_heading (line))
    return !self->has_heading || tf_text_trim (line).length == 0 || read_row (self, line);

  self->has_heading = true;
  self->has_margin = false;
  self->has_own_weights = tf_text_split (line, TF_TEXT ("\t"), &first, &others) &&
                          tf_text_has_prefix (others, TF_TEXT ("Self"));
  if (!self->has_own_weights)
    tf_recording_set_fact (
        reader->recording, TF_FACT_ESTIMATE,
        tf_text (_ ("the copy has only rounded totals, so the self weights are estimates")));
  return true;
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  return tf_reader_feed_lines (reader, text, at_end, read_line);
}

/* Instruments itself leaves the last line without a line break. */
static void
finish (TfReader *reader)
{
  tf_totals_finish (&((DeepCopy *) reader)->totals, reader->recording);
  tf_reader_finish_lines (reader, TF_ENDING_FOUND);
}

static void
clear (TfReader *reader)
{
  DeepCopy *self = (DeepCopy *) reader;

  tf_ids_clear (&self->stacks);
  tf_totals_clear (&self->totals);
}

static TfRecognition
recognize (TfText head, bool is_all)
{
  TfLines lines = { .rest = head };
  TfText line;

  while (lines.number < TF_MAX_HEAD_LINES && tf_lines_next (&lines, &line))
    if (is_heading (line))
      return TF_RECOGNITION_YES;
  return TF_RECOGNITION_NO;
}

const TfFormat tf_format_instruments_copy = {
  .name = "instruments",
  .reader_size = sizeof (DeepCopy),
  .recognize = recognize,
  .feed = feed,
  .finish = finish,
  .clear = clear,
};
