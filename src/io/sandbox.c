#include "io/sandbox.h"

#include "base/i18n.h"

#include <errno.h>
#include <limits.h>
#include <sys/xattr.h>
#include <unistd.h>

#define FLATPAK_INFO "/.flatpak-info"
#define HOST_PATH_ATTRIBUTE "user.document-portal.host-path"
#define HOST_SERVICE "org.freedesktop.Flatpak"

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

bool
tf_sandbox_is_flatpak (void)
{
  return g_file_test (FLATPAK_INFO, G_FILE_TEST_EXISTS);
}

const char *
tf_sandbox_get_host_prefix (const char *path)
{
  return is_beneath (path, replaced) && tf_sandbox_is_flatpak () ? "/run/host" : "";
}

bool
tf_sandbox_is_document (const char *path)
{
  g_autofree char *usual = g_build_filename (g_get_user_runtime_dir (), "doc", NULL);

  return is_beneath (path, (const char *const[]){ usual, "/run/flatpak/doc", NULL }) &&
         tf_sandbox_is_flatpak ();
}

/* It asks for the folder's path, because a file that is to be saved does not exist yet. */
char *
tf_sandbox_resolve_document (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  char host_folder[PATH_MAX + 1] = "";

  if (tf_sandbox_is_document (path) &&
      getxattr (folder, HOST_PATH_ATTRIBUTE, host_folder, PATH_MAX) > 0 &&
      !is_beneath (host_folder, replaced) && access (host_folder, R_OK | X_OK) == 0)
    {
      g_autofree char *host_path = g_build_filename (host_folder, name, NULL);

      /* Some folders exist in the sandbox without what the host has in them. */
      if (g_file_test (host_path, G_FILE_TEST_EXISTS) == g_file_test (path, G_FILE_TEST_EXISTS))
        return g_steal_pointer (&host_path);
    }
  return g_strdup (path);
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

  if (!tf_sandbox_is_flatpak ())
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

bool
tf_sandbox_check_spawning (GError **error)
{
  g_autoptr (GKeyFile) info = g_key_file_new ();
  g_autofree char *policy = NULL;
  g_autofree char *sockets = NULL;

  if (!g_key_file_load_from_file (info, FLATPAK_INFO, G_KEY_FILE_NONE, NULL))
    return true;
  policy = g_key_file_get_string (info, "Session Bus Policy", HOST_SERVICE, NULL);
  sockets = g_key_file_get_string (info, "Context", "sockets", NULL);
  if (g_strcmp0 (policy, "talk") == 0 || g_strcmp0 (policy, "own") == 0)
    return true;
  if (sockets != NULL && strstr (sockets, "session-bus") != NULL)
    return true;
  return tf_fail (
      error, TF_ERROR_INPUT,
      /* Translators: %s is a command. */
      _ ("the Flatpak sandbox may not start programs on the host; allow it with this command, and start Tailfire again: %s"),
      "flatpak override --user --talk-name=" HOST_SERVICE " " TF_APP_ID);
}
