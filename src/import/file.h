/* Reads one input, which is no folder, into a recording of its own. */

#pragma once

#include "base/progress.h"
#include "import/input.h"
#include "import/reader.h"

/* The recording is not sealed. @settings has no defaults left to fill in. @progress may be NULL. */
TfRecording *tf_file_read (const TfInput *input, const TfReadSettings *settings,
                           TfProgress *progress, GCancellable *cancellable, GError **error);

/* Returns a descriptor that does not block, or -1. The error does not name @path. */
int tf_file_open (const char *path, GError **error);

/* Zeroed unless @fd is that of a regular file. */
TfFileId tf_file_identify (int fd);
