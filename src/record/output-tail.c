#include "record/output-tail.h"

#include <fcntl.h>
#include <glib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define KEPT_BYTES 4000

int
tf_output_tail_open (void)
{
  int fd = memfd_create ("output", MFD_CLOEXEC);

  if (fd >= 0)
    fcntl (fd, F_SETFL, O_APPEND);
  return fd;
}

static off_t
find_start (int fd)
{
  struct stat status;

  return fstat (fd, &status) == 0 ? MAX (status.st_size - KEPT_BYTES, 0) : 0;
}

void
tf_output_tail_trim (int fd)
{
  if (find_start (fd) > 0)
    fallocate (fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, find_start (fd));
}

char *
tf_output_tail_read (int fd)
{
  char bytes[KEPT_BYTES];
  off_t start = find_start (fd);
  gssize length = pread (fd, bytes, sizeof bytes, start);
  g_autofree char *text = g_utf8_make_valid (bytes, MAX (length, 0));
  const char *line_end = start > 0 ? strchr (text, '\n') : NULL;

  return g_strstrip (g_strdup (line_end != NULL ? line_end : text));
}
