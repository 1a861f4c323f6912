/* For a profiler that records marks beside its samples, and nothing of the scheduler. */

#pragma once

#include "model/recording.h"

/* Puts the samples of @metric beneath the timed calls that they were taken in, and adds the metric
 * `wall`, in which each stands for the @period before it. With a @period of 0, that is the usual
 * distance between them. It does nothing if there are no timed calls. */
void tf_recording_put_samples_in_calls (TfRecording *recording, uint32_t metric, int64_t period);
