/* honest-profiler's binary log: tagged, big-endian records, with no header and no end mark. */

#include "import/reader.h"

#define BYTES_TO_JUDGE 4096
#define MAX_STRING_LENGTH 65535
#define MAX_FIELDS 7

enum {
  FAULT_STRAY_FRAME,
  FAULT_SHORT_TRACE,
  FAULT_CUT_OFF,
  FAULT_BAD_RECORD,
};

typedef enum {
  TAG_UNWRITTEN = 0,
  TAG_TRACE = 1,
  TAG_FRAME = 2,
  TAG_METHOD = 3,
  TAG_THREAD = 4,
  TAG_TIMED_TRACE = 11,
  TAG_FRAME_WITH_LINE = 21,
  TAG_METHOD_WITH_SIGNATURE = 31,
} Tag;

/* The fields of each record: i and l are integers of 32 and 64 bits, s is a string. */
static const char *const layouts[UINT8_MAX + 1] = {
  [TAG_TRACE] = "il",                      /* count, thread */
  [TAG_TIMED_TRACE] = "illl",              /* count, thread, seconds, nanoseconds */
  [TAG_FRAME] = "il",                      /* bytecode index, method */
  [TAG_FRAME_WITH_LINE] = "iil",           /* bytecode index, line, method */
  [TAG_METHOD] = "lsss",                   /* id, file, class, name */
  [TAG_METHOD_WITH_SIGNATURE] = "lssssss", /* id, file, class, generic class, name, signatures */
  [TAG_THREAD] = "ls",                     /* thread, name */
};

/* Why the JVM could not walk a stack, by the negated frame count. */
static const char *const failures[] = {
  "no Java frame",         "no class load",  "GC active",         "unknown not Java",
  "not walkable not Java", "unknown Java",   "not walkable Java", "unknown state",
  "thread exit",           "deoptimization", "safepoint",
};

typedef enum {
  RECORD_WHOLE,
  RECORD_PARTIAL,
  RECORD_UNWRITTEN,
  RECORD_BAD,
} RecordState;

typedef struct {
  Tag tag;
  int64_t numbers[MAX_FIELDS];
  TfText strings[MAX_FIELDS];
} Record;

/* Methods and threads are named after their first use, if ever, so they go by id until the end. */
typedef struct {
  TfReader reader;
  bool has_stopped;

  TfKeys methods;
  TfIds function_of_method; /* TF_NONE until it is defined */
  TfKeys threads;
  GHashTable *thread_names; /* by index in @threads */
  TfKeys locations; /* pairs of method and line; a failed sample's are TF_NONE and its code */
  TfTree stacks;    /* keyed on locations */

  TfSample trace;
  TfIds frames;
  size_t n_missing_frames;
  size_t trace_position;
} Hpl;

static bool
take_integer (TfText *text, size_t size, int64_t *value)
{
  uint64_t bits = 0;

  if (text->length < size)
    return false;
  for (size_t i = 0; i < size; i++)
    bits = bits << 8 | (uint8_t) text->data[i];
  *value = size == sizeof (int32_t) ? (int32_t) bits : (int64_t) bits;
  *text = tf_text_skip (*text, size);
  return true;
}

static bool
is_plausible (const Record *record)
{
  if (record->tag != TAG_TRACE && record->tag != TAG_TIMED_TRACE)
    return true;
  if (record->tag == TAG_TIMED_TRACE &&
      ((uint64_t) record->numbers[2] >= INT64_MAX / TF_NANOSECONDS_PER_SECOND ||
       (uint64_t) record->numbers[3] >= TF_NANOSECONDS_PER_SECOND))
    return false;
  return record->numbers[0] >= INT8_MIN;
}

/* Advances @text only past a whole record. */
static RecordState
take_record (TfText *text, Record *record)
{
  const char *layout;
  TfText rest;

  if (text->length == 0 || text->data[0] == TAG_UNWRITTEN)
    return RECORD_UNWRITTEN;
  *record = (Record){ .tag = (Tag) (uint8_t) text->data[0] };
  layout = layouts[record->tag];
  if (layout == NULL)
    return RECORD_BAD;

  rest = tf_text_skip (*text, 1);
  for (size_t i = 0; layout[i] != '\0'; i++)
    {
      int64_t *number = &record->numbers[i];

      if (!take_integer (&rest, layout[i] == 'l' ? sizeof (int64_t) : sizeof (int32_t), number))
        return RECORD_PARTIAL;
      if (layout[i] != 's')
        continue;
      if (*number < 0 || *number > MAX_STRING_LENGTH)
        return RECORD_BAD;
      if ((size_t) *number > rest.length)
        return RECORD_PARTIAL;
      record->strings[i] = (TfText){ rest.data, (size_t) *number };
      rest = tf_text_skip (rest, (size_t) *number);
    }

  if (!is_plausible (record))
    return RECORD_BAD;
  *text = rest;
  return RECORD_WHOLE;
}

