/* What `perf record` and `simpleperf record` write. A file has its description after its records,
 * so that is read ahead; in pipe mode, it comes as records. */

#include "import/formats/perf/private.h"
#include "import/formats/perf/simpleperf-raw.h"
#include "import/waits/waits.h"
#include "io/host.h"

#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#define MAGIC TF_TEXT ("PERFILE2")
#define REVERSED_MAGIC TF_TEXT ("2ELIFREP")
#define PIPE_HEADER_SIZE 16
#define FILE_HEADER_SIZE 104
#define AT_DATA_SIZE 48
#define SECTION_SIZE 16
#define N_FEATURES 256
#define FIRST_ANDROID_FEATURE 128
#define MAX_EVENTS 4096

typedef struct {
  uint64_t offset;
  uint64_t size;
} Section;

static TfRecognition
recognize (TfText head, bool is_all)
{
  return tf_text_has_prefix (head, MAGIC) || tf_text_has_prefix (head, REVERSED_MAGIC)
             ? TF_RECOGNITION_YES
             : TF_RECOGNITION_NO;
}

static Section
take_section (TfBytes *bytes)
{
  Section section = { .offset = tf_bytes_take_64 (bytes) };

  section.size = tf_bytes_take_64 (bytes);
  return section;
}

static uint64_t
get_file_size (const TfPerfReader *self)
{
  struct stat status;

  if (self->gathered != NULL)
    return self->gathered->len;
  return fstat (self->reader.fd, &status) == 0 ? (uint64_t) status.st_size : 0;
}

/* Empty if it is not all there. */
static GBytes *
read_section (TfPerfReader *self, Section section)
{
  uint64_t size = get_file_size (self);
  g_autofree char *content = NULL;

  if (section.offset <= size && section.size <= size - section.offset)
    {
      if (self->gathered != NULL)
        return g_bytes_new_static (self->gathered->str + section.offset, section.size);
      content = g_malloc (section.size + 1);
      if (pread (self->reader.fd, content, section.size, (off_t) section.offset) ==
          (ssize_t) section.size)
        return g_bytes_new_take (g_steal_pointer (&content), section.size);
    }
  self->is_cut_off = true;
  return g_bytes_new (NULL, 0);
}

static void
read_events (TfPerfReader *self, Section section, uint64_t entry_size)
{
  g_autoptr (GBytes) content = read_section (self, section);
  TfBytes entries = { .rest = tf_text_from_bytes (content) };

  while (entry_size > SECTION_SIZE && entries.rest.length >= entry_size &&
         self->events.list.length < MAX_EVENTS)
    {
      TfText attr = tf_bytes_take (&entries, entry_size - SECTION_SIZE);
      g_autoptr (GBytes) list = read_section (self, take_section (&entries));
      TfBytes ids = { .rest = tf_text_from_bytes (list) };

      tf_perf_events_add (&self->events, attr);
      while (ids.rest.length > 0)
        tf_perf_events_add_id (&self->events, self->events.list.length - 1,
                               tf_bytes_take_64 (&ids));
    }
}

static void
read_features (TfPerfReader *self, TfText bits)
{
  Section entry = { self->data_end, SECTION_SIZE };

  for (size_t i = FIRST_ANDROID_FEATURE / CHAR_BIT; i < bits.length; i++)
    if (bits.data[i] != 0)
      tf_perf_switch_to_android (self);

  for (size_t number = 0; number < bits.length * CHAR_BIT && self->data_end != UINT64_MAX; number++)
    {
      g_autoptr (GBytes) location = NULL;
      g_autoptr (GBytes) content = NULL;

      if (((uint8_t) bits.data[number / CHAR_BIT] >> number % CHAR_BIT & 1) == 0)
        continue;
      location = read_section (self, entry);
      content = read_section (self,
                              take_section (&(TfBytes){ .rest = tf_text_from_bytes (location) }));
      if (g_bytes_get_size (content) > 0)
        tf_perf_read_feature (self, number, tf_text_from_bytes (content));
      entry.offset += SECTION_SIZE;
    }
}

