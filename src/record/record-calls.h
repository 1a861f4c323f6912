/* Prepares the timing of a function's calls in the target of a recording. */

#pragma once

#include "record/probes.h"
#include "record/recorder.h"

/* Looks for the function in the program, and then in its libraries. */
TfProbes *tf_recorder_set_probes (const TfRecorder *recorder, GError **error);
