/* Sysprof's captures: a header, and then frames that each start with their length, a process, a
 * time and a type. */

#include "import/formats/sysprof/processes.h"
#include "import/shared/memory-metrics.h"
#include "import/shared/outline.h"
#include "import/shared/stacks.h"
#include "import/waits/sampled-calls.h"

#include <linux/perf_event.h>

#define MAGIC TF_TEXT ("\x5e\x97\xca\xfd")
#define SWAPPED_MAGIC TF_TEXT ("\xfd\xca\x97\x5e")
#define VERSION 1
#define HEADER_SIZE 256
#define FRAME_HEADER_SIZE 24

#define MARK_GROUP_SIZE 24
#define MARK_NAME_SIZE 40
#define FILE_PATH_SIZE 256

enum {
  FRAME_SAMPLE = 2,
  FRAME_MAP = 3,
  FRAME_PROCESS = 4,
  FRAME_FORK = 5,
  FRAME_JIT_NAMES = 7,
  FRAME_MARK = 10,
  FRAME_FILE_CHUNK = 13,
  FRAME_ALLOCATION = 14,
};

enum {
  FAULT_FRAME,
};

/* The low bits of a place. */
enum {
  IS_IN_KERNEL = 1 << 0,
  IS_RETURN = 1 << 1,
  N_FLAG_BITS = 2,
};

typedef struct {
  int32_t process_id;
  int64_t time;
  TfBytes body;
} Frame;

/* Until the end, the stacks of the recording's samples are nodes of @tree, and their threads and
 * those of its calls are indices into @threads. */
typedef struct {
  TfReader reader;
  TfSysprofProcesses *processes;
  bool is_lost;
  bool is_cut_off;

  TfKeys threads; /* pairs of process and thread */
  TfKeys addresses;
  TfKeys places; /* pairs of a process, and the index of an address with its flags */
  TfTree tree;   /* keyed on those */
  TfIds path;
} Sysprof;

static uint32_t
find_thread (Sysprof *self, int32_t process_id, int32_t thread_id)
{
  return tf_keys_add (&self->threads,
                      tf_key_from_pair ((uint32_t) process_id, (uint32_t) thread_id));
}

/* Among the addresses, which come leaf first, are perf's marks for the kernel and the user. */
static uint32_t
take_stack (Sysprof *self, Frame *frame, uint64_t n_addresses)
{
  TfBytes addresses = { .rest = tf_bytes_take_array (&frame->body, n_addresses,
                                                     sizeof (uint64_t)) };
  uint32_t flags = 0;

  self->path.length = 0;
  while (addresses.rest.length > 0)
    {
      uint64_t address = tf_bytes_take_64 (&addresses);

      if (address >= PERF_CONTEXT_MAX)
        flags = address == PERF_CONTEXT_KERNEL ? IS_IN_KERNEL : 0;
      else if (address != 0)
        {
          uint32_t index = tf_keys_add (&self->addresses, address);

          tf_vector_push (&self->path,
                          tf_keys_add (&self->places,
                                       tf_key_from_pair ((uint32_t) frame->process_id,
                                                         index << N_FLAG_BITS | flags)));
          flags |= IS_RETURN;
        }
    }
  return tf_tree_add_path (&self->tree, &self->path);
}

static void
add_sample (Sysprof *self, const Frame *frame, TfSample sample, const char *metric,
            const TfMetricUnit *unit)
{
  TfRecording *recording = self->reader.recording;

  if (frame->body.is_overrun)
    return;
  sample.time = frame->time;
  sample.metric = tf_recording_add_metric (recording, tf_text (metric), unit);
  tf_vector_push (&recording->samples, sample);
}

static void
read_sample (Sysprof *self, Frame *frame)
{
  uint64_t n_addresses = tf_bytes_take_32 (&frame->body) & UINT16_MAX;
  int32_t thread_id = (int32_t) tf_bytes_take_32 (&frame->body);
  TfSample sample = tf_sample_new (take_stack (self, frame, n_addresses));

  sample.thread = find_thread (self, frame->process_id, thread_id);
  add_sample (self, frame, sample, TF_METRIC_SAMPLES, &tf_unit_count);
}

/* A size of 0 is memory that is freed. */
static void
read_allocation (Sysprof *self, Frame *frame)
{
  int64_t size;
  int32_t thread_id;
  TfSample sample;

  tf_bytes_take_64 (&frame->body);
  size = (int64_t) tf_bytes_take_64 (&frame->body);
  thread_id = (int32_t) tf_bytes_take_32 (&frame->body);
  if (size <= 0)
    return;

  sample = tf_sample_new (take_stack (self, frame, tf_bytes_take_32 (&frame->body) & UINT16_MAX));
  sample.thread = find_thread (self, frame->process_id, thread_id);
  sample.weight = size;
  add_sample (self, frame, sample, TF_METRIC_ALLOCATED, &tf_unit_bytes);
  sample.weight = 1;
  add_sample (self, frame, sample, TF_METRIC_ALLOCATIONS, &tf_unit_count);
}

