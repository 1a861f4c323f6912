/* The trace that `simpleperf report-sample --protobuf` and Android Studio write. Its files and
 * threads come after its samples, so these are kept by number until the end. */

#include "import/formats/perf/android.h"
#include "import/formats/perf/naming.h"
#include "import/formats/perf/off-cpu.h"
#include "import/formats/perf/simpleperf-raw.h"
#include "io/protobuf.h"

#define MAGIC TF_TEXT ("SIMPLEPERF")
#define VERSION 1
#define MAX_EVENTS 4096

/* Field numbers. */
enum {
  RECORD_SAMPLE = 1,
  RECORD_TOTALS,
  RECORD_FILE,
  RECORD_THREAD,
  RECORD_META,
  RECORD_SWITCH
};
enum {
  SAMPLE_TIME = 1,
  SAMPLE_THREAD,
  SAMPLE_ENTRY,
  SAMPLE_WEIGHT,
  SAMPLE_EVENT
};
enum {
  ENTRY_ADDRESS = 1,
  ENTRY_FILE,
  ENTRY_SYMBOL
};
enum {
  TOTALS_LOST = 2
};
enum {
  FILE_ID = 1,
  FILE_PATH,
  FILE_SYMBOL
};
enum {
  THREAD_ID = 1,
  THREAD_PROCESS,
  THREAD_NAME
};
enum {
  META_EVENT = 1,
  META_APPLICATION,
  META_OFF_CPU = 6
};
enum {
  SWITCH_IS_IN = 1,
  SWITCH_TIME,
  SWITCH_THREAD
};

#define N_NUMBERS 7

typedef struct {
  TfText module;
  size_t first_symbol;
  size_t n_symbols;
} File;

typedef struct {
  int32_t process_id;
  TfText name;
} Thread;

typedef struct {
  TfReader reader;
  bool has_header;
  bool has_ended;
  bool traces_off_cpu;
  size_t n_lost;
  size_t n_malformed;

  TfKeys entries; /* pairs of file id and symbol */
  TfTree stacks;  /* keyed on entries */
  TfIds path;
  TF_VECTOR (TfSample) samples; /* with those stacks, the thread's id and the event's number */
  TfRunPoints run_points;

  TfNames names;
  TfPerfEvents events;
  TfKeys file_ids;
  TF_VECTOR (File) files;
  TF_VECTOR (TfText) symbols;
  TfKeys thread_ids;
  TF_VECTOR (Thread) threads;
} Simpleperf;

static TfRecognition
recognize (TfText head, bool is_all)
{
  return tf_text_has_prefix (head, MAGIC) &&
                 tf_text_get_number (head, MAGIC.length, sizeof (uint16_t)) <= UINT8_MAX
             ? TF_RECOGNITION_YES
             : TF_RECOGNITION_NO;
}

static TfText
keep (Simpleperf *self, TfText text)
{
  return tf_text (tf_names_intern (&self->names, text));
}

static void
read_sample (Simpleperf *self, TfText message, const uint64_t *numbers)
{
  TfSample sample = {
    .time = (int64_t) (numbers[SAMPLE_TIME] & TF_MAX_TIME),
    .weight = (int64_t) MIN (numbers[SAMPLE_WEIGHT], INT64_MAX),
    .thread = (uint32_t) numbers[SAMPLE_THREAD],
    .metric = (uint16_t) MIN (numbers[SAMPLE_EVENT], MAX_EVENTS),
  };
  TfField field;

  self->path.length = 0;
  while (tf_protobuf_next (&message, &field))
    {
      uint64_t entry[ENTRY_SYMBOL + 1] = { 0 };

      if (field.number == SAMPLE_ENTRY &&
          tf_protobuf_read_numbers (field.bytes, entry, G_N_ELEMENTS (entry)) &&
          (entry[ENTRY_ADDRESS] != 0 || (uint32_t) entry[ENTRY_SYMBOL] != TF_NONE))
        tf_vector_push (&self->path,
                        tf_keys_add (&self->entries,
                                     tf_key_from_pair ((uint32_t) entry[ENTRY_FILE],
                                                       (uint32_t) entry[ENTRY_SYMBOL])));
    }
  if (self->path.length == 0)
    tf_vector_push (&self->path, tf_keys_add (&self->entries, UINT64_MAX));
  sample.stack = tf_tree_add_path (&self->stacks, &self->path);
  tf_vector_push (&self->run_points, (TfRunPoint){ .thread_id = (int32_t) sample.thread,
                                                   .sample = (uint32_t) self->samples.length,
                                                   .time = sample.time });
  tf_vector_push (&self->samples, sample);
}

