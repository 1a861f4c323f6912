#include "import/reader.h"

#include "io/json.h"

#define MAX_GATHERED_GIGABYTES 4

/* Ids are 32 bits wide, and frames give one of them up. */
#define MAX_STACKS 1500000000U
#define MAX_SAMPLES 1000000000U

#define BYTES_PER_CHECK ((uint64_t) 2 * 1024 * 1024)
#define NAME_BYTES_PER_CHECK (8 * BYTES_PER_CHECK)

#define LONG_NAME_KILOBYTES 4
#define MAX_LONG_NAME_GIGABYTES 2

/* Large enough to make system calls rare, small enough to stay in the processor's cache. */
#define CHUNK_SIZE ((size_t) 512 * 1024)

void
tf_read_settings_complete (TfReadSettings *settings)
{
  if (settings->n_threads == 0)
    settings->n_threads = g_get_num_processors ();
  if (settings->chunk_size == 0)
    settings->chunk_size = CHUNK_SIZE;
}

TfReader *
tf_reader_new (const TfFormat *format, const char *name, const TfReadSettings *settings)
{
  TfReader *reader = g_malloc0 (format->reader_size);

  *reader = (TfReader){
    .format = format,
    .settings = settings,
    .name = name,
    .recording = tf_recording_new (),
    .fd = -1,
    .clock_offset = format->has_wall_time ? 0 : TF_NO_TIME,
  };
  if (format->init != NULL)
    format->init (reader);
  return reader;
}

void
tf_reader_free (TfReader *reader)
{
  if (reader->format->clear != NULL)
    reader->format->clear (reader);
  g_clear_pointer (&reader->recording, tf_recording_unref);
  g_clear_error (&reader->error);
  g_free (reader);
}

/* Doubling what is offered keeps a long record from being scanned over and over. */
size_t
tf_reader_get_read_size (const TfReader *reader, size_t n_leftover)
{
  return MIN (n_leftover + MAX (n_leftover, reader->settings->chunk_size), TF_MAX_RECORD_SIZE + 1);
}

bool
tf_reader_feed (TfReader *reader, TfStream *stream, GError **error)
{
  uint64_t position = stream->position;

  if (reader->format->is_json && !tf_json_check_room (tf_stream_peek (stream), error))
    return false;

  /* The last record of a damaged stream may look whole without being so. */
  tf_stream_consume (stream, reader->format->feed (reader, tf_stream_peek (stream),
                                                   stream->at_end &&
                                                       tf_stream_get_damage (stream) == NULL));
  if (reader->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&reader->error));
      return false;
    }
  if (tf_stream_peek (stream).length > TF_MAX_RECORD_SIZE)
    return tf_fail (error, TF_ERROR_INPUT, _ ("a line or record is longer than %d MB, the limit"),
                    TF_MAX_RECORD_MEGABYTES);
  if (stream->position / BYTES_PER_CHECK > position / BYTES_PER_CHECK && tf_memory_is_low ())
    return tf_memory_fail (error);
  if (reader->recording->samples.length + reader->recording->spans.length > MAX_SAMPLES)
    return tf_fail (error, TF_ERROR_INPUT, _ ("more than %u samples, the limit"), MAX_SAMPLES);
  if (tf_tree_get_size (&reader->recording->stacks) > MAX_STACKS)
    return tf_fail (error, TF_ERROR_INPUT, _ ("more than %u distinct stacks, the limit"),
                    MAX_STACKS);
  return true;
}

void
tf_reader_check_stream (TfReader *reader, const TfStream *stream)
{
  const char *damage = tf_stream_get_damage (stream);

  if (damage != NULL)
    /* Translators: %s is a cause, such as “the file is cut off”. */
    tf_reader_warn (reader, _ ("%s; the unfinished record and anything after it were skipped"),
                    damage);
}

TfRecording *
tf_reader_finish (TfReader *reader, GError **error)
{
  tf_reader_drain (reader);
  reader->format->finish (reader);
  if (reader->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&reader->error));
      return NULL;
    }
  tf_recording_add_file (reader->recording, (TfInputFile){
                                                .name = reader->name,
                                                .format = reader->format->name,
                                                .id = reader->file_id,
                                                .clock_offset = reader->clock_offset,
                                                .process_id = reader->process_id,
                                            });
  return g_steal_pointer (&reader->recording);
}

