/* Turns the stretches of threads into samples. */

#pragma once

#include "import/waits/thread-states.h"

/* Adds each stretch off the processor to the metric `off-cpu`. With @is_complete, which says that
 * the stretches cover all of their threads' time, each is in `wall` too. */
void tf_recording_add_stretches (TfRecording *recording, const TfStretches *stretches,
                                 bool is_complete);