/* Java's modified UTF-8 writes a character above U+FFFF as two surrogates, and NUL as two bytes. */
static void
append_java_string (GString *string, TfText text)
{
  while (text.length > 0)
    {
      const uint8_t *b = (const uint8_t *) text.data;
      size_t length = 1;

      if (text.length >= 6 && b[0] == 0xed && b[1] >> 4 == 0xa && b[3] == 0xed && b[4] >> 4 == 0xb)
        {
          g_string_append_unichar (string, 0x10000U + ((b[1] & 0xfU) << 16 | (b[2] & 0x3fU) << 10 |
                                                       (b[4] & 0xfU) << 6 | (b[5] & 0x3fU)));
          length = 6;
        }
      else if (tf_text_has_prefix (text, TF_TEXT ("\xc0\x80")))
        {
          g_string_append_c (string, ' ');
          length = 2;
        }
      else
        g_string_append_c (string, text.data[0] != '\0' ? text.data[0] : ' ');
      text = tf_text_skip (text, length);
    }
}

static uint32_t
add_method (Hpl *self, int64_t id)
{
  uint32_t method = tf_keys_add (&self->methods, (uint64_t) id);

  if (method == self->function_of_method.length)
    tf_vector_push (&self->function_of_method, TF_NONE);
  return method;
}

static void
define_method (Hpl *self, int64_t id, TfText file, TfText class, TfText name)
{
  TfFunctions *functions = &self->reader.recording->functions;
  g_autoptr (GString) text = g_string_new (NULL);
  uint32_t method = add_method (self, id);
  uint32_t function;

  class = tf_text_skip (class, tf_text_has_prefix (class, TF_TEXT ("L")));
  class = tf_text_drop (class, tf_text_has_suffix (class, TF_TEXT (";")));
  append_java_string (text, class);
  g_strdelimit (text->str, "/", '.');
  append_java_string (g_string_append_c (text, '.'), name);
  function = tf_functions_add (functions, tf_text (text->str), TF_TEXT (""));

  append_java_string (g_string_truncate (text, 0), file);
  tf_functions_set_file (functions, function, tf_text (text->str));
  self->function_of_method.items[method] = function;
}

static void
name_thread (Hpl *self, int64_t id, TfText name)
{
  GString *text;

  if (name.length == 0)
    return;
  text = g_string_new (NULL);
  append_java_string (text, name);
  g_hash_table_insert (self->thread_names,
                       GUINT_TO_POINTER (tf_keys_add (&self->threads, (uint64_t) id)),
                       g_string_free (text, FALSE));
}

static void
add_location (Hpl *self, uint32_t method, uint32_t line)
{
  uint32_t location = tf_keys_add (&self->locations, tf_key_from_pair (method, line));

  tf_vector_push (&self->frames, location);
  if (--self->n_missing_frames > 0)
    return;

  while (self->frames.length > 0)
    self->trace.stack = tf_tree_add_child (&self->stacks, self->trace.stack,
                                           tf_vector_pop (&self->frames));
  tf_vector_push (&self->reader.recording->samples, self->trace);
}

static void
add_frame (Hpl *self, int64_t method, int64_t line)
{
  if (self->n_missing_frames > 0)
    add_location (self, add_method (self, method), (uint32_t) MAX (line, 0));
  else
    tf_fault_add (&self->reader.faults[FAULT_STRAY_FRAME], 1, self->reader.position);
}

