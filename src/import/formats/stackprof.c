/* The JSON of Ruby's StackProf. "frames" names each id, and "raw" is a flat run of numbers: a
 * length, that many ids from the root, and how many samples in a row had that stack. "raw_lines"
 * has the same shape, and "raw_timestamp_deltas" the microseconds before each sample. */

#include "import/shared/elements.h"
#include "import/shared/outline.h"
#include "import/shared/stacks.h"
#include "import/shared/words.h"

#define MAJOR_VERSION 1

enum {
  SECTION_FILE = 1,
  SECTION_VERSION,
  SECTION_FRAMES,
  SECTION_FRAME,
  SECTION_RAW,
  SECTION_RAW_NUMBER,
  SECTION_LINES,
  SECTION_LINE,
  SECTION_DELTAS,
  SECTION_DELTA,
};

enum {
  FAULT_ENTRY,
};

static const TfOutlineRule rules[] = {
  { SECTION_RAW, NULL, 0, SECTION_RAW_NUMBER },
  { SECTION_LINES, NULL, 0, SECTION_LINE },
  { SECTION_DELTAS, NULL, 0, SECTION_DELTA },
  { SECTION_FRAMES, NULL, 0, SECTION_FRAME },
  { TF_SECTION_OUTSIDE, NULL, '{', SECTION_FILE },
  { SECTION_FILE, "version", 0, SECTION_VERSION },
  { SECTION_FILE, "frames", '{', SECTION_FRAMES },
  { SECTION_FILE, "raw", '[', SECTION_RAW },
  { SECTION_FILE, "raw_lines", '[', SECTION_LINES },
  { SECTION_FILE, "raw_timestamp_deltas", '[', SECTION_DELTAS },
  { 0 },
};

typedef TF_VECTOR (int64_t) Numbers;

typedef struct {
  TfKeys ids;
  TfIds functions; /* for each of those */
  Numbers raw;
  Numbers lines;
  Numbers deltas;
} Document;

typedef struct {
  TfReader reader;
  TfOutline outline;
  TfJsonParser *parser;
  Document document;
} Stackprof;

static bool
read_frame (Stackprof *self, TfOutlineItem item)
{
  const cJSON *json = tf_json_parse (self->parser, item.value);
  TfFrameFacts facts = { .name = tf_json_get_text (json, "name"),
                         .file = tf_json_get_text (json, "file") };
  int64_t id;

  if (json == NULL || !tf_text_to_count (item.key, &id))
    return false;
  if (tf_text_equal (facts.file, TF_TEXT ("<cfunc>")))
    facts.file = TF_TEXT ("");
  facts.module = facts.file;
  if (tf_keys_add (&self->document.ids, (uint64_t) id) == self->document.functions.length)
    tf_vector_push (&self->document.functions, tf_reader_add_frame (&self->reader, facts));
  return true;
}

/* A bad number keeps its place. A clock that was set back gives a negative one. */
static bool
read_number (Numbers *numbers, TfText text)
{
  int64_t number = 0;
  bool is_valid = tf_text_to_count (text, &number) || tf_text_has_prefix (text, TF_TEXT ("-"));

  tf_vector_push (numbers, number);
  return is_valid;
}

static void
visit (TfReader *reader, TfOutlineItem item)
{
  Stackprof *self = (Stackprof *) reader;
  Document *document = &self->document;
  double version;
  bool is_valid;

  if (item.section == SECTION_RAW_NUMBER)
    is_valid = read_number (&document->raw, item.value);
  else if (item.section == SECTION_LINE)
    is_valid = read_number (&document->lines, item.value);
  else if (item.section == SECTION_DELTA)
    is_valid = read_number (&document->deltas, item.value);
  else if (item.section == SECTION_FRAME)
    is_valid = read_frame (self, item);
  else
    is_valid = tf_json_read_number (item.value, &version) &&
               tf_reader_check_version (reader, "StackProf", tf_weight_from_double (version - 0.5),
                                        MAJOR_VERSION, MAJOR_VERSION);
  if (!is_valid)
    tf_fault_add (&reader->faults[FAULT_ENTRY], 1, item.position);
}