void
tf_reader_drain (TfReader *reader)
{
  if (reader->format->drain != NULL)
    reader->format->drain (reader);
}

TfRecording *
tf_reader_preview (TfReader *reader, GError **error)
{
  TfRecording *own = reader->recording;
  TfRecording *preview;

  tf_reader_drain (reader);
  reader->recording = tf_recording_copy (own);
  preview = tf_reader_finish (reader, error);
  g_clear_pointer (&reader->recording, tf_recording_unref);
  reader->recording = own;
  return preview;
}

void
tf_reader_compact (TfReader *reader)
{
  if (reader->format->compact != NULL)
    reader->format->compact (reader);
  else
    tf_recording_compact (&reader->recording);
}

TfGrowth
tf_growth_of_log (TfText head)
{
  return TF_GROWTH_LOG;
}

/* Returns false if the reader has failed, now or before. */
static bool
count_names (TfReader *reader, uint64_t n_bytes, uint64_t n_long_bytes)
{
  uint64_t n_checks = reader->name_bytes / NAME_BYTES_PER_CHECK;

  if (reader->error != NULL)
    return false;

  reader->name_bytes += n_bytes;
  reader->long_name_bytes += n_long_bytes;
  if (reader->long_name_bytes > (uint64_t) MAX_LONG_NAME_GIGABYTES << 30)
    return tf_reader_fail (
        reader,
        _ ("names longer than %d KB are used so often that they add up to more than %d GB, the limit"),
        LONG_NAME_KILOBYTES, MAX_LONG_NAME_GIGABYTES);

  /* The allocator takes memory in much larger steps than names do. */
  if (reader->name_bytes / NAME_BYTES_PER_CHECK != n_checks &&
      !tf_memory_has_room (8 * NAME_BYTES_PER_CHECK + 2 * n_bytes))
    return tf_memory_fail (&reader->error);
  return true;
}

TfText
tf_reader_use_name (TfReader *reader, TfText name)
{
  bool is_long = name.length > (size_t) LONG_NAME_KILOBYTES << 10;

  if (!count_names (reader, name.length, is_long ? name.length : 0))
    return TF_TEXT ("");
  return name;
}

void
tf_reader_absorb (TfReader *reader, const TfReader *later, size_t offset)
{
  g_auto (TfRenumbering) ids = { 0 };

  if (later->error != NULL && reader->error == NULL)
    reader->error = g_error_copy (later->error);
  if (!count_names (reader, later->name_bytes, later->long_name_bytes))
    return;

  tf_recording_merge (reader->recording, later->recording, TF_MERGE_ALL, &ids);
  if (reader->format->absorb != NULL)
    reader->format->absorb (reader, later, ids);
  for (size_t kind = 0; kind < TF_MAX_FAULT_KINDS; kind++)
    tf_fault_add (&reader->faults[kind], later->faults[kind].count,
                  offset + later->faults[kind].first_position);
  reader->position += later->position;
}

bool
tf_check_gathered_size (uint64_t size, GError **error)
{
  if (size > (uint64_t) MAX_GATHERED_GIGABYTES << 30)
    return tf_fail (error, TF_ERROR_INPUT, _ ("larger than %d GB, the limit for this format"),
                    MAX_GATHERED_GIGABYTES);
  return true;
}

size_t
tf_reader_gather (TfReader *reader, GString *bytes, TfText text)
{
  if (reader->error == NULL && tf_check_gathered_size (bytes->len + text.length, &reader->error))
    g_string_append_len (bytes, text.data, (gssize) text.length);
  return text.length;
}

bool
tf_reader_fail (TfReader *reader, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  if (reader->error == NULL)
    reader->error = g_error_new_valist (TF_ERROR, TF_ERROR_INPUT, format, arguments);
  va_end (arguments);
  return false;
}

void
tf_reader_warn (TfReader *reader, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  tf_warnings_add (&reader->recording->warnings, "%s: %s", reader->name, message);
}