static void
start_trace (Hpl *self, int64_t count, int64_t thread, int64_t time)
{
  if (self->n_missing_frames > 0)
    tf_fault_add (&self->reader.faults[FAULT_SHORT_TRACE], 1, self->trace_position);

  self->trace = (TfSample){
    .time = time,
    .weight = 1,
    .stack = TF_ROOT,
    .thread = tf_keys_add (&self->threads, (uint64_t) thread),
  };
  self->trace_position = self->reader.position;
  self->frames.length = 0;
  self->n_missing_frames = (size_t) MAX (count, 1);
  if (count <= 0)
    add_location (self, TF_NONE, (uint32_t) -count);
}

static void
apply_record (Hpl *self, const Record *record)
{
  const int64_t *numbers = record->numbers;
  const TfText *strings = record->strings;

  switch (record->tag)
    {
    case TAG_TRACE:
      start_trace (self, numbers[0], numbers[1], TF_NO_TIME);
      break;
    case TAG_TIMED_TRACE:
      start_trace (self, numbers[0], numbers[1],
                   numbers[2] * TF_NANOSECONDS_PER_SECOND + numbers[3]);
      break;
    case TAG_FRAME:
      add_frame (self, numbers[1], 0);
      break;
    case TAG_FRAME_WITH_LINE:
      add_frame (self, numbers[2], numbers[1]);
      break;
    case TAG_METHOD:
      define_method (self, numbers[0], strings[1], strings[2], strings[3]);
      break;
    case TAG_METHOD_WITH_SIGNATURE:
      define_method (self, numbers[0], strings[1], strings[2], strings[4]);
      break;
    case TAG_THREAD:
      name_thread (self, numbers[0], strings[1]);
      break;
    case TAG_UNWRITTEN:
      break;
    }
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  Hpl *self = (Hpl *) reader;
  size_t start = reader->position;
  TfText rest = text;
  RecordState state;
  Record record;

  if (self->has_stopped)
    return text.length;

  while ((state = take_record (&rest, &record)) == RECORD_WHOLE)
    {
      /* In room that was filled with zeros, half a record looks whole. */
      reader->is_at_unwritten = reader->is_growing && rest.length > 0 &&
                                rest.data[0] == TAG_UNWRITTEN;
      if (reader->is_at_unwritten)
        return reader->position - start;
      apply_record (self, &record);
      reader->position = start + text.length - rest.length;
    }

  reader->is_at_unwritten = reader->is_growing && state == RECORD_UNWRITTEN && rest.length > 0;
  if (reader->is_at_unwritten)
    return reader->position - start;

  /* Records have no length, so nothing after a bad one can be found. */
  if (state == RECORD_BAD)
    tf_fault_add (&reader->faults[FAULT_BAD_RECORD], 1, reader->position);
  else if (state == RECORD_PARTIAL && at_end)
    tf_fault_add (&reader->faults[FAULT_CUT_OFF], 1, reader->position);
  self->has_stopped = state != RECORD_PARTIAL && rest.length > 0;
  return text.length - rest.length;
}

static uint32_t
resolve_location (Hpl *self, uint64_t location)
{
  TfRecording *recording = self->reader.recording;
  uint32_t method = (uint32_t) (location >> 32);
  uint32_t line = (uint32_t) location;
  g_autofree char *name = NULL;

  if (method != TF_NONE && self->function_of_method.items[method] != TF_NONE)
    return tf_recording_add_frame (recording, self->function_of_method.items[method], line);

  if (method != TF_NONE)
    name = g_strdup ("[unknown]");
  else if (line < G_N_ELEMENTS (failures))
    name = g_strdup_printf ("[failed: %s]", failures[line]);
  else
    name = g_strdup_printf ("[failed: code -%u]", line);
  return tf_functions_add (&recording->functions, tf_text (name), TF_TEXT (""));
}

static uint32_t
resolve_thread (Hpl *self, uint32_t thread)
{
  g_autofree char *id = g_strdup_printf ("%" G_GINT64_FORMAT,
                                         (gint64) self->threads.keys.items[thread]);
  const char *name = g_hash_table_lookup (self->thread_names, GUINT_TO_POINTER (thread));

  return tf_recording_add_thread (self->reader.recording, tf_text (id),
                                  tf_text (name != NULL ? name : id), TF_TEXT (""), TF_TEXT (""));
}

