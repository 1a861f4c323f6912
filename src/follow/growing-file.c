#include "follow/growing-file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#define EXCERPT_SIZE 256

/* A copy of some bytes that were read, which shows later whether the file was rewritten. */
typedef struct {
  uint64_t offset;
  size_t length;
  char bytes[EXCERPT_SIZE];
} Excerpt;

struct TfGrowingFile {
  int fd;
  TfProgress *progress;
  uint64_t offset;
  bool has_ended;

  /* Of a file. */
  bool is_regular;
  bool skips_zeros;
  struct stat status;
  Excerpt first;
  Excerpt last;

  /* Of a pipe: all that was read before the commit. */
  GString *kept;
  bool is_committed;
};

typedef struct {
  TfStream stream;
  TfGrowingFile *file;
} GrowingStream;

TfGrowingFile *
tf_growing_file_new (int fd, bool is_regular, TfProgress *progress)
{
  TfGrowingFile *self = g_new (TfGrowingFile, 1);

  *self = (TfGrowingFile){
    .fd = fd,
    .progress = progress,
    .is_regular = is_regular,
    .kept = g_string_new (NULL),
  };
  if (!self->is_regular)
    fcntl (fd, F_SETPIPE_SZ, TF_PIPE_SIZE);
  return self;
}

void
tf_growing_file_free (TfGrowingFile *self)
{
  close (self->fd);
  g_string_free (self->kept, TRUE);
  g_free (self);
}

int
tf_growing_file_get_fd (const TfGrowingFile *self)
{
  return self->fd;
}

void
tf_growing_file_skip_zeros (TfGrowingFile *self)
{
  self->skips_zeros = true;
}

static void
keep_excerpts (TfGrowingFile *self, TfText text)
{
  size_t count = MIN (text.length, EXCERPT_SIZE - self->first.length);

  if (self->first.length == 0)
    self->first.offset = self->offset;
  memcpy (self->first.bytes + self->first.length, text.data, count);
  self->first.length += count;

  self->last.length = MIN (text.length, EXCERPT_SIZE);
  self->last.offset = self->offset + text.length - self->last.length;
  memcpy (self->last.bytes, tf_text_end (text) - self->last.length, self->last.length);
}

static gssize
read_file (TfGrowingFile *self, char *buffer, size_t size)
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
        keep_excerpts (self, (TfText){ buffer, (size_t) count });
      return count;
    }
}

static bool
is_readable (const TfGrowingFile *self)
{
  return poll (&(struct pollfd){ self->fd, POLLIN }, 1, 0) > 0;
}

static gssize
read_pipe (TfGrowingFile *self, char *buffer, size_t size)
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
read_growing (TfStream *stream, char *buffer, size_t size, GError **error)
{
  TfGrowingFile *self = ((GrowingStream *) stream)->file;
  gssize count;

  do
    count = self->is_regular ? read_file (self, buffer, size) : read_pipe (self, buffer, size);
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
move_back (TfGrowingFile *self, uint64_t count)
{
  self->offset -= count;
  self->first.length = MIN (self->first.length,
                            self->offset - MIN (self->offset, self->first.offset));
  self->last.length = 0;
  if (self->progress != NULL)
    self->progress->bytes_read -= MIN (count, self->progress->bytes_read);
}

TfStream *
tf_growing_file_open (TfGrowingFile *self)
{
  GrowingStream *stream = g_new (GrowingStream, 1);

  move_back (self, self->offset);
  *stream = (GrowingStream){ .stream = { .read = read_growing }, .file = self };
  return &stream->stream;
}

void
tf_growing_file_commit (TfGrowingFile *self)
{
  self->is_committed = true;
}

bool
tf_growing_file_refresh (TfGrowingFile *self)
{
  struct stat old = self->status;

  if (!self->is_regular)
    return !self->has_ended && is_readable (self);
  if (fstat (self->fd, &self->status) != 0)
    return false;
  if (self->progress != NULL && self->status.st_size > old.st_size)
    self->progress->bytes_expected += (uint64_t) (self->status.st_size - old.st_size);
  return !tf_file_is_unchanged (&old, &self->status);
}

void
tf_growing_file_unread (TfGrowingFile *self, TfStream *stream)
{
  if (!self->is_regular || stream->read != read_growing)
    return;
  move_back (self, stream->end - stream->start);
  stream->end = stream->start;
}

static bool
is_still_there (const TfGrowingFile *self, const Excerpt *excerpt)
{
  char bytes[EXCERPT_SIZE];

  return pread (self->fd, bytes, excerpt->length, (off_t) excerpt->offset) ==
             (gssize) excerpt->length &&
         memcmp (bytes, excerpt->bytes, excerpt->length) == 0;
}

bool
tf_growing_file_is_intact (const TfGrowingFile *self)
{
  return !self->is_regular ||
         (is_still_there (self, &self->first) && is_still_there (self, &self->last));
}

void
tf_growing_file_end (TfGrowingFile *self)
{
  self->has_ended |= self->is_regular;
}

bool
tf_growing_file_has_ended (const TfGrowingFile *self)
{
  return self->has_ended;
}
