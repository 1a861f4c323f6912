/* Perfetto's traces in protobuf: a run of packets, which may be packed in groups. Each belongs to a
 * sequence, and may rely on what earlier packets of that have said. */

#include "import/formats/perfetto/clocks.h"
#include "import/formats/perfetto/message.h"
#include "import/formats/perfetto/spans.h"
#include "import/shared/outline.h"
#include "import/shared/stacks.h"

#define TRACE_PACKET 1
#define PACKETS_TO_JUDGE 16

/* As for a whole file that is packed. */
#define UNCHECKED_SIZE ((uint64_t) 128 * 1024 * 1024)
#define MAX_RATIO 500

enum {
  PACKET_FTRACE = 1,
  PACKET_PROCESS_TREE = 2,
  PACKET_CLOCKS = 6,
  PACKET_TIME = 8,
  PACKET_SEQUENCE = 10,
  PACKET_TRACK_EVENT = 11,
  PACKET_INTERNED = 12,
  PACKET_FLAGS = 13,
  PACKET_HEAP_PROFILE = 37,
  PACKET_WAS_CLEARED = 41,
  PACKET_THREAD = 44,
  PACKET_ZLIB = 50,
  PACKET_CHROME_SAMPLES = 54,
  PACKET_CLOCK = 58,
  PACKET_DEFAULTS = 59,
  PACKET_TRACK = 60,
  PACKET_SYMBOLS = 61,
  PACKET_PERF_SAMPLE = 66,
  PACKET_ZSTD = 133,
  PACKET_STACK_SAMPLE = 135,

  FLAG_CLEARS = 1 << 0,
  FLAG_NEEDS_STATE = 1 << 1,

  DEFAULTS_TRACK_EVENT = 11,
  DEFAULTS_TRACK = 11,
  THREAD_REFERENCE_TIME = 6,
  EVENT_TIME_STEP = 1,
  EVENT_ABSOLUTE_TIME = 16,

  /* The first two are also those of a task. */
  SAMPLE_PROCESS_ID = 2,
  SAMPLE_THREAD_ID = 3,
  PERF_SAMPLE_STACK_ID = 4,
  PERF_SAMPLE_N_LOST = 17,
  STACK_SAMPLE_TASK = 1,
  STACK_SAMPLE_TASK_ID = 2,
  STACK_SAMPLE_STACK = 5,
  STACK_SAMPLE_STACK_ID = 6,
  CHROME_SAMPLE_STACK_ID = 1,
  CHROME_SAMPLE_TIME_STEP = 2,
};

enum {
  FAULT_PACKET,
  FAULT_STATE,
};

typedef struct {
  uint32_t generation; /* of what it has interned; it is new whenever that is cleared */
  bool has_state;
  uint32_t clock;
  uint32_t track;        /* or TF_NONE */
  uint64_t microseconds; /* on the clock of old versions of Chrome */
} Sequence;

typedef struct {
  TfReader reader;
  bool is_lost;
  bool is_cut_off;
  bool has_heap_profile;
  uint64_t n_unpacked;
  uint64_t n_lost;

  TfKeys sequence_ids;
  TF_VECTOR (Sequence) sequences;
  uint32_t n_generations;
  TfClocks clocks;
  TfPerfettoTracks tracks;
  TfPerfettoSpans spans;
  TfInterning *interning;
  TfSamples samples; /* their stacks are the interning's, and their threads are tracks */
} Perfetto;

static Sequence *
find_sequence (Perfetto *self, uint32_t id)
{
  uint32_t index = tf_keys_add (&self->sequence_ids, id);

  if (index == self->sequences.length)
    tf_vector_push (&self->sequences, (Sequence){ .generation = self->n_generations++,
                                                  .clock = TF_CLOCK_BOOT,
                                                  .track = TF_NONE });
  return &self->sequences.items[index];
}

