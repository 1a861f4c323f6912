#include "io/stream.h"

#include "base/i18n.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

/* The buffer grows from here, so that a folder of small files costs little. */
#define MIN_CAPACITY 16384

/* Files are read, not mapped: a mapped file that someone truncates raises SIGBUS. */
typedef struct {
  TfStream stream;
  int fd;
  uint64_t position;
  uint64_t end;
  TfProgress *progress;
} RangeStream;

typedef struct {
  TfStream stream;
  GInputStream *input;
  GCancellable *cancellable;
  TfProgress *progress;
} GioStream;

static void
add_progress (TfProgress *progress, gssize count)
{
  if (progress != NULL && count > 0)
    progress->bytes_read += (uint64_t) count;
}

/* A file of /sys claims a size that it does not have, and takes no room. */
static bool
has_shrunk (const RangeStream *self)
{
  struct stat status;

  return fstat (self->fd, &status) == 0 &&
         ((uint64_t) status.st_size != self->end || status.st_blocks > 0);
}

static gssize
read_range (TfStream *stream, char *buffer, size_t size, GError **error)
{
  RangeStream *self = (RangeStream *) stream;
  gssize count;

  do
    count = pread (self->fd, buffer, MIN (size, self->end - self->position),
                   (off_t) self->position);
  while (count < 0 && errno == EINTR);

  if (count < 0)
    tf_fail (error, TF_ERROR_INPUT, "%s", g_strerror (errno));
  else
    self->position += (uint64_t) count;
  if (count == 0 && self->position < self->end && stream->damage == NULL && has_shrunk (self))
    stream->damage = g_strdup (_ ("the file was cut off while it was read"));
  add_progress (self->progress, count);
  return count;
}

TfStream *
tf_stream_new_for_range (int fd, uint64_t from, uint64_t to, TfProgress *progress)
{
  RangeStream *self = g_new (RangeStream, 1);

  *self = (RangeStream){
    .stream = { .read = read_range },
    .fd = fd,
    .position = from,
    .end = to,
    .progress = progress,
  };
  return &self->stream;
}

static gssize
read_gio (TfStream *stream, char *buffer, size_t size, GError **error)
{
  GioStream *self = (GioStream *) stream;
  gssize count = g_input_stream_read (self->input, buffer, size, self->cancellable, error);

  add_progress (self->progress, count);
  return count;
}

static void
finalize_gio (TfStream *stream)
{
  GioStream *self = (GioStream *) stream;

  g_clear_object (&self->input);
  g_clear_object (&self->cancellable);
}

TfStream *
tf_stream_new_for_gio (GInputStream *input, TfProgress *progress, GCancellable *cancellable)
{
  GioStream *self = g_new (GioStream, 1);

  *self = (GioStream){
    .stream = { .read = read_gio, .finalize = finalize_gio },
    .progress = progress,
  };
  g_set_object (&self->input, input);
  g_set_object (&self->cancellable, cancellable);
  return &self->stream;
}

/* Returns how many bytes to read next, on the way to having @length buffered. */
static size_t
make_room (TfStream *stream, size_t length)
{
  if (stream->start > 0)
    {
      stream->end -= stream->start;
      memmove (stream->buffer, stream->buffer + stream->start, stream->end);
      stream->start = 0;
    }
  if (stream->capacity - stream->end < TF_STREAM_MIN_READ)
    {
      stream->capacity = MIN (MAX (MIN_CAPACITY, stream->capacity * 4),
                              length + TF_STREAM_MIN_READ);
      stream->buffer = g_realloc (stream->buffer, stream->capacity);
    }
  return MAX (MIN (stream->capacity, length) - stream->end, TF_STREAM_MIN_READ);
}

bool
tf_stream_fill (TfStream *stream, size_t length, GError **error)
{
  stream->would_block = false;
  while (!stream->at_end && !stream->would_block && stream->end - stream->start < length)
    {
      size_t size = make_room (stream, length);
      gssize count = stream->read (stream, stream->buffer + stream->end, size, error);

      if (count < 0)
        return false;
      stream->end += (size_t) count;
      stream->at_end = count == 0 && !stream->would_block;
    }
  return true;
}

const char *
tf_stream_get_damage (const TfStream *stream)
{
  const char *damage = NULL;

  /* Damage to an outer layer is the cause of any in the layers inside it. */
  for (; stream != NULL; stream = stream->inner)
    if (stream->damage != NULL)
      damage = stream->damage;
  return damage;
}

void
tf_stream_free (TfStream *stream)
{
  while (stream != NULL)
    {
      TfStream *inner = stream->inner;

      if (stream->finalize != NULL)
        stream->finalize (stream);
      g_free (stream->damage);
      g_free (stream->buffer);
      g_free (stream);
      stream = inner;
    }
}
