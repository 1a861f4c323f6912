#include "base/sandbox.h"

#include "base/i18n.h"

#include <errno.h>

/* These are the runtime's own, and no permission changes that. The host's are under /run/host. */
static const char *const replaced[] = { "/app",   "/bin",  "/etc", "/lib",
                                        "/lib64", "/sbin", "/usr", NULL };

/* `--filesystem=host` leaves these out. */
static const char *const hidden[] = { "/boot", "/root", "/run", "/var", NULL };

static bool
is_beneath (const char *path, const char *const *folders)
{
  for (; *folders != NULL; folders++)
    if (g_str_has_prefix (path, *folders) && strchr ("/", path[strlen (*folders)]) != NULL)
      return true;
  return false;
}

static bool
is_in_flatpak (void)
{
  return g_file_test ("/.flatpak-info", G_FILE_TEST_EXISTS);
}

const char *
tf_sandbox_get_host_prefix (const char *path)
{
  return is_beneath (path, replaced) && is_in_flatpak () ? "/run/host" : "";
}

static char *
suggest_override (const char *path, bool is_writing)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *quoted = g_shell_quote (folder);

  return g_strdup_printf ("flatpak override --user --filesystem=%s%s " TF_APP_ID, quoted,
                          is_writing ? "" : ":ro");
}

char *
tf_sandbox_describe_failure (const char *path, int code, bool is_writing)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *command = suggest_override (absolute, is_writing);

  if (!is_in_flatpak ())
    return g_strdup (g_strerror (code));

  /* Translators: the system's error message, then a command or a path. */
  if (is_writing && (code == EROFS || is_beneath (absolute, hidden)))
    return g_strdup_printf (_ ("%s. The Flatpak sandbox may not write there; allow it with: %s"),
                            g_strerror (code), command);
  if (!is_writing && code == ENOENT && is_beneath (absolute, replaced))
    return g_strdup_printf (_ ("%s. In the Flatpak sandbox, the host’s file would be /run/host%s"),
                            g_strerror (code), absolute);
  if (!is_writing && code == ENOENT && is_beneath (absolute, hidden))
    return g_strdup_printf (
        _ ("%s. The Flatpak sandbox hides that folder; pipe the file in, or allow it with: %s"),
        g_strerror (code), command);
  return g_strdup (g_strerror (code));
}