static void
read_defaults (Perfetto *self, Sequence *sequence, TfText text)
{
  TfMessage defaults;

  tf_message_read (&defaults, text);
  if (tf_message_has (&defaults, PACKET_CLOCK))
    sequence->clock = (uint32_t) tf_message_get_number (&defaults, PACKET_CLOCK);
  tf_message_read (&defaults, tf_message_get_bytes (&defaults, DEFAULTS_TRACK_EVENT));
  if (tf_message_has (&defaults, DEFAULTS_TRACK))
    sequence->track = tf_perfetto_find_track (&self->tracks,
                                              tf_message_get_number (&defaults, DEFAULTS_TRACK));
}

/* Takes in what later packets rely on. */
static void
read_state (Perfetto *self, Sequence *sequence, const TfMessage *packet)
{
  if (tf_message_has (packet, PACKET_DEFAULTS))
    read_defaults (self, sequence, tf_message_get_bytes (packet, PACKET_DEFAULTS));
  if (tf_message_has (packet, PACKET_INTERNED))
    tf_interning_read (self->interning, sequence->generation,
                       tf_message_get_bytes (packet, PACKET_INTERNED));
  if (tf_message_has (packet, PACKET_TRACK))
    tf_perfetto_read_track (&self->tracks, tf_message_get_bytes (packet, PACKET_TRACK));
  if (tf_message_has (packet, PACKET_PROCESS_TREE))
    tf_perfetto_read_process_tree (&self->tracks,
                                   tf_message_get_bytes (packet, PACKET_PROCESS_TREE));
  if (tf_message_has (packet, PACKET_SYMBOLS))
    tf_interning_read_symbols (self->interning, tf_message_get_bytes (packet, PACKET_SYMBOLS));
  if (tf_message_has (packet, PACKET_THREAD))
    {
      uint64_t fields[THREAD_REFERENCE_TIME + 1] = { 0 };

      tf_protobuf_read_numbers (tf_message_get_bytes (packet, PACKET_THREAD), fields,
                                G_N_ELEMENTS (fields));
      sequence->track = tf_perfetto_read_thread (&self->tracks,
                                                 tf_message_get_bytes (packet, PACKET_THREAD));
      sequence->microseconds = fields[THREAD_REFERENCE_TIME];
    }
}

static int64_t
convert_chrome_time (Perfetto *self, uint64_t microseconds)
{
  return tf_clocks_convert (&self->clocks, 0, TF_CLOCK_MONOTONIC,
                            microseconds * TF_NANOSECONDS_PER_MICROSECOND);
}

static void
read_track_event (Perfetto *self, Sequence *sequence, TfText event, int64_t time)
{
  uint64_t fields[EVENT_ABSOLUTE_TIME + 1] = { 0 };

  if (time == TF_NO_TIME)
    {
      tf_protobuf_read_numbers (event, fields, G_N_ELEMENTS (fields));
      sequence->microseconds += fields[EVENT_TIME_STEP];
      time = convert_chrome_time (self, fields[EVENT_ABSOLUTE_TIME] != 0
                                            ? fields[EVENT_ABSOLUTE_TIME]
                                            : sequence->microseconds);
    }
  tf_perfetto_read_track_event (&self->spans, sequence->generation, event,
                                (TfSpanEdge){ .time = time, .track = sequence->track });
}

static void
add_sample (Perfetto *self, int64_t time, uint32_t track, uint32_t stack)
{
  TfSample sample = tf_sample_new (stack != TF_NONE ? stack : TF_ROOT);

  sample.time = time;
  sample.thread = track;
  tf_vector_push (&self->samples, sample);
}

static uint32_t
find_task (Perfetto *self, TfText task)
{
  uint64_t fields[SAMPLE_THREAD_ID + 1] = { 0 };

  tf_protobuf_read_numbers (task, fields, G_N_ELEMENTS (fields));
  if (fields[SAMPLE_PROCESS_ID] == 0 && fields[SAMPLE_THREAD_ID] == 0)
    return TF_NONE;
  return tf_perfetto_find_thread (
      &self->tracks, (int32_t) fields[SAMPLE_PROCESS_ID],
      (int32_t) fields[fields[SAMPLE_THREAD_ID] != 0 ? SAMPLE_THREAD_ID : SAMPLE_PROCESS_ID]);
}