static void
read_map (Sysprof *self, Frame *frame)
{
  TfPerfMapping record = { .process_id = frame->process_id };
  TfText id;

  record.start = tf_bytes_take_64 (&frame->body);
  record.length = tf_bytes_take_64 (&frame->body) - record.start;
  record.offset = tf_bytes_take_64 (&frame->body);
  tf_bytes_take_64 (&frame->body);
  record.path = tf_bytes_take_string (&frame->body);
  id = tf_bytes_take_string (&frame->body);
  if (tf_text_has_prefix (id, TF_TEXT ("@")))
    record.build_id = tf_build_id_parse (tf_text_skip (id, 1));
  tf_sysprof_map (self->processes, &record);
}

static void
read_jit_names (Sysprof *self, Frame *frame)
{
  for (uint32_t count = tf_bytes_take_32 (&frame->body); count > 0 && !frame->body.is_overrun;
       count--)
    {
      uint64_t address = tf_bytes_take_64 (&frame->body);

      tf_sysprof_add_jit_name (self->processes, address, tf_bytes_take_string (&frame->body));
    }
}

static TfText
take_padded_text (TfBytes *bytes, size_t size)
{
  return tf_bytes_take_string (&(TfBytes){ .rest = tf_bytes_take (bytes, size) });
}

/* A mark names no thread. Most are made by the main one, which has the id of the process. */
static void
read_mark (Sysprof *self, Frame *frame)
{
  TfRecording *recording = self->reader.recording;
  int64_t duration = (int64_t) tf_bytes_take_64 (&frame->body);
  TfFrameFacts facts = { .module = take_padded_text (&frame->body, MARK_GROUP_SIZE) };
  TfTimedCall call = { .from = frame->time, .stack = TF_ROOT, .parent = TF_NONE };
  TfText message;

  facts.name = take_padded_text (&frame->body, MARK_NAME_SIZE);
  message = tf_bytes_take_string (&frame->body);
  if (duration <= 0 || duration > TF_MAX_TIME - frame->time || frame->body.is_overrun)
    return;

  if (message.length > 0)
    tf_attributes_append (&recording->attributes, TF_TEXT ("message"),
                          tf_value_from_text (message));
  call.attributes = tf_attributes_finish_set (&recording->attributes);
  call.to = frame->time + duration;
  call.function = tf_reader_add_frame (&self->reader, facts);
  call.thread = find_thread (self, frame->process_id, frame->process_id);
  tf_vector_push (&recording->timed_calls, call);
}

static void
read_file_chunk (Sysprof *self, Frame *frame)
{
  uint32_t size = tf_bytes_take_32 (&frame->body) >> 16;
  TfText path = take_padded_text (&frame->body, FILE_PATH_SIZE);

  tf_sysprof_add_file_chunk (self->processes, path, tf_bytes_take (&frame->body, size));
}

static void
read_frame (Sysprof *self, TfText bytes)
{
  Frame frame = {
    .process_id = (int32_t) tf_text_get_number (bytes, 4, sizeof (int32_t)),
    .time = (int64_t) MIN (tf_text_get_number (bytes, 8, sizeof (int64_t)), TF_MAX_TIME),
    .body = { tf_text_skip (bytes, FRAME_HEADER_SIZE) },
  };

  switch (tf_text_get_number (bytes, 16, 1))
    {
    case FRAME_SAMPLE:
      read_sample (self, &frame);
      break;
    case FRAME_ALLOCATION:
      read_allocation (self, &frame);
      break;
    case FRAME_MAP:
      read_map (self, &frame);
      break;
    case FRAME_PROCESS:
      tf_sysprof_set_command (self->processes, frame.process_id,
                              tf_bytes_take_string (&frame.body));
      break;
    case FRAME_FORK:
      tf_sysprof_fork (self->processes, frame.process_id, (int32_t) tf_bytes_take_32 (&frame.body));
      break;
    case FRAME_JIT_NAMES:
      read_jit_names (self, &frame);
      break;
    case FRAME_MARK:
      read_mark (self, &frame);
      break;
    case FRAME_FILE_CHUNK:
      read_file_chunk (self, &frame);
      break;
    default:
      break;
    }
  if (frame.body.is_overrun)
    tf_fault_add (&self->reader.faults[FAULT_FRAME], 1, self->reader.position);
}

