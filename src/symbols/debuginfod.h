/* Gets binaries, debug files and sources from the servers of DEBUGINFOD_URLS, with libdebuginfod.
 * That keeps them in a cache, which it shares with gdb and perf. Build ids are in hexadecimal. */

#pragma once

#include "base/error.h"
#include "base/progress.h"

typedef enum {
  TF_ARTIFACT_BINARY,
  TF_ARTIFACT_DEBUG_FILE,
  TF_ARTIFACT_SOURCE,
} TfArtifact;

/* Both are borrowed, and may be NULL. */
typedef struct {
  TfProgress *progress;
  GCancellable *cancellable;
} TfDownloadWatch;

/* The addresses, separated by spaces; or NULL if the environment names none. */
const char *tf_debuginfod_get_servers (void);

/* Where an earlier download of a binary or a debug file would be, for the caller to free. This asks
 * no server. NULL without a build id. */
char *tf_debuginfod_locate_cached (TfArtifact artifact, const char *build_id);

/* Returns the path of the file in the cache, for the caller to free. Only a source has a @name,
 * which is its absolute path. */
char *tf_debuginfod_download (TfArtifact artifact, const char *build_id, const char *name,
                              TfDownloadWatch watch, GError **error);