/* One without a thread only tells of the recorder. */
static void
read_perf_sample (Perfetto *self, const Sequence *sequence, TfText text, int64_t time)
{
  TfMessage sample;

  tf_message_read (&sample, text);
  self->n_lost += tf_message_get_number (&sample, PERF_SAMPLE_N_LOST);
  if (tf_message_has (&sample, SAMPLE_THREAD_ID) || tf_message_has (&sample, PERF_SAMPLE_STACK_ID))
    add_sample (self, time, find_task (self, text),
                tf_interning_get_stack (self->interning, sequence->generation,
                                        tf_message_get_number (&sample, PERF_SAMPLE_STACK_ID)));
}

static void
read_stack_sample (Perfetto *self, const Sequence *sequence, TfText text, int64_t time)
{
  TfMessage sample;
  TfText task;

  tf_message_read (&sample, text);
  task = tf_message_has (&sample, STACK_SAMPLE_TASK)
             ? tf_message_get_bytes (&sample, STACK_SAMPLE_TASK)
             : tf_interning_get_text (self->interning, sequence->generation, TF_INTERNED_TASK,
                                      tf_message_get_number (&sample, STACK_SAMPLE_TASK_ID));
  add_sample (self, time, find_task (self, task),
              tf_message_has (&sample, STACK_SAMPLE_STACK)
                  ? tf_interning_add_stack (self->interning,
                                            tf_message_get_bytes (&sample, STACK_SAMPLE_STACK))
                  : tf_interning_get_stack (self->interning, sequence->generation,
                                            tf_message_get_number (&sample,
                                                                   STACK_SAMPLE_STACK_ID)));
}

static void
read_chrome_samples (Perfetto *self, Sequence *sequence, TfText text)
{
  TfRepeatedNumber stacks = { .message = text, .number = CHROME_SAMPLE_STACK_ID };
  TfRepeatedNumber steps = { .message = text, .number = CHROME_SAMPLE_TIME_STEP };
  uint64_t stack;
  uint64_t step;

  while (tf_repeated_number_next (&stacks, &stack) && tf_repeated_number_next (&steps, &step))
    {
      sequence->microseconds += step;
      add_sample (self, convert_chrome_time (self, sequence->microseconds), sequence->track,
                  tf_interning_get_stack (self->interning, sequence->generation, stack));
    }
}

static void
read_data (Perfetto *self, Sequence *sequence, const TfMessage *packet, int64_t time)
{
  if (tf_message_has (packet, PACKET_TRACK_EVENT))
    read_track_event (self, sequence, tf_message_get_bytes (packet, PACKET_TRACK_EVENT), time);
  else if (tf_message_has (packet, PACKET_FTRACE))
    tf_perfetto_read_ftrace (&self->spans, tf_message_get_bytes (packet, PACKET_FTRACE),
                             tf_clocks_convert (&self->clocks, 0, TF_CLOCK_BOOT, 0));
  else if (tf_message_has (packet, PACKET_PERF_SAMPLE))
    read_perf_sample (self, sequence, tf_message_get_bytes (packet, PACKET_PERF_SAMPLE), time);
  else if (tf_message_has (packet, PACKET_STACK_SAMPLE))
    read_stack_sample (self, sequence, tf_message_get_bytes (packet, PACKET_STACK_SAMPLE), time);
  else if (tf_message_has (packet, PACKET_CHROME_SAMPLES))
    read_chrome_samples (self, sequence, tf_message_get_bytes (packet, PACKET_CHROME_SAMPLES));
  self->has_heap_profile |= tf_message_has (packet, PACKET_HEAP_PROFILE);
}

