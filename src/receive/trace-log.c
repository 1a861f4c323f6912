#include "receive/trace-log.h"

#include "base/i18n.h"
#include "io/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

struct TfTraceLog {
  char *path;
  int fd;
  bool is_regular;
  off_t size;
};

static bool
fail (const TfTraceLog *self, const char *cause, GError **error)
{
  return tf_fail (error, TF_ERROR_OUTPUT, _ ("cannot write %s: %s"), self->path, cause);
}

static bool
fail_with_errno (const TfTraceLog *self, GError **error)
{
  g_autofree char *cause = tf_sandbox_describe_failure (self->path, errno, true);

  return fail (self, cause, error);
}

static bool
open_file (TfTraceLog *self, GError **error)
{
  struct stat status;

  self->fd = open (self->path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOCTTY, 0600);
  if (self->fd < 0 || fstat (self->fd, &status) != 0)
    return fail_with_errno (self, error);

  self->is_regular = S_ISREG (status.st_mode);
  if (!self->is_regular)
    return true;
  if ((status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0)
    return fail (self, _ ("the file is read-only"), error);
  if (flock (self->fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    return fail (self, _ ("another receiver is writing it"), error);
  return ftruncate (self->fd, 0) == 0 || fail_with_errno (self, error);
}

TfTraceLog *
tf_trace_log_new (const char *path, GError **error)
{
  g_autoptr (TfTraceLog) self = g_new0 (TfTraceLog, 1);

  self->path = g_strdup (path);
  if (g_str_equal (path, "-"))
    self->fd = dup (STDOUT_FILENO);
  else if (!open_file (self, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
tf_trace_log_free (TfTraceLog *self)
{
  if (self->fd >= 0)
    close (self->fd);
  g_free (self->path);
  g_free (self);
}

static bool
write_all (int fd, const char *data, size_t length)
{
  while (length > 0)
    {
      ssize_t count = write (fd, data, length);

      if (count < 0 && errno != EINTR)
        return false;
      data += MAX (count, 0);
      length -= (size_t) MAX (count, 0);
    }
  return true;
}

bool
tf_trace_log_add (TfTraceLog *self, const GString *line, GError **error)
{
  if (write_all (self->fd, line->str, line->len))
    {
      self->size += (off_t) line->len;
      return true;
    }

  fail_with_errno (self, error);
  if (self->is_regular && ftruncate (self->fd, self->size) != 0)
    g_debug ("%s ends in half a line", self->path);
  return false;
}