static void
read_file_header (TfPerfReader *self)
{
  g_autoptr (GBytes) content =
      read_section (self, (Section){ PIPE_HEADER_SIZE, FILE_HEADER_SIZE - PIPE_HEADER_SIZE });
  TfBytes header = { .rest = tf_text_from_bytes (content) };
  uint64_t entry_size = tf_bytes_take_64 (&header);
  uint64_t size = get_file_size (self);
  Section data;

  read_events (self, take_section (&header), entry_size);
  data = take_section (&header);
  take_section (&header);

  /* Its size is filled in when the recorder ends. */
  self->data_start = header.is_overrun ? size : MIN (data.offset, size);
  if (data.size > 0 && data.size <= size - self->data_start)
    self->data_end = data.offset + data.size;
  else
    self->is_cut_off |= !self->reader.is_growing;
  read_features (self, tf_bytes_take (&header, N_FEATURES / CHAR_BIT));
}

/* Returns how much of @text it consumed. */
static size_t
read_data (TfPerfReader *self, TfText text)
{
  uint64_t position = self->reader.position;
  size_t before = position < self->data_start ? MIN (self->data_start - position, text.length) : 0;
  TfText data = tf_text_skip (text, before);
  size_t consumed;

  if (position >= self->data_end)
    return text.length;
  data.length = MIN (data.length, self->data_end - position - before);
  consumed = before + tf_perf_read_records (self, &self->framing, data);
  if (position + text.length < self->data_end)
    return consumed;
  self->framing.is_broken |= position + consumed < self->data_end;
  return text.length;
}

static void
start (TfPerfReader *self, TfText head)
{
  self->has_header = true;
  self->data_start = PIPE_HEADER_SIZE;
  if (tf_text_has_prefix (head, REVERSED_MAGIC))
    tf_reader_fail (
        &self->reader,
        _ ("recorded on a big-endian machine; open the output of “perf script” instead"));
  else if (!tf_text_has_prefix (head, MAGIC))
    tf_reader_fail (&self->reader, _ ("not in the format %s"), self->reader.format->name);
  else if (tf_text_get_number (head, MAGIC.length, sizeof (uint64_t)) == PIPE_HEADER_SIZE)
    return;
  else if (self->reader.fd >= 0)
    read_file_header (self);
  else
    self->gathered = g_string_new (NULL);
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  TfPerfReader *self = (TfPerfReader *) reader;
  size_t consumed;

  if (!self->has_header && text.length < PIPE_HEADER_SIZE && !at_end)
    return 0;
  if (!self->has_header)
    start (self, text);
  if (reader->error != NULL)
    return 0;
  if (self->gathered != NULL)
    return tf_reader_gather (reader, self->gathered, text);

  consumed = read_data (self, text);
  reader->position += consumed;
  self->is_cut_off |= at_end && consumed < text.length;
  return consumed;
}

/* With `--threads`, each of perf's threads writes bare records to a file `data.N`. Returns whether
 * there is one. */
static bool
read_part (TfPerfReader *self, unsigned number)
{
  g_autofree char *path = g_strdup_printf ("%s.%u", self->reader.path, number);
  g_autoptr (TfStream) stream = NULL;
  TfPerfFraming framing = { 0 };
  int fd = tf_open_regular (path);
  struct stat status;

  if (fd < 0)
    return false;
  stream = tf_stream_new_for_range (fd, 0, fstat (fd, &status) == 0 ? (uint64_t) status.st_size : 0,
                                    NULL);
  while (!stream->at_end &&
         tf_stream_fill (stream, tf_stream_peek (stream).length + self->reader.settings->chunk_size,
                         NULL))
    tf_stream_consume (stream, tf_perf_read_records (self, &framing, tf_stream_peek (stream)));

  self->is_cut_off |= !stream->at_end || tf_stream_peek (stream).length > 0 || framing.is_broken;
  tf_perf_framing_clear (&framing);
  close (fd);
  return true;
}

static void
warn (TfPerfReader *self)
{
  TfReader *reader = &self->reader;
  size_t n_malformed = reader->faults[TF_PERF_FAULT_MALFORMED].count;
  size_t n_lost = MAX (reader->faults[TF_PERF_FAULT_LOST].count,
                       reader->faults[TF_PERF_FAULT_LOST_SAMPLES].count);
  size_t n_incomplete = self->deferred.n_incomplete;

  if (self->is_cut_off)
    tf_reader_warn (reader, _ ("the file is cut off; its whole records were read"));
  else if (self->framing.is_broken)
    tf_reader_warn (reader, _ ("a record is damaged; it and all after it were skipped"));
  if (n_malformed > 0)
    tf_reader_warn (reader,
                    tf_ngettext ("skipped %zu damaged record", "skipped %zu damaged records",
                                 n_malformed),
                    n_malformed);
  if (n_lost > 0)
    tf_reader_warn (reader,
                    tf_ngettext ("the recorder lost %zu sample", "the recorder lost %zu samples",
                                 n_lost),
                    n_lost);

  /* A few threads are always in the kernel when a recording ends. */
  if (100 * n_incomplete > reader->recording->samples.length)
    tf_reader_warn (
        reader,
        tf_ngettext (
            "%zu sample lacks its callers in user space, which were deferred and never recorded",
            "%zu samples lack their callers in user space, which were deferred and never recorded",
            n_incomplete),
        n_incomplete);
  if (reader->faults[TF_PERF_FAULT_NOT_UNWOUND].count > 0)
    tf_reader_warn (
        reader,
        _ ("stacks are unwound only for x86-64 and AArch64; open the output of “perf script” instead"));
}