/* After a ring buffer has wrapped, the first packets of a sequence lack what they rely on. */
static void
read_packet (Perfetto *self, const TfMessage *packet)
{
  uint32_t id = (uint32_t) tf_message_get_number (packet, PACKET_SEQUENCE);
  uint64_t flags = tf_message_get_number (packet, PACKET_FLAGS);
  Sequence *sequence = find_sequence (self, id);
  int64_t time = TF_NO_TIME;

  if ((flags & FLAG_CLEARS) != 0 || tf_message_get_number (packet, PACKET_WAS_CLEARED) != 0)
    *sequence = (Sequence){ .generation = self->n_generations++,
                            .has_state = true,
                            .clock = TF_CLOCK_BOOT,
                            .track = TF_NONE };
  if (!packet->is_whole || ((flags & FLAG_NEEDS_STATE) != 0 && !sequence->has_state))
    {
      tf_fault_add (&self->reader.faults[packet->is_whole ? FAULT_STATE : FAULT_PACKET], 1,
                    self->reader.position);
      return;
    }

  read_state (self, sequence, packet);
  if (tf_message_has (packet, PACKET_CLOCKS))
    tf_clocks_read_snapshot (&self->clocks, id, tf_message_get_bytes (packet, PACKET_CLOCKS));
  else if (tf_message_has (packet, PACKET_TIME))
    time = tf_clocks_convert (&self->clocks, id,
                              tf_message_has (packet, PACKET_CLOCK)
                                  ? (uint32_t) tf_message_get_number (packet, PACKET_CLOCK)
                                  : sequence->clock,
                              tf_message_get_number (packet, PACKET_TIME));
  read_data (self, sequence, packet, time);
}

static void
read_packed (Perfetto *self, TfText packed)
{
  bool is_whole;
  g_autoptr (GBytes) bytes = tf_unpack (packed, TF_MAX_RECORD_SIZE, &is_whole);
  TfText rest = tf_text_from_bytes (bytes);
  TfMessage packet;

  self->n_unpacked += rest.length;
  if (self->n_unpacked > UNCHECKED_SIZE &&
      self->n_unpacked / MAX_RATIO > self->reader.position + packed.length)
    {
      tf_reader_fail (&self->reader,
                      _ ("its packets unpack to more than %d times their size, the limit"),
                      MAX_RATIO);
      return;
    }

  for (TfText text; tf_protobuf_take_repeated (&rest, TRACE_PACKET, &text);)
    {
      tf_message_read (&packet, text);
      read_packet (self, &packet);
    }
  if (!is_whole || rest.length > 0)
    tf_fault_add (&self->reader.faults[FAULT_PACKET], 1, self->reader.position);
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  Perfetto *self = (Perfetto *) reader;
  TfText rest = text;
  TfMessage packet;

  while (!self->is_lost && reader->error == NULL)
    {
      size_t n_left = rest.length;
      TfField field;
      TfFieldStatus status = tf_protobuf_take_field (&rest, &field);

      if (status == TF_FIELD_PARTIAL)
        {
          self->is_cut_off = at_end && rest.length > 0;
          return text.length - rest.length;
        }
      self->is_lost = status == TF_FIELD_BAD || field.number != TRACE_PACKET ||
                      field.type != TF_WIRE_BYTES;
      if (self->is_lost)
        break;

      tf_message_read (&packet, field.bytes);
      if (tf_message_has (&packet, PACKET_ZLIB) || tf_message_has (&packet, PACKET_ZSTD))
        read_packed (self, tf_message_get_bytes (&packet, tf_message_has (&packet, PACKET_ZLIB)
                                                              ? PACKET_ZLIB
                                                              : PACKET_ZSTD));
      else
        read_packet (self, &packet);
      reader->position += n_left - rest.length;
    }
  return text.length;
}

static void
add_samples (Perfetto *self)
{
  TfRecording *recording = self->reader.recording;
  g_autofree uint32_t *stacks = tf_interning_name_stacks (self->interning);
  g_autofree uint32_t *threads = tf_ids_new_unset (self->tracks.list.length);
  uint16_t metric = tf_recording_add_metric (recording, TF_TEXT (TF_METRIC_SAMPLES),
                                             &tf_unit_count);

  for (size_t i = 0; i < self->samples.length; i++)
    {
      TfSample sample = self->samples.items[i];

      if (sample.thread != TF_NONE)
        {
          uint32_t track = tf_perfetto_resolve_track (&self->tracks, sample.thread);

          if (threads[track] == TF_NONE)
            threads[track] = tf_perfetto_add_thread (&self->tracks, &self->reader, track);
          sample.thread = threads[track];
        }
      sample.stack = stacks[sample.stack];
      sample.metric = metric;
      tf_recording_add_sample (recording, sample, TF_NONE);
    }
}

