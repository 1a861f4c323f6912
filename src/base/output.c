#include "base/output.h"

#include "base/i18n.h"
#include "base/sandbox.h"

#include <errno.h>
#include <fcntl.h>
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
  return g_mkdir_with_parents (path, 0777) == 0 || fail (path, error);
}

bool
tf_output_open (TfOutput *output, const char *path, GError **error)
{
  g_autofree char *directory = g_path_get_dirname (path);
  g_autofree char *temporary_path = g_build_filename (directory, ".tailfire-XXXXXX", NULL);
  int fd;

  *output = (TfOutput){ .path = g_strdup (path) };
  fd = g_mkstemp_full (temporary_path, O_WRONLY | O_CLOEXEC, 0666);
  if (fd < 0)
    return fail (output->path, error);

  output->temporary_path = g_steal_pointer (&temporary_path);
  output->stream = fdopen (fd, "w");
  if (output->stream != NULL)
    return true;
  fail (output->path, error);
  close (fd);
  return false;
}

bool
tf_output_commit (TfOutput *output, GError **error)
{
  if (fflush (output->stream) != 0 || ferror (output->stream) ||
      fclose (g_steal_pointer (&output->stream)) != 0 ||
      rename (output->temporary_path, output->path) != 0)
    return fail (output->path, error);
  g_clear_pointer (&output->temporary_path, g_free);
  return true;
}

void
tf_output_clear (TfOutput *output)
{
  if (output->stream != NULL)
    fclose (output->stream);
  if (output->temporary_path != NULL)
    unlink (output->temporary_path);
  g_free (output->temporary_path);
  g_free (output->path);
}
