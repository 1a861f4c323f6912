/* Turns the stretches of threads into samples. */

#pragma once

#include "import/waits/thread-states.h"

/* Adds each stretch to the metric `wall`, and each off the processor to `off-cpu` too. */
void tf_recording_add_stretches (TfRecording *recording, const TfStretches *stretches);