static void
warn (Perfetto *self)
{
  TfReader *reader = &self->reader;
  size_t n_orphans = reader->faults[FAULT_STATE].count;

  tf_outline_warn_of_skipped (reader, reader->faults[FAULT_PACKET]);
  if (n_orphans > 0)
    tf_reader_warn (
        reader,
        tf_ngettext (
            "skipped %zu packet that relies on others which were overwritten; record with a larger buffer",
            "skipped %zu packets that rely on others which were overwritten; record with a larger buffer",
            n_orphans),
        n_orphans);
  if (self->n_lost > 0)
    tf_reader_warn (reader,
                    tf_ngettext ("the kernel lost %zu record", "the kernel lost %zu records",
                                 self->n_lost),
                    (size_t) self->n_lost);
  if (self->has_heap_profile)
    tf_reader_warn (reader,
                    _ ("its heap profile is not read; convert that with “traceconv profile”"));
  if (self->is_lost)
    tf_reader_warn (reader, _ ("the file is damaged at byte %zu; skipped all that follows"),
                    reader->position);
  if (self->is_cut_off)
    tf_reader_warn (reader, _ ("the file is cut off; read all that is whole, up to byte %zu"),
                    reader->position);
}

static void
finish (TfReader *reader)
{
  Perfetto *self = (Perfetto *) reader;

  tf_perfetto_finish_spans (&self->spans);
  if (self->samples.length > 0)
    add_samples (self);
  reader->clock_offset = tf_clocks_get_wall_offset (&self->clocks);
  warn (self);
}

static void
init (TfReader *reader)
{
  Perfetto *self = (Perfetto *) reader;

  self->interning = tf_interning_new (reader);
  self->spans =
      (TfPerfettoSpans){ .reader = reader, .interning = self->interning, .tracks = &self->tracks };
}

static void
clear (TfReader *reader)
{
  Perfetto *self = (Perfetto *) reader;

  tf_keys_clear (&self->sequence_ids);
  tf_vector_clear (&self->sequences);
  tf_clocks_clear (&self->clocks);
  tf_perfetto_tracks_clear (&self->tracks);
  tf_vector_clear (&self->spans.edges);
  tf_interning_free (self->interning);
  tf_vector_clear (&self->samples);
}

/* Like pprof and OTLP it starts with a line feed, and so may any text. */
static bool
looks_like_packet (TfText text)
{
  bool has_mark = false;
  TfField field;

  for (TfText rest = text; tf_protobuf_next (&rest, &field);)
    has_mark |= field.type == TF_WIRE_VARINT
                    ? field.number == PACKET_TIME || field.number == PACKET_SEQUENCE
                    : field.number == PACKET_ZLIB || field.number == PACKET_ZSTD ||
                          field.number == PACKET_TRACK;
  return has_mark;
}

static bool
is_text (TfText head)
{
  for (size_t i = 0; i < head.length; i++)
    if (g_ascii_iscntrl (head.data[i]) && !g_ascii_isspace (head.data[i]))
      return false;
  return true;
}

static TfRecognition
recognize (TfText head, bool is_all)
{
  TfText rest = head;
  TfFieldStatus status = TF_FIELD_FOUND;
  bool has_packet = false;
  TfField field;

  for (size_t i = 0; i < PACKETS_TO_JUDGE && rest.length > 0 && status == TF_FIELD_FOUND; i++)
    {
      status = tf_protobuf_take_field (&rest, &field);
      if (status == TF_FIELD_BAD || field.number != TRACE_PACKET || field.type != TF_WIRE_BYTES)
        return TF_RECOGNITION_NO;
      has_packet |= looks_like_packet (field.bytes);
    }

  if (is_text (head))
    return TF_RECOGNITION_NO;
  if (has_packet)
    return TF_RECOGNITION_YES;
  return status == TF_FIELD_PARTIAL && !is_all ? TF_RECOGNITION_NEED_MORE : TF_RECOGNITION_NO;
}

const TfFormat tf_format_perfetto = {
  .name = "perfetto",
  .reader_size = sizeof (Perfetto),
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
};
