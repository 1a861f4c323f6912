/* The profiles that Go writes as text, with debug=1. A record has its values and addresses, perhaps
 * labels, its frames, leaf first, and a blank line.
 *
 *   goroutine profile: total 21
 *   5 @ 0x4378b6 0x4b513b
 *   # labels: {"tenant":"acme"}
 *   #	0x4b513a	main.waitJob+0x1a	/src/main.go:5
 */

#include "import/shared/line-reader.h"
#include "io/json.h"

#include <math.h>

#define MAX_VALUES 4

typedef enum {
  KIND_UNKNOWN,
  KIND_COUNT,      /* of goroutines, threads or whatever else a profile counts */
  KIND_HEAP,       /* objects: bytes [objects: bytes], in use and then allocated */
  KIND_CONTENTION, /* cycles, and how often something was waited for */
} Kind;

typedef struct {
  TfReader reader;
  TfJsonParser *parser;

  Kind kind;
  uint16_t metrics[MAX_VALUES];
  size_t n_values;
  double bytes_per_sample;
  double cycles_per_second;
  double period;
  int64_t n_expected; /* of the first value, as far as a header has told */
  int64_t n_seen;

  bool is_in_record;
  int64_t values[MAX_VALUES];
  TfIds frames;
  uint32_t labels;
} PprofText;

static uint16_t
add_metric (PprofText *self, TfText name, const TfMetricUnit *unit)
{
  return tf_recording_add_metric (self->reader.recording, name, unit);
}

/* Whatever is not a digit separates them. */
static size_t
read_values (TfText text, int64_t *values)
{
  size_t count = 0;

  while (text.length > 0 && text.data[0] != '@')
    {
      TfText digits = { text.data, tf_text_count_digits (text) };

      if (digits.length > 0 &&
          (count == MAX_VALUES || !tf_text_to_count (digits, &values[count++])))
        return 0;
      text = tf_text_skip (text, MAX (digits.length, 1));
    }
  return text.length > 0 ? count : 0;
}

/* A large allocation is likelier to be sampled than a small one. */
static void
scale_heap_sample (const PprofText *self, int64_t *n_objects, int64_t *n_bytes)
{
  double chance;

  if (*n_objects == 0 || *n_bytes == 0 || self->bytes_per_sample <= 1)
    return;
  chance = -expm1 (-(double) *n_bytes / (double) *n_objects / self->bytes_per_sample);
  *n_objects = tf_weight_from_double (floor ((double) *n_objects / chance));
  *n_bytes = tf_weight_from_double (floor ((double) *n_bytes / chance));
}

static void
finish_record (PprofText *self)
{
  TfRecording *recording = self->reader.recording;
  int64_t *values = self->values;
  TfSample sample;

  if (!self->is_in_record)
    return;

  self->n_seen = tf_add_weights (self->n_seen, values[0]);
  if (self->kind == KIND_HEAP)
    {
      scale_heap_sample (self, &values[0], &values[1]);
      scale_heap_sample (self, &values[2], &values[3]);
    }
  else if (self->kind == KIND_CONTENTION)
    {
      values[0] = tf_weight_from_double (floor (
          (double) values[0] * self->period * TF_NANOSECONDS_PER_SECOND / self->cycles_per_second));
      values[1] = tf_weight_from_double ((double) values[1] * self->period);
    }

  sample = tf_sample_new (tf_tree_add_path (&recording->stacks, &self->frames));
  for (size_t i = 0; i < self->n_values; i++)
    {
      sample.metric = self->metrics[i];
      sample.weight = values[i];
      tf_recording_add_sample (recording, sample, self->labels);
    }
  self->is_in_record = false;
}

/* The number after the slash is twice the rate. */
static bool
start_heap (PprofText *self, TfText header)
{
  int64_t totals[MAX_VALUES] = { 0 };
  TfText before;
  TfText after;
  int64_t doubled;

  if (!tf_text_split (header, TF_TEXT ("@ heap/"), &before, &after) ||
      !tf_text_to_count (tf_text_trim (after), &doubled))
    return tf_reader_fail (
        &self->reader,
        _ ("this is a heap profile of gperftools; convert it with “pprof -proto PROGRAM FILE”"));

  read_values (header, totals);
  self->n_expected = tf_add_weights (self->n_expected, totals[0]);
  self->bytes_per_sample = (double) doubled / 2;
  self->kind = KIND_HEAP;
  self->n_values = 4;
  self->metrics[2] = add_metric (self, TF_TEXT ("alloc_objects"), &tf_unit_count);
  self->metrics[3] = add_metric (self, TF_TEXT ("alloc_space"), &tf_unit_bytes);
  self->metrics[0] = add_metric (self, TF_TEXT ("inuse_objects"), &tf_unit_count);
  self->metrics[1] = add_metric (self, TF_TEXT ("inuse_space"), &tf_unit_bytes);
  self->reader.recording->default_metric = self->metrics[1];
  return true;
}