static void
read_file (Simpleperf *self, TfText message, uint32_t id)
{
  File file = { .module = keep (self, tf_android_get_module (
                                          tf_protobuf_find_bytes (message, FILE_PATH))),
                .first_symbol = self->symbols.length };
  TfField field;

  while (tf_protobuf_next (&message, &field))
    if (field.number == FILE_SYMBOL)
      tf_vector_push (&self->symbols, keep (self, field.bytes));
  file.n_symbols = self->symbols.length - file.first_symbol;
  if (tf_keys_add (&self->file_ids, id) == self->files.length)
    tf_vector_push (&self->files, file);
}

static void
read_meta (Simpleperf *self, TfText message)
{
  TfField field;

  while (tf_protobuf_next (&message, &field))
    if (field.number == META_APPLICATION)
      tf_recording_set_fact (self->reader.recording, TF_FACT_APPLICATION, field.bytes);
    else if (field.number == META_OFF_CPU)
      self->traces_off_cpu = field.value != 0;
    else if (field.number == META_EVENT && self->events.list.length < MAX_EVENTS)
      {
        tf_perf_events_add (&self->events, TF_TEXT (""));
        tf_perf_events_set_name (&self->events, self->events.list.length - 1, field.bytes);
      }
}

static void
read_record (Simpleperf *self, TfText record)
{
  uint64_t numbers[N_NUMBERS] = { 0 };
  TfField field;

  if (!tf_protobuf_next (&record, &field) ||
      !tf_protobuf_read_numbers (field.bytes, numbers, N_NUMBERS))
    self->n_malformed++;
  else if (field.number == RECORD_SAMPLE)
    read_sample (self, field.bytes, numbers);
  else if (field.number == RECORD_TOTALS)
    self->n_lost = numbers[TOTALS_LOST];
  else if (field.number == RECORD_FILE)
    read_file (self, field.bytes, (uint32_t) numbers[FILE_ID]);
  else if (field.number == RECORD_META)
    read_meta (self, field.bytes);
  else if (field.number == RECORD_THREAD &&
           tf_keys_add (&self->thread_ids, (uint32_t) numbers[THREAD_ID]) == self->threads.length)
    tf_vector_push (&self->threads,
                    (Thread){ (int32_t) numbers[THREAD_PROCESS],
                              keep (self, tf_protobuf_find_bytes (field.bytes, THREAD_NAME)) });
  else if (field.number == RECORD_SWITCH && numbers[SWITCH_IS_IN] != 0)
    tf_vector_push (&self->run_points,
                    (TfRunPoint){ .thread_id = (int32_t) numbers[SWITCH_THREAD],
                                  .sample = TF_NONE,
                                  .time = (int64_t) (numbers[SWITCH_TIME] & TF_MAX_TIME) });
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  Simpleperf *self = (Simpleperf *) reader;
  TfBytes bytes = { .rest = text };

  if (!self->has_header)
    {
      bool has_magic = tf_text_equal (tf_bytes_take (&bytes, MAGIC.length), MAGIC);
      unsigned version = (unsigned) tf_bytes_take_number (&bytes, sizeof (uint16_t));

      if (bytes.is_overrun)
        return 0;
      if (!has_magic)
        tf_reader_fail (reader, _ ("not in the format %s"), reader->format->name);
      else if (version != VERSION)
        tf_reader_fail (reader, _ ("version %u of this format is not supported"), version);
      self->has_header = true;
    }
  while (!self->has_ended && reader->error == NULL)
    {
      size_t consumed = text.length - bytes.rest.length;
      TfText record = tf_bytes_take (&bytes, tf_bytes_take_32 (&bytes));

      if (bytes.is_overrun)
        return consumed;
      self->has_ended = record.length == 0;
      if (!self->has_ended)
        read_record (self, record);
    }
  return text.length;
}

