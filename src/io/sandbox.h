/* Explains failures that are the Flatpak sandbox's doing. */

#pragma once

#include "base/error.h"

bool tf_sandbox_is_flatpak (void);

/* Fails, with the remedy, if the sandbox forbids `flatpak-spawn --host`. */
bool tf_sandbox_check_spawning (GError **error);

/* Returns the message for the errno value @code, which was met on reading or writing @path; in the
 * sandbox, with the likely cause and the remedy. The caller frees it. */
char *tf_sandbox_describe_failure (const char *path, int code, bool is_writing);

/* What to put before an absolute path to get the host's file and not the runtime's; mostly "". */
const char *tf_sandbox_get_host_prefix (const char *path);
