/* What is different in the Flatpak sandbox: its paths, and the failures that are its doing. */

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

/* In the sandbox, a file dialog answers with a *document*: a path in a folder of the portal's,
 * which shows the chosen file and none of its neighbours. Whatever is written there under another
 * name is thrown away. */
bool tf_sandbox_is_document (const char *path);

/* Returns where a document lies on the host, if the sandbox can see that folder; and else a copy of
 * @path. The result is for reading, since the host's folders are read-only. */
char *tf_sandbox_resolve_document (const char *path);
