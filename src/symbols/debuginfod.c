#include "symbols/debuginfod.h"

#include "base/i18n.h"

#include <elfutils/debuginfod.h>
#include <errno.h>
#include <gmodule.h>
#include <unistd.h>

/* The library is loaded when it is first needed. With curl and all that curl links, it would
 * otherwise add half to the time that every command takes to start. */
#define LIBRARY_NAME "libdebuginfod.so.1"

static struct {
  typeof (debuginfod_begin) *begin;
  typeof (debuginfod_end) *end;
  typeof (debuginfod_find_debuginfo) *find_debuginfo;
  typeof (debuginfod_find_executable) *find_executable;
  typeof (debuginfod_find_source) *find_source;
  typeof (debuginfod_get_user_data) *get_user_data;
  typeof (debuginfod_set_progressfn) *set_progressfn;
  typeof (debuginfod_set_user_data) *set_user_data;
} library;

#define LOAD_FUNCTION(module, name) \
  g_module_symbol (module, "debuginfod_" #name, (void **) &library.name)

static bool
load_functions (GModule *module)
{
  return module != NULL && LOAD_FUNCTION (module, begin) && LOAD_FUNCTION (module, end) &&
         LOAD_FUNCTION (module, find_debuginfo) && LOAD_FUNCTION (module, find_executable) &&
         LOAD_FUNCTION (module, find_source) && LOAD_FUNCTION (module, get_user_data) &&
         LOAD_FUNCTION (module, set_progressfn) && LOAD_FUNCTION (module, set_user_data);
}

static bool
load_library (GError **error)
{
  static char *failure; /* empty if there was none */

  if (g_once_init_enter (&failure))
    {
      bool is_loaded = load_functions (g_module_open (LIBRARY_NAME, G_MODULE_BIND_LOCAL));

      g_once_init_leave (&failure, g_strdup (is_loaded ? "" : g_module_error ()));
    }
  return failure[0] == '\0' || tf_fail (error, TF_ERROR_INPUT, "%s", failure);
}

/* How much of this download has been added to the progress. */
typedef struct {
  TfDownloadWatch watch;
  long n_received;
  long n_expected;
} Transfer;

const char *
tf_debuginfod_get_servers (void)
{
  const char *servers = g_getenv (DEBUGINFOD_URLS_ENV_VAR);

  return servers != NULL && servers[strspn (servers, " ")] != '\0' ? servers : NULL;
}

char *
tf_debuginfod_locate_cached (TfArtifact artifact, const char *build_id)
{
  g_autofree char *usual = g_build_filename (g_get_user_cache_dir (), "debuginfod_client", NULL);
  const char *chosen = g_getenv (DEBUGINFOD_CACHE_PATH_ENV_VAR);

  if (build_id[0] == '\0')
    return NULL;
  return g_build_filename (chosen != NULL ? chosen : usual, build_id,
                           artifact == TF_ARTIFACT_BINARY ? "executable" : "debuginfo", NULL);
}

/* Until the size is known, the library counts its turns of waiting and not bytes. */
static int
report_progress (debuginfod_client *client, long n_received, long n_expected)
{
  Transfer *transfer = library.get_user_data (client);
  TfProgress *progress = transfer->watch.progress;

  if (progress != NULL && n_expected > 0 && n_expected >= transfer->n_expected &&
      n_received >= transfer->n_received)
    {
      progress->bytes_expected += (uint64_t) (n_expected - transfer->n_expected);
      progress->bytes_read += (uint64_t) (n_received - transfer->n_received);
      transfer->n_expected = n_expected;
      transfer->n_received = n_received;
    }
  return g_cancellable_is_cancelled (transfer->watch.cancellable);
}

/* Returns a descriptor, or an errno value with a minus sign. */
static int
ask (debuginfod_client *client, TfArtifact artifact, const char *build_id, const char *name,
     char **path)
{
  const unsigned char *id = (const unsigned char *) build_id;

  if (artifact == TF_ARTIFACT_BINARY)
    return library.find_executable (client, id, 0, path);
  if (artifact == TF_ARTIFACT_DEBUG_FILE)
    return library.find_debuginfo (client, id, 0, path);
  return library.find_source (client, id, 0, name, path);
}

char *
tf_debuginfod_download (TfArtifact artifact, const char *build_id, const char *name,
                        TfDownloadWatch watch, GError **error)
{
  Transfer transfer = { .watch = watch };
  debuginfod_client *client;
  char *path = NULL;
  int result;

  if (g_cancellable_set_error_if_cancelled (watch.cancellable, error))
    return NULL;
  if (tf_debuginfod_get_servers () == NULL)
    {
      tf_fail (error, TF_ERROR_INPUT, _ ("DEBUGINFOD_URLS names no server"));
      return NULL;
    }
  if (!load_library (error))
    return NULL;
  client = library.begin ();
  if (client == NULL)
    {
      tf_fail (error, TF_ERROR_MEMORY, "%s", g_strerror (ENOMEM));
      return NULL;
    }

  library.set_user_data (client, &transfer);
  library.set_progressfn (client, report_progress);
  result = ask (client, artifact, build_id, name, &path);
  library.end (client);

  if (result >= 0)
    close (result);
  else
    tf_fail (error, TF_ERROR_INPUT, "%s",
             result == -ENOENT ? _ ("no server has them") : g_strerror (-result));
  return result >= 0 ? path : NULL;
}