static void
start_contention (PprofText *self)
{
  self->kind = KIND_CONTENTION;
  self->n_values = 2;
  self->cycles_per_second = TF_NANOSECONDS_PER_SECOND;
  self->period = 1;
  self->metrics[1] = add_metric (self, TF_TEXT ("contentions"), &tf_unit_count);
  self->metrics[0] = add_metric (self, TF_TEXT ("delay"), &tf_unit_nanoseconds);
  self->reader.recording->default_metric = self->metrics[0];
}

static bool
is_count_header (TfText line, TfText *name, int64_t *total)
{
  TfText digits;

  return tf_text_split (line, TF_TEXT (" profile: total "), name, &digits) &&
         tf_text_to_count (tf_text_trim (digits), total);
}

static bool
is_contention_header (TfText line)
{
  return tf_text_equal (line, TF_TEXT ("--- mutex:")) ||
         tf_text_equal (line, TF_TEXT ("--- contention:"));
}

static bool
read_header (PprofText *self, TfText line)
{
  TfText name;
  int64_t number;

  if (tf_text_has_prefix (line, TF_TEXT ("heap profile:")))
    return start_heap (self, line);
  if (is_contention_header (line))
    start_contention (self);
  else if (tf_text_take_prefix (&line, TF_TEXT ("cycles/second=")) &&
           tf_text_to_count (line, &number))
    self->cycles_per_second = (double) MAX (number, 1);
  else if (tf_text_take_prefix (&line, TF_TEXT ("sampling period=")) &&
           tf_text_to_count (line, &number))
    self->period = (double) MAX (number, 1);
  else if (is_count_header (line, &name, &number))
    {
      self->kind = KIND_COUNT;
      self->n_values = 1;
      self->metrics[0] = add_metric (self, name, &tf_unit_count);
      self->n_expected = tf_add_weights (self->n_expected, number);
    }
  else
    return self->kind == KIND_UNKNOWN;
  return true;
}

static bool
read_labels (PprofText *self, TfText text)
{
  TfAttributes *attributes = &self->reader.recording->attributes;
  const cJSON *labels = tf_json_parse (self->parser, text);

  tf_json_foreach (label, labels)
    if (label->string != NULL && label->valuestring != NULL)
      tf_attributes_append (attributes, tf_text (label->string),
                            tf_value_from_text (tf_text (label->valuestring)));
  self->labels = tf_attributes_finish_set (attributes);
  return labels != NULL;
}

static bool
read_comment (PprofText *self, TfText text)
{
  TfFrameFacts facts = { 0 };
  TfText position;

  if (!self->is_in_record)
    return true;
  if (tf_text_take_prefix (&text, TF_TEXT (" labels:")))
    return read_labels (self, text);
  if (!tf_text_has_prefix (tf_text_take_word (&text), TF_TEXT ("0x")))
    return true;

  if (tf_text_split (tf_text_trim (text), TF_TEXT ("+0x"), &facts.name, &position))
    {
      tf_text_take_word (&position);
      tf_frame_facts_read_position (&facts, tf_text_trim (position));
    }
  tf_vector_push (&self->frames, tf_reader_add_frame (&self->reader, facts));
  return true;
}

static bool
read_line (TfReader *reader, TfText line)
{
  PprofText *self = (PprofText *) reader;

  line = tf_text_trim (line);
  if (tf_text_take_prefix (&line, TF_TEXT ("#")))
    return read_comment (self, line);
  finish_record (self);
  if (line.length == 0)
    return true;

  if (!tf_is_digit (line.data[0]) || self->kind == KIND_UNKNOWN)
    return read_header (self, line);

  self->is_in_record = read_values (line, self->values) == self->n_values;
  self->frames.length = 0;
  self->labels = TF_NONE;
  return self->is_in_record;
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  return tf_reader_feed_lines (reader, text, at_end, read_line);
}

static void
finish (TfReader *reader)
{
  PprofText *self = (PprofText *) reader;

  bool is_cut_off = self->is_in_record;

  finish_record (self);
  is_cut_off |= self->n_seen < self->n_expected;
  tf_reader_finish_lines (reader, is_cut_off ? TF_ENDING_MISSING : TF_ENDING_UNMARKED);
  if (self->period > 1)
    tf_reader_warn (
        reader,
        _ ("its weights were multiplied by the sampling period, as pprof does, but newer versions of Go have done so already; fetch it without debug=1"));
}

static void
init (TfReader *reader)
{
  ((PprofText *) reader)->parser = tf_json_parser_new ();
}

static void
clear (TfReader *reader)
{
  PprofText *self = (PprofText *) reader;

  tf_json_parser_free (self->parser);
  tf_ids_clear (&self->frames);
}

static TfRecognition
recognize (TfText head, bool is_all)
{
  TfLines lines = { .rest = head };
  TfText line;
  TfText name;
  int64_t total;

  while (lines.number < TF_MAX_HEAD_LINES && tf_lines_next (&lines, &line))
    if (tf_text_has_prefix (line, TF_TEXT ("heap profile:")) ||
        is_contention_header (tf_text_trim (line)) ||
        (is_count_header (line, &name, &total) && !tf_text_contains (name, ';')))
      return TF_RECOGNITION_YES;
  return TF_RECOGNITION_NO;
}

const TfFormat tf_format_pprof_text = {
  .name = "pprof-text",
  .reader_size = sizeof (PprofText),
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
};