static uint32_t
add_stack (Stackprof *self, size_t first, size_t end)
{
  const Document *document = &self->document;
  TfRecording *recording = self->reader.recording;
  uint32_t stack = TF_ROOT;

  for (size_t i = first; i < end; i++)
    {
      uint32_t index = tf_keys_find (&document->ids, (uint64_t) document->raw.items[i]);
      uint32_t frame = index != TF_NONE ? document->functions.items[index]
                                        : tf_reader_add_frame (&self->reader, (TfFrameFacts){ 0 });

      if (document->lines.length == document->raw.length &&
          tf_functions_get (&recording->functions, frame)->file != NULL)
        frame = tf_recording_add_frame (recording, frame,
                                        (uint32_t) MIN (document->lines.items[i], INT32_MAX));
      stack = tf_tree_add_child (&recording->stacks, stack, frame);
    }
  return stack;
}

/* The index of the count of the stack whose length is at @start, or 0 if that is not whole. */
static size_t
find_count (const Numbers *raw, size_t start)
{
  if (start + 1 >= raw->length || (uint64_t) raw->items[start] >= raw->length - start - 1)
    return 0;
  return start + 1 + (size_t) raw->items[start];
}

static bool
has_a_time_for_each_sample (const Document *document)
{
  int64_t n_samples = 0;

  for (size_t start = 0, end; (end = find_count (&document->raw, start)) != 0; start = end + 1)
    n_samples = tf_add_weights (n_samples, document->raw.items[end]);
  return (uint64_t) n_samples == document->deltas.length;
}

static void
add_samples (Stackprof *self)
{
  const Document *document = &self->document;
  TfRecording *recording = self->reader.recording;
  bool has_times = has_a_time_for_each_sample (document);
  size_t n_timed = 0;
  int64_t microseconds = 0;
  size_t start = 0;

  for (size_t end; (end = find_count (&document->raw, start)) != 0; start = end + 1)
    {
      TfSample sample = tf_sample_new (add_stack (self, start + 1, end));

      if (!has_times)
        tf_recording_add_weight (recording, sample.stack, 0, document->raw.items[end]);
      for (int64_t i = 0; has_times && i < document->raw.items[end]; i++)
        {
          microseconds = MIN (tf_add_weights (microseconds, document->deltas.items[n_timed]),
                              TF_MAX_TIME / TF_NANOSECONDS_PER_MICROSECOND);
          n_timed++;
          sample.time = microseconds * TF_NANOSECONDS_PER_MICROSECOND;
          tf_recording_add_sample (recording, sample, TF_NONE);
        }
    }
  if (start < document->raw.length && !self->outline.is_cut_off)
    tf_fault_add (&self->reader.faults[FAULT_ENTRY], 1, self->reader.position);
}

static void
clear_document (Document *document)
{
  tf_keys_clear (&document->ids);
  tf_ids_clear (&document->functions);
  tf_vector_clear (&document->raw);
  tf_vector_clear (&document->lines);
  tf_vector_clear (&document->deltas);
}

static void
leave (TfReader *reader, int section)
{
  Stackprof *self = (Stackprof *) reader;

  if (section != SECTION_FILE)
    return;
  if (self->document.raw.length == 0 && self->document.functions.length > 0 &&
      !self->outline.is_cut_off)
    tf_reader_fail (reader,
                    _ ("this profile of StackProf has no stacks; record it with “raw: true”"));
  add_samples (self);
  clear_document (&self->document);
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  return tf_outline_feed (&((Stackprof *) reader)->outline, reader, text, at_end);
}

static void
finish (TfReader *reader)
{
  tf_outline_finish (&((Stackprof *) reader)->outline, reader, false);
  tf_outline_warn_of_skipped (reader, reader->faults[FAULT_ENTRY]);
}

static void
init (TfReader *reader)
{
  Stackprof *self = (Stackprof *) reader;

  self->outline = (TfOutline){ .rules = rules, .visit = visit, .leave = leave };
  self->parser = tf_json_parser_new ();
  tf_recording_add_metric (reader->recording, TF_TEXT (TF_METRIC_SAMPLES), &tf_unit_count);
}

static void
clear (TfReader *reader)
{
  Stackprof *self = (Stackprof *) reader;

  tf_outline_clear (&self->outline);
  tf_json_parser_free (self->parser);
  clear_document (&self->document);
}

static TfRecognition
recognize (TfText head, bool is_all)
{
  TfText copy = head;
  TfJsonStatus status = tf_json_seek_member (&copy, (const char *const[]){ "mode", NULL });

  if (status == TF_JSON_FOUND)
    status = tf_json_seek_member (&head, (const char *const[]){ "frames", NULL });
  if (status == TF_JSON_FOUND)
    status = tf_json_enter (&head, '{');
  return tf_recognition_from_json (status, is_all);
}

const TfFormat tf_format_stackprof = {
  .name = "stackprof",
  .reader_size = sizeof (Stackprof),
  .is_json = true,
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
};
