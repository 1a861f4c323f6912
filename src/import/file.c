#include "import/file.h"

#include "base/workers.h"
#include "import/format-table.h"
#include "io/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <sys/stat.h>
#include <unistd.h>

/* A smaller part is not worth a thread and a merge. */
#define MIN_CHUNKS_PER_PART 8

#define LARGE_FILE_SIZE ((uint64_t) 16 * 1024 * 1024)

typedef struct {
  const TfInput *input;
  const TfReadSettings *settings;
  TfProgress *progress;
  GCancellable *cancellable;

  int fd; /* of a regular file, else -1 */
  uint64_t size;
  const TfFormat *format;
  TfReader *reader;
  GError *error;
} File;

typedef struct {
  TfStream *stream;
  TfReader *reader;
  GError *error;
} Part;

static bool
feed_reader (File *file, TfReader *reader, TfStream *stream, GError **error)
{
  do
    if (g_cancellable_set_error_if_cancelled (file->cancellable, error) ||
        !tf_stream_fill (stream, tf_reader_get_read_size (reader, tf_stream_peek (stream).length),
                         error) ||
        !tf_reader_feed (reader, stream, error))
      return false;
  while (!stream->at_end);
  return true;
}

static void
read_part (void *job, void *data)
{
  Part *part = job;
  File *file = data;

  part->reader = tf_reader_new (file->format, file->input->name, file->settings);
  if (feed_reader (file, part->reader, part->stream, &part->error))
    tf_reader_check_stream (part->reader, part->stream);
}

static void
collect_part (void *job, void *data)
{
  g_autofree Part *part = job;
  g_autoptr (TfReader) reader = part->reader;
  g_autoptr (GError) error = part->error;
  File *file = data;

  tf_stream_free (part->stream);
  if (file->error != NULL)
    return;
  if (error != NULL)
    file->error = g_steal_pointer (&error);
  else if (file->reader == NULL)
    file->reader = g_steal_pointer (&reader);
  else
    tf_reader_absorb (file->reader, reader, file->reader->position);
}

/* Where a record starts at or after @offset; the file's size if none is near. */
static uint64_t
find_record (const File *file, uint64_t offset)
{
  g_autoptr (TfStream) stream = tf_stream_new_for_range (file->fd, offset, file->size, NULL);

  for (size_t length = file->settings->chunk_size / 8 + 1;
       length < TF_MAX_RECORD_SIZE && !stream->at_end && tf_stream_fill (stream, length, NULL);
       length *= 4)
    {
      TfText text = tf_stream_peek (stream);
      const char *record = file->format->find_record (text);

      if (record != NULL)
        return offset + (uint64_t) (record - text.data);
    }
  return file->size;
}

static unsigned
count_parts (const File *file, const TfStream *stream)
{
  if (file->fd < 0 || stream->inner != NULL || file->format->find_record == NULL)
    return 1;
  return (unsigned) MIN (file->settings->n_threads,
                         file->size / file->settings->chunk_size / MIN_CHUNKS_PER_PART);
}

/* Each thread reads a stretch of the file into tables of its own, which are merged in order. */
static void
read_in_parts (File *file, uint64_t start, unsigned n_parts)
{
  TfWorkers *workers = tf_workers_new (n_parts, read_part, collect_part, file);

  for (unsigned i = 1; i <= n_parts && start < file->size; i++)
    {
      uint64_t end = i < n_parts ? find_record (file, MAX (start, file->size / n_parts * i))
                                 : file->size;
      Part *part = g_new0 (Part, 1);

      part->stream = tf_stream_new_for_range (file->fd, start, end, file->progress);
      tf_workers_add (workers, part);
      start = end;
    }
  tf_workers_finish (workers);
}

static void
read_in_one_piece (File *file, TfStream *stream)
{
  file->reader = tf_reader_new (file->format, file->input->name, file->settings);
  if (file->fd >= 0 && stream->inner == NULL)
    {
      file->reader->fd = file->fd;
      file->reader->path = file->input->path;
    }
  if (feed_reader (file, file->reader, stream, &file->error))
    tf_reader_check_stream (file->reader, stream);
}

