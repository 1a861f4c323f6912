/* Writes all of a recording that is in no file, whatever view is taken of it. Traces become
 * Jaeger's JSON, which keeps every span with its attributes. Samples become a pprof profile, which
 * keeps all but their times. */

#pragma once

#include "model/recording.h"

#include <stdio.h>

/* What the file's name should end in. */
const char *tf_snapshot_get_ending (const TfRecording *recording);

bool tf_snapshot_write (FILE *output, TfRecording *recording, GCancellable *cancellable,
                        GError **error);
