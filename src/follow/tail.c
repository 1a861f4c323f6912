#include "follow/tail.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#define WITNESS_SIZE 256

/* Some bytes as they were read. */
typedef struct {
  uint64_t offset;
  size_t length;
  char bytes[WITNESS_SIZE];
} Witness;

struct TfTail {
  int fd;
  TfProgress *progress;
  uint64_t offset;
  bool has_ended;

  /* Of a file. */
  bool is_file;
  bool skips_zeros;
  struct stat status;
  Witness first;
  Witness last;

  /* Of a pipe: all that was read before the commit. */
  GString *kept;
  bool is_committed;
};

typedef struct {
  TfStream stream;
  TfTail *tail;
} TailStream;

TfTail *
tf_tail_new (int fd, bool is_file, TfProgress *progress)
{
  TfTail *self = g_new (TfTail, 1);

  *self = (TfTail){ fd, progress, .is_file = is_file, .kept = g_string_new (NULL) };
  if (!self->is_file)
    fcntl (fd, F_SETPIPE_SZ, TF_PIPE_SIZE);
  return self;
}

void
tf_tail_free (TfTail *self)
{
  close (self->fd);
  g_string_free (self->kept, TRUE);
  g_free (self);
}

int
tf_tail_get_fd (const TfTail *self)
{
  return self->fd;
}

void
tf_tail_skip_zeros (TfTail *self)
{
  self->skips_zeros = true;
}

static void
witness (TfTail *self, TfText text)
{
  size_t count = MIN (text.length, WITNESS_SIZE - self->first.length);

  if (self->first.length == 0)
    self->first.offset = self->offset;
  memcpy (self->first.bytes + self->first.length, text.data, count);
  self->first.length += count;

  self->last.length = MIN (text.length, WITNESS_SIZE);
  self->last.offset = self->offset + text.length - self->last.length;
  memcpy (self->last.bytes, tf_text_end (text) - self->last.length, self->last.length);
}

static gssize
read_file (TfTail *self, char *buffer, size_t size)
{
  for (;;)
    {
      uint64_t end = MAX ((uint64_t) self->status.st_size, self->offset);
      gssize count = pread (self->fd, buffer, MIN (size, end - self->offset), (off_t) self->offset);
      gssize n_zeros = 0;

      while (self->skips_zeros && self->first.length == 0 && n_zeros < count &&
             buffer[n_zeros] == '\0')
        n_zeros++;
      self->offset += (uint64_t) n_zeros;
      if (n_zeros > 0)
        continue;
      if (count > 0)
        witness (self, (TfText){ buffer, (size_t) count });
      return count;
    }
}

static bool
is_readable (const TfTail *self)
{
  return poll (&(struct pollfd){ self->fd, POLLIN }, 1, 0) > 0;
}

static gssize
read_pipe (TfTail *self, char *buffer, size_t size)
{
  gssize count;

  if (self->offset < self->kept->len)
    {
      size = MIN (size, self->kept->len - self->offset);
      memcpy (buffer, self->kept->str + self->offset, size);
      return (gssize) size;
    }
  if (self->has_ended || !is_readable (self))
    return 0;

  count = read (self->fd, buffer, size);
  self->has_ended = count == 0;
  if (count > 0 && !self->is_committed)
    g_string_append_len (self->kept, buffer, count);
  return count < 0 && errno == EAGAIN ? 0 : count;
}

static gssize
read_tail (TfStream *stream, char *buffer, size_t size, GError **error)
{
  TfTail *self = ((TailStream *) stream)->tail;
  gssize count;

  do
    count = (self->is_file ? read_file : read_pipe) (self, buffer, size);
  while (count < 0 && errno == EINTR);

  if (count < 0)
    {
      tf_fail (error, TF_ERROR_INPUT, "%s", g_strerror (errno));
      return -1;
    }
  stream->would_block = count == 0 && !self->has_ended;
  self->offset += (uint64_t) count;
  if (self->progress != NULL)
    self->progress->bytes_read += (uint64_t) count;
  return count;
}

static void
move_back (TfTail *self, uint64_t count)
{
  self->offset -= count;
  self->first.length = MIN (self->first.length,
                            self->offset - MIN (self->offset, self->first.offset));
  self->last.length = 0;
  if (self->progress != NULL)
    self->progress->bytes_read -= MIN (count, self->progress->bytes_read);
}

TfStream *
tf_tail_open (TfTail *self)
{
  TailStream *stream = g_new (TailStream, 1);

  move_back (self, self->offset);
  *stream = (TailStream){ { .read = read_tail }, self };
  return &stream->stream;
}

void
tf_tail_commit (TfTail *self)
{
  self->is_committed = true;
}

bool
tf_tail_refresh (TfTail *self)
{
  struct stat old = self->status;

  if (!self->is_file)
    return !self->has_ended && is_readable (self);
  if (fstat (self->fd, &self->status) != 0)
    return false;
  if (self->progress != NULL && self->status.st_size > old.st_size)
    self->progress->bytes_expected += (uint64_t) (self->status.st_size - old.st_size);
  return !tf_stamps_equal (&old, &self->status);
}

void
tf_tail_unread (TfTail *self, TfStream *stream)
{
  if (!self->is_file || stream->read != read_tail)
    return;
  move_back (self, stream->end - stream->start);
  stream->end = stream->start;
}

static bool
is_still_there (const TfTail *self, const Witness *witness)
{
  char bytes[WITNESS_SIZE];

  return pread (self->fd, bytes, witness->length, (off_t) witness->offset) ==
             (gssize) witness->length &&
         memcmp (bytes, witness->bytes, witness->length) == 0;
}

bool
tf_tail_is_intact (const TfTail *self)
{
  return !self->is_file ||
         (is_still_there (self, &self->first) && is_still_there (self, &self->last));
}

void
tf_tail_end (TfTail *self)
{
  self->has_ended |= self->is_file;
}

bool
tf_tail_has_ended (const TfTail *self)
{
  return self->has_ended;
}
