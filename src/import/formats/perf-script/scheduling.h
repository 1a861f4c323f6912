/* The lines of `perf script` that tell what the scheduler did. */

#pragma once

#include "import/formats/perf-script/header.h"
#include "model/recording.h"

/* Adds the scheduler's events that a `PERF_RECORD_` line or the header of a sample holds, if any.
 */
void tf_perf_read_scheduling (TfRecording *recording, const TfPerfHeader *header);