static bool
read_header (TfReader *reader, TfText header)
{
  if (tf_text_has_prefix (header, SWAPPED_MAGIC))
    return tf_reader_fail (reader,
                           _ ("this capture is from a big-endian machine; open it in Sysprof"));
  if (!tf_text_has_prefix (header, MAGIC))
    return tf_reader_fail (reader, _ ("this is not a capture of Sysprof"));
  return tf_reader_check_version (reader, "Sysprof", (uint8_t) header.data[MAGIC.length], VERSION,
                                  VERSION);
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  Sysprof *self = (Sysprof *) reader;
  TfText rest = text;

  while (!self->is_lost && reader->error == NULL)
    {
      size_t length = reader->position == 0 ? HEADER_SIZE
                                            : tf_text_get_number (rest, 0, sizeof (uint16_t));

      if (rest.length < MAX (length, sizeof (uint16_t)))
        {
          self->is_cut_off = at_end && rest.length > 0;
          return text.length - rest.length;
        }
      self->is_lost = length < FRAME_HEADER_SIZE;
      if (self->is_lost)
        break;

      if (reader->position == 0)
        read_header (reader, rest);
      else
        read_frame (self, (TfText){ rest.data, length });
      reader->position += length;
      rest = tf_text_skip (rest, length);
    }
  return text.length;
}

static uint32_t *
name_stacks (Sysprof *self)
{
  uint32_t *stacks = g_new0 (uint32_t, tf_tree_get_size (&self->tree));

  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (&self->tree); node++)
    {
      uint64_t place = self->places.keys.items[tf_tree_get_key (&self->tree, node)];
      TfChainEntry call = {
        .address = self->addresses.keys.items[(uint32_t) place >> N_FLAG_BITS],
        .is_in_kernel = (place & IS_IN_KERNEL) != 0,
        .is_return = (place & IS_RETURN) != 0,
      };

      stacks[node] = tf_sysprof_add_call (self->processes,
                                          stacks[tf_tree_get_parent (&self->tree, node)],
                                          (int32_t) (place >> 32), call);
    }
  stacks[TF_ROOT] = tf_tree_add_child (&self->reader.recording->stacks, TF_ROOT,
                                       tf_reader_add_frame (&self->reader, (TfFrameFacts){ 0 }));
  return stacks;
}

static void
name_samples (Sysprof *self)
{
  TfRecording *recording = self->reader.recording;
  g_autofree uint32_t *stacks = name_stacks (self);
  g_autofree uint32_t *threads = g_new0 (uint32_t, self->threads.keys.length + 1);

  for (size_t i = 0; i < self->threads.keys.length; i++)
    threads[i] = tf_sysprof_add_thread (self->processes,
                                        (int32_t) (self->threads.keys.items[i] >> 32),
                                        (int32_t) self->threads.keys.items[i]);
  for (size_t i = 0; i < recording->samples.length; i++)
    {
      TfSample *sample = &recording->samples.items[i];

      sample->stack = stacks[sample->stack];
      sample->thread = threads[sample->thread];
    }
  for (size_t i = 0; i < recording->timed_calls.length; i++)
    recording->timed_calls.items[i].thread = threads[recording->timed_calls.items[i].thread];
}

static void
finish (TfReader *reader)
{
  Sysprof *self = (Sysprof *) reader;
  TfRecording *recording = reader->recording;

  tf_sysprof_read_symbols (self->processes);
  name_samples (self);
  tf_sysprof_processes_finish (self->processes);
  if (recording->count_metric != TF_NONE)
    recording->default_metric = recording->count_metric;
  tf_recording_put_samples_in_calls (recording, recording->count_metric, 0);

  tf_outline_warn_of_skipped (reader, reader->faults[FAULT_FRAME]);
  if (self->is_lost)
    tf_reader_warn (reader, _ ("the file is damaged at byte %zu; skipped all that follows"),
                    reader->position);
  if (self->is_cut_off)
    tf_reader_warn (reader, _ ("the file is cut off; read all that is whole, up to byte %zu"),
                    reader->position);
}

static void
init (TfReader *reader)
{
  Sysprof *self = (Sysprof *) reader;

  self->processes = tf_sysprof_processes_new (reader);
  tf_tree_init (&self->tree);
}

static void
clear (TfReader *reader)
{
  Sysprof *self = (Sysprof *) reader;

  tf_sysprof_processes_free (self->processes);
  tf_keys_clear (&self->threads);
  tf_keys_clear (&self->addresses);
  tf_keys_clear (&self->places);
  tf_tree_clear (&self->tree);
  tf_ids_clear (&self->path);
}

static TfRecognition
recognize (TfText head, bool is_all)
{
  return tf_text_has_prefix (head, MAGIC) || tf_text_has_prefix (head, SWAPPED_MAGIC)
             ? TF_RECOGNITION_YES
             : TF_RECOGNITION_NO;
}

const TfFormat tf_format_sysprof = {
  .name = "sysprof",
  .reader_size = sizeof (Sysprof),
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
};
