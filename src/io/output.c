#include "io/output.h"

#include "base/i18n.h"
#include "io/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static bool
fail (const char *path, GError **error)
{
  g_autofree char *cause = tf_sandbox_describe_failure (path, errno, true);

  return tf_fail (error, TF_ERROR_OUTPUT, _ ("cannot write %s: %s"), path, cause);
}

bool
tf_output_make_folder (const char *path, GError **error)
{
  if (g_mkdir_with_parents (path, 0777) != 0)
    return fail (path, error);
  return true;
}

static char *
make_template (const TfOutput *output)
{
  g_autofree char *directory = g_path_get_dirname (output->target);

  return g_build_filename (directory, ".tailfire-XXXXXX", NULL);
}

/* A file without a name leaves nothing behind if the process is killed, but not every file system
 * has those. */
static int
open_temporary (TfOutput *output)
{
  g_autofree char *directory = g_path_get_dirname (output->target);
  g_autofree char *path = make_template (output);
  int fd = g_file_test ("/proc/self/fd", G_FILE_TEST_IS_DIR)
               ? open (directory, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666)
               : -1;

  if (fd < 0 && (fd = g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0666)) >= 0)
    output->temporary_path = g_steal_pointer (&path);
  return fd;
}

static bool
name_temporary (TfOutput *output)
{
  g_autofree char *link = g_strdup_printf ("/proc/self/fd/%d", fileno (output->stream));
  g_autofree char *template = make_template (output);
  g_autofree char *path = g_strdup_printf ("%.*s%08x%08x",
                                           (int) (strlen (template) - strlen ("XXXXXX")), template,
                                           g_random_int (), g_random_int ());

  if (output->temporary_path == NULL &&
      linkat (AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0)
    output->temporary_path = g_steal_pointer (&path);
  return output->temporary_path != NULL;
}

/* Replacing a file needs only the right to write its folder, and root has every right. */
static bool
is_read_only (const char *path, const struct stat *status)
{
  return S_ISREG (status->st_mode) && ((status->st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0 ||
                                       (access (path, W_OK) != 0 && errno == EACCES));
}

bool
tf_output_open (TfOutput *output, const char *path, GError **error)
{
  struct stat status;
  bool exists = stat (path, &status) == 0;
  int fd;

  *output = (TfOutput){ .path = g_strdup (path) };
  if (exists && is_read_only (path, &status))
    return tf_fail (error, TF_ERROR_OUTPUT, _ ("cannot write %s: %s"), path,
                    _ ("the file is read-only"));
  if (exists && !S_ISREG (status.st_mode))
    fd = open (path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
  else
    {
      output->target = exists ? realpath (path, NULL) : g_strdup (path);
      fd = output->target != NULL ? open_temporary (output) : -1;
    }
  if (fd < 0)
    return fail (output->path, error);

  if (exists && output->target != NULL)
    fchmod (fd, status.st_mode & 0777);
  output->stream = fdopen (fd, "w");
  if (output->stream != NULL)
    return true;
  fail (output->path, error);
  close (fd);
  return false;
}

static bool
close_stream (TfOutput *output)
{
  return fflush (output->stream) == 0 && !ferror (output->stream) &&
         (output->target == NULL || name_temporary (output)) &&
         fclose (g_steal_pointer (&output->stream)) == 0;
}

bool
tf_output_commit (TfOutput *output, GError **error)
{
  if ((output->stream != NULL && !close_stream (output)) ||
      (output->target != NULL && rename (output->temporary_path, output->target) != 0))
    return fail (output->path, error);
  g_clear_pointer (&output->temporary_path, g_free);
  return true;
}

/* The name is in plain sight, since after a kill that file is all there is. */
static bool
name_draft (TfOutput *output)
{
  g_autofree char *path = g_strconcat (output->target, ".partial-XXXXXX", NULL);
  int fd = g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600);

  if (fd < 0)
    return false;
  close (fd);
  fclose (g_steal_pointer (&output->stream));
  if (output->temporary_path != NULL)
    unlink (output->temporary_path);
  g_free (output->temporary_path);
  output->temporary_path = g_steal_pointer (&path);
  return true;
}

const char *
tf_output_hand_over (TfOutput *output, GError **error)
{
  if (output->target == NULL)
    tf_fail (error, TF_ERROR_OUTPUT, _ ("cannot write %s: %s"), output->path,
             _ ("it must be a regular file"));
  else if (!name_draft (output))
    fail (output->path, error);
  else
    return output->temporary_path;
  return NULL;
}

bool
tf_output_open_spool (TfOutput *output, GError **error)
{
  /* A script may run without a home. */
  bool has_cache = tf_output_make_folder (g_get_user_cache_dir (), NULL) &&
                   access (g_get_user_cache_dir (), W_OK) == 0;
  g_autofree char *name = g_uuid_string_random ();
  g_autofree char *path = g_build_filename (has_cache ? g_get_user_cache_dir () : g_get_tmp_dir (),
                                            name, NULL);

  if (!tf_output_open (output, path, error))
    return false;
  fchmod (fileno (output->stream), 0600);
  return true;
}

GBytes *
tf_output_map (TfOutput *output, GError **error)
{
  g_autoptr (GMappedFile) file = NULL;

  if (fflush (output->stream) != 0 || ferror (output->stream))
    fail (output->path, error);
  else
    file = g_mapped_file_new_from_fd (fileno (output->stream), FALSE, error);
  return file != NULL ? g_mapped_file_get_bytes (file) : NULL;
}

void
tf_output_clear (TfOutput *output)
{
  if (output->stream != NULL)
    fclose (output->stream);
  if (output->temporary_path != NULL)
    unlink (output->temporary_path);
  g_free (output->temporary_path);
  g_free (output->target);
  g_free (output->path);
}

FILE *
tf_buffer_open (TfBuffer *buffer)
{
  buffer->stream = open_memstream (&buffer->data, &buffer->length);
  if (buffer->stream == NULL)
    g_error ("Out of memory");
  return buffer->stream;
}

GBytes *
tf_buffer_take_bytes (TfBuffer *buffer)
{
  fclose (g_steal_pointer (&buffer->stream));
  return g_bytes_new_take (g_steal_pointer (&buffer->data), buffer->length);
}

void
tf_buffer_clear (TfBuffer *buffer)
{
  if (buffer->stream != NULL)
    fclose (buffer->stream);
  g_free (buffer->data);
}