static void
drain (TfReader *reader)
{
  TfPerfReader *self = (TfPerfReader *) reader;
  unsigned n_parts = 0;

  if (reader->is_growing)
    tf_perf_order_release_old (&self->order, tf_perf_replay, self);
  else
    {
      if (self->gathered != NULL)
        {
          read_file_header (self);
          read_data (self, (TfText){ self->gathered->str, self->gathered->len });
        }
      while (self->is_folder && reader->path != NULL && read_part (self, n_parts))
        n_parts++;
      tf_perf_order_flush (&self->order, true, tf_perf_replay, self);
      tf_perf_release_deferred (self);
    }
  tf_perf_end_replay (self);
  tf_native_expect_change (self->native);
}

static void
finish (TfReader *reader)
{
  TfPerfReader *self = (TfPerfReader *) reader;

  if (self->android != NULL)
    reader->format = &tf_format_simpleperf_raw;
  tf_perf_events_finish (&self->events, reader->recording);
  tf_add_off_cpu (reader->recording, &self->run_points);
  warn (self);
  tf_native_finish (self->native);
  tf_reader_add_waits (reader);
}

static TfGrowth
get_growth (TfText head)
{
  if (head.length < FILE_HEADER_SIZE)
    return TF_GROWTH_UNKNOWN;
  if (tf_text_get_number (head, MAGIC.length, sizeof (uint64_t)) == PIPE_HEADER_SIZE)
    return TF_GROWTH_LOG;
  return tf_text_get_number (head, AT_DATA_SIZE, sizeof (uint64_t)) == 0 ? TF_GROWTH_DRAFT
                                                                         : TF_GROWTH_NONE;
}

/* Functions and threads stay, because addresses and tasks are mapped to them. */
static void
compact (TfReader *reader)
{
  TfPerfReader *self = (TfPerfReader *) reader;

  if (self->android != NULL)
    return;
  tf_recording_prune_stacks (reader->recording, &reader->recording->stacks);
  tf_native_forget_stacks (self->native);
}

static void
init (TfReader *reader)
{
  TfPerfReader *self = (TfPerfReader *) reader;
  struct utsname own;

  /* A recording that does not say otherwise is taken for one of this machine. */
  self->machine = tf_reader_get_machine (reader);
  self->architecture = tf_architecture_find (tf_text (uname (&own) == 0 ? own.machine : ""));
  self->data_end = UINT64_MAX;
  self->pieces = g_string_new (NULL);
  self->native = tf_native_new (reader, &self->machine);
}

static void
clear (TfReader *reader)
{
  TfPerfReader *self = (TfPerfReader *) reader;

  tf_perf_end_replay (self);
  tf_deferred_samples_clear (&self->deferred);
  tf_perf_order_clear (&self->order);
  tf_perf_framing_clear (&self->framing);
  tf_perf_events_clear (&self->events);
  tf_tasks_clear (&self->tasks);
  tf_native_free (self->native);
  g_clear_pointer (&self->android, tf_android_free);
  tf_vector_clear (&self->run_points);
  tf_keys_clear (&self->counter_ids);
  tf_vector_clear (&self->counter_values);
  tf_vector_clear (&self->calls);
  g_string_free (self->pieces, TRUE);
  if (self->gathered != NULL)
    g_string_free (self->gathered, TRUE);
}

const TfFormat tf_format_perf_data = {
  .name = "perf-data",
  .reader_size = sizeof (TfPerfReader),
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
  .get_growth = get_growth,
  .drain = drain,
  .compact = compact,
};

const TfFormat tf_format_simpleperf_raw = {
  .name = "simpleperf",
  .reader_size = sizeof (TfPerfReader),
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
  .drain = drain,
  .compact = compact,
};
