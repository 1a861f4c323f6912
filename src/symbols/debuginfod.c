#include "symbols/debuginfod.h"

#include "base/i18n.h"

#include <elfutils/debuginfod.h>
#include <errno.h>
#include <unistd.h>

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
  Transfer *transfer = debuginfod_get_user_data (client);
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
    return debuginfod_find_executable (client, id, 0, path);
  if (artifact == TF_ARTIFACT_DEBUG_FILE)
    return debuginfod_find_debuginfo (client, id, 0, path);
  return debuginfod_find_source (client, id, 0, name, path);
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
  client = debuginfod_begin ();
  if (client == NULL)
    {
      tf_fail (error, TF_ERROR_MEMORY, "%s", g_strerror (ENOMEM));
      return NULL;
    }

  debuginfod_set_user_data (client, &transfer);
  debuginfod_set_progressfn (client, report_progress);
  result = ask (client, artifact, build_id, name, &path);
  debuginfod_end (client);

  if (result >= 0)
    close (result);
  else
    tf_fail (error, TF_ERROR_INPUT, "%s",
             result == -ENOENT ? _ ("no server has them") : g_strerror (-result));
  return result >= 0 ? path : NULL;
}