int
tf_file_open (const char *path, GError **error)
{
  /* Not blocking, so that waiting for a named pipe's writer can be cancelled. */
  int fd = open (path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);

  if (fd < 0)
    {
      g_autofree char *cause = tf_sandbox_describe_failure (path, errno, false);

      tf_fail (error, TF_ERROR_INPUT, "%s", cause);
    }
  return fd;
}

TfFileId
tf_file_identify (int fd)
{
  struct stat status;

  if (fstat (fd, &status) != 0 || !S_ISREG (status.st_mode))
    return (TfFileId){ 0 };
  return (TfFileId){ .device = status.st_dev, .inode = status.st_ino };
}

/* Standard input may be a file too. */
static TfFileId
identify (const File *file)
{
  GInputStream *pipe = file->input->pipe;

  return tf_file_identify (G_IS_UNIX_INPUT_STREAM (pipe)
                               ? g_unix_input_stream_get_fd (G_UNIX_INPUT_STREAM (pipe))
                               : file->fd);
}

static TfStream *
open_path (File *file)
{
  g_autoptr (GInputStream) pipe = NULL;
  int fd = tf_file_open (file->input->path, &file->error);
  struct stat status;

  if (fd < 0)
    return NULL;

  /* Files in /proc have content but no size. */
  if (fstat (fd, &status) == 0 && S_ISREG (status.st_mode) && status.st_size > 0)
    {
      file->fd = fd;
      file->size = (uint64_t) status.st_size;
      return tf_stream_new_for_range (fd, 0, file->size, file->progress);
    }

  pipe = g_unix_input_stream_new (fd, TRUE);
  return tf_stream_new_for_gio (pipe, file->progress, file->cancellable);
}

static TfStream *
open_input (File *file)
{
  g_autoptr (GInputStream) memory = NULL;

  if (file->input->path != NULL)
    return open_path (file);
  if (file->input->bytes != NULL)
    memory = g_memory_input_stream_new_from_bytes (file->input->bytes);
  return tf_stream_new_for_gio (memory != NULL ? memory : file->input->pipe, file->progress,
                                file->cancellable);
}

/* Unpacking makes a file no smaller, so its size tells at once. */
static bool
check_size (File *file)
{
  if (!file->format->is_read_whole)
    return true;
  return tf_check_gathered_size (file->size, &file->error) &&
         (file->size < LARGE_FILE_SIZE || tf_memory_has_room (file->size) ||
          tf_memory_fail (&file->error));
}

static void
read_file (File *file)
{
  g_autoptr (TfStream) stream = open_input (file);
  uint64_t start;
  unsigned n_parts;

  if (stream == NULL || !tf_stream_decode (&stream, &file->error))
    return;

  /* What decoding consumed of a plain file is its byte order mark. */
  start = stream->position;

  file->format = tf_format_detect (stream, file->settings->format, &file->error);
  if (file->format == NULL || !check_size (file))
    return;

  if (stream->inner != NULL && !stream->at_end && file->settings->n_threads > 1 &&
      (file->fd >= 0 || file->input->bytes != NULL))
    stream = tf_stream_new_ahead (stream);

  n_parts = count_parts (file, stream);
  if (n_parts > 1)
    read_in_parts (file, start, n_parts);
  else
    read_in_one_piece (file, stream);
}

TfRecording *
tf_file_read (const TfInput *input, const TfReadSettings *settings, TfProgress *progress,
              GCancellable *cancellable, GError **error)
{
  File file = {
    .input = input,
    .settings = settings,
    .progress = progress,
    .cancellable = cancellable,
    .fd = -1,
  };
  TfRecording *recording = NULL;

  read_file (&file);
  if (file.error == NULL && file.reader != NULL)
    {
      file.reader->file_id = identify (&file);
      recording = tf_reader_finish (file.reader, &file.error);
    }
  g_clear_pointer (&file.reader, tf_reader_free);
  if (file.fd >= 0)
    close (file.fd);
  if (recording == NULL)
    g_propagate_prefixed_error (error, file.error, "%s: ", input->name);
  return recording;
}