static uint32_t
add_function (Simpleperf *self, uint64_t entry)
{
  TfFunctions *functions = &self->reader.recording->functions;
  uint32_t index = tf_keys_find (&self->file_ids, entry >> 32);
  File file = index != TF_NONE ? self->files.items[index] : (File){ .module = TF_TEXT ("") };
  TfText module = tf_reader_use_name (&self->reader, file.module);

  if ((uint32_t) entry >= file.n_symbols)
    return tf_functions_add_unknown (functions, module);
  return tf_functions_add (functions, self->symbols.items[file.first_symbol + (uint32_t) entry],
                           module);
}

/* @fallback stands for a thread that is not listed. */
static Thread
find_thread (Simpleperf *self, int32_t id, Thread fallback)
{
  uint32_t index = tf_keys_find (&self->thread_ids, (uint32_t) id);
  Thread thread = index != TF_NONE ? self->threads.items[index] : fallback;

  thread.name = tf_reader_use_name (&self->reader, thread.name);
  return thread;
}

static void
add_samples (Simpleperf *self)
{
  TfRecording *recording = self->reader.recording;
  g_autofree uint32_t *stacks = g_new0 (uint32_t, tf_tree_get_size (&self->stacks));
  g_autofree uint32_t *functions = g_new (uint32_t, self->entries.keys.length + 1);

  for (size_t i = 0; i < self->entries.keys.length; i++)
    functions[i] = add_function (self, self->entries.keys.items[i]);
  for (uint32_t node = 1; node < tf_tree_get_size (&self->stacks); node++)
    stacks[node] = tf_tree_add_child (&recording->stacks,
                                      stacks[tf_tree_get_parent (&self->stacks, node)],
                                      functions[tf_tree_get_key (&self->stacks, node)]);

  for (size_t i = 0; i < self->samples.length; i++)
    {
      TfSample sample = self->samples.items[i];
      int32_t id = (int32_t) sample.thread;
      Thread thread = find_thread (self, id, (Thread){ id, TF_TEXT ("") });

      while (self->events.list.length <= sample.metric)
        {
          g_autofree char *name = g_strdup_printf ("event-%zu", self->events.list.length);

          tf_perf_events_add (&self->events, TF_TEXT (""));
          tf_perf_events_set_name (&self->events, self->events.list.length - 1, tf_text (name));
        }
      sample.stack = stacks[sample.stack];
      sample.metric = tf_perf_events_get_metric (&self->events, sample.metric, recording);
      sample.thread = tf_perf_add_thread (recording, id, thread.name, thread.process_id,
                                          find_thread (self, thread.process_id, thread).name);
      tf_vector_push (&recording->samples, sample);
    }
}

static void
finish (TfReader *reader)
{
  Simpleperf *self = (Simpleperf *) reader;

  add_samples (self);
  tf_perf_events_finish (&self->events, reader->recording);
  if (self->traces_off_cpu)
    tf_add_off_cpu (reader->recording, &self->run_points);

  if (!self->has_ended)
    tf_reader_warn (reader, _ ("the file is cut off; its whole records were read"));
  if (self->n_malformed > 0)
    tf_reader_warn (reader,
                    tf_ngettext ("skipped %zu damaged record", "skipped %zu damaged records",
                                 self->n_malformed),
                    self->n_malformed);
  if (self->n_lost > 0)
    tf_reader_warn (reader,
                    tf_ngettext ("the recorder lost %zu sample", "the recorder lost %zu samples",
                                 self->n_lost),
                    self->n_lost);
}

static void
init (TfReader *reader)
{
  tf_tree_init (&((Simpleperf *) reader)->stacks);
}

static void
clear (TfReader *reader)
{
  Simpleperf *self = (Simpleperf *) reader;

  tf_keys_clear (&self->entries);
  tf_tree_clear (&self->stacks);
  tf_vector_clear (&self->path);
  tf_vector_clear (&self->samples);
  tf_vector_clear (&self->run_points);
  tf_names_clear (&self->names);
  tf_perf_events_clear (&self->events);
  tf_keys_clear (&self->file_ids);
  tf_vector_clear (&self->files);
  tf_vector_clear (&self->symbols);
  tf_keys_clear (&self->thread_ids);
  tf_vector_clear (&self->threads);
}

const TfFormat tf_format_simpleperf = {
  .name = "simpleperf",
  .reader_size = sizeof (Simpleperf),
  .other_layout = &tf_format_simpleperf_raw,
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
};
