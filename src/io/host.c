#include "io/host.h"

#include "io/sandbox.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_LINKS 40
#define READ_SIZE 65536

static char *
prefix_with_root (const char *root, const char *path)
{
  return g_strconcat (root != NULL ? root : tf_sandbox_get_host_prefix (path), path, NULL);
}

/* An absolute link would lead out of the root, so links are followed here and not by the kernel. */
char *
tf_host_resolve (const char *root, const char *path)
{
  g_autoptr (GString) done = g_string_new (NULL);
  g_autoptr (GString) rest = g_string_new (path);
  unsigned n_links = 0;

  while (rest->len > 0 && rest->len + done->len < PATH_MAX && n_links <= MAX_LINKS)
    {
      size_t length = strcspn (rest->str, "/");
      g_autofree char *name = g_strndup (rest->str, length);
      g_autofree char *real = NULL;
      g_autofree char *target = NULL;
      size_t parent = done->len;

      g_string_erase (rest, 0, (gssize) MIN (length + 1, rest->len));
      if (g_str_equal (name, "..") && done->len > 0)
        g_string_truncate (done, (size_t) (strrchr (done->str, '/') - done->str));
      if (length == 0 || g_str_equal (name, ".") || g_str_equal (name, ".."))
        continue;

      g_string_append_printf (done, "/%s", name);
      real = prefix_with_root (root, done->str);
      target = g_file_read_link (real, NULL);
      if (target == NULL)
        continue;

      n_links++;
      g_string_truncate (done, target[0] == '/' ? 0 : parent);
      g_string_prepend_c (rest, '/');
      g_string_prepend (rest, target);
    }
  return rest->len == 0 ? prefix_with_root (root, done->str) : NULL;
}

int
tf_open_regular (const char *path)
{
  struct stat status;
  int fd = path != NULL && stat (path, &status) == 0 && S_ISREG (status.st_mode)
               ? open (path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK)
               : -1;

  if (fd < 0 || (fstat (fd, &status) == 0 && S_ISREG (status.st_mode)))
    return fd;
  close (fd);
  return -1;
}

GBytes *
tf_read_regular (const char *path, size_t max_size)
{
  g_autoptr (GString) content = g_string_new (NULL);
  int fd = tf_open_regular (path);
  char buffer[READ_SIZE];
  ssize_t count = -1;

  while (fd >= 0 && content->len <= max_size && (count = read (fd, buffer, sizeof buffer)) > 0)
    g_string_append_len (content, buffer, count);
  if (fd >= 0)
    close (fd);
  return count == 0 ? g_string_free_to_bytes (g_steal_pointer (&content)) : NULL;
}