static void
resolve_samples (Hpl *self)
{
  TfRecording *recording = self->reader.recording;
  g_autofree uint32_t *frames = g_new (uint32_t, self->locations.keys.length + 1);
  g_autofree uint32_t *stacks = g_new0 (uint32_t, tf_tree_get_size (&self->stacks));
  g_autofree uint32_t *threads = tf_ids_new_unset (self->threads.keys.length);

  for (size_t i = 0; i < self->locations.keys.length; i++)
    frames[i] = resolve_location (self, self->locations.keys.items[i]);
  for (uint32_t i = TF_ROOT + 1; i < tf_tree_get_size (&self->stacks); i++)
    stacks[i] = tf_tree_add_child (&recording->stacks,
                                   stacks[tf_tree_get_parent (&self->stacks, i)],
                                   frames[tf_tree_get_key (&self->stacks, i)]);

  for (size_t i = 0; i < recording->samples.length; i++)
    {
      TfSample *sample = &recording->samples.items[i];

      if (threads[sample->thread] == TF_NONE)
        threads[sample->thread] = resolve_thread (self, sample->thread);
      sample->thread = threads[sample->thread];
      sample->stack = stacks[sample->stack];
    }
}

static void
finish (TfReader *reader)
{
  Hpl *self = (Hpl *) reader;
  TfFault stray = reader->faults[FAULT_STRAY_FRAME];
  TfFault short_trace = reader->faults[FAULT_SHORT_TRACE];

  tf_recording_add_metric (reader->recording, TF_TEXT (TF_METRIC_SAMPLES), &tf_unit_count);
  resolve_samples (self);

  if (stray.count > 0)
    tf_reader_warn (reader,
                    tf_ngettext ("skipped %zu frame outside any trace, at byte %zu",
                                 "skipped %zu frames outside any trace, from byte %zu",
                                 stray.count),
                    stray.count, stray.first_position);
  if (short_trace.count > 0)
    tf_reader_warn (reader,
                    tf_ngettext ("skipped %zu trace that is cut off, at byte %zu",
                                 "skipped %zu traces that are cut off, from byte %zu",
                                 short_trace.count),
                    short_trace.count, short_trace.first_position);

  if (reader->faults[FAULT_BAD_RECORD].count > 0)
    tf_reader_warn (reader,
                    _ ("the record at byte %zu is damaged; skipped it and all that follows"),
                    reader->position);
  else if (self->n_missing_frames > 0 && !reader->is_growing)
    tf_reader_warn (reader, _ ("the file is cut off; skipped the unfinished trace at byte %zu"),
                    self->trace_position);
  else if (reader->faults[FAULT_CUT_OFF].count > 0)
    tf_reader_warn (reader, _ ("the file is cut off; skipped the unfinished record at byte %zu"),
                    reader->position);
}

static void
compact (TfReader *reader)
{
  tf_recording_prune_stacks (reader->recording, &((Hpl *) reader)->stacks);
}

static void
init (TfReader *reader)
{
  Hpl *self = (Hpl *) reader;

  tf_tree_init (&self->stacks);
  self->thread_names = g_hash_table_new_full (NULL, NULL, NULL, g_free);
}

static void
clear (TfReader *reader)
{
  Hpl *self = (Hpl *) reader;

  tf_keys_clear (&self->methods);
  tf_ids_clear (&self->function_of_method);
  tf_keys_clear (&self->threads);
  g_hash_table_unref (self->thread_names);
  tf_keys_clear (&self->locations);
  tf_tree_clear (&self->stacks);
  tf_ids_clear (&self->frames);
}

static TfRecognition
recognize (TfText head, bool is_all)
{
  TfText rest = { head.data, MIN (head.length, BYTES_TO_JUDGE) };
  size_t n_records = 0;
  RecordState state;
  Record record;

  while ((state = take_record (&rest, &record)) == RECORD_WHOLE)
    {
      bool is_frame = record.tag == TAG_FRAME || record.tag == TAG_FRAME_WITH_LINE;
      bool is_trace = record.tag == TAG_TRACE || record.tag == TAG_TIMED_TRACE;

      if ((is_frame && n_records == 0) || (is_trace && record.numbers[0] > UINT16_MAX))
        return TF_RECOGNITION_NO;
      n_records++;
    }
  return state != RECORD_BAD && n_records >= 2 ? TF_RECOGNITION_YES : TF_RECOGNITION_NO;
}

const TfFormat tf_format_hpl = {
  .name = "hpl",
  .reader_size = sizeof (Hpl),
  .has_wall_time = true,
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
  .get_growth = tf_growth_of_log,
  .compact = compact,
};
