/* Reads files, folders and pipes into one sealed recording. */

#pragma once

#include "base/progress.h"
#include "import/input.h"
#include "import/reader.h"

/* @inputs holds TfInput. A named file that cannot be read is an error; in a folder it is a warning.
 * Warnings are in the recording, or after a failure, in @warnings. @progress may be NULL. */
TfRecording *tf_load (const GPtrArray *inputs, const TfReadSettings *settings, TfProgress *progress,
                      TfWarnings *warnings, GCancellable *cancellable, GError **error);

/* Takes @more, and merges it into *@recording, which may be NULL. */
void tf_load_append (TfRecording **recording, TfRecording *more);

/* Seals what was read of @inputs. Fails if that is empty or NULL. */
bool tf_load_complete (TfRecording *recording, const GPtrArray *inputs, GError **error);
