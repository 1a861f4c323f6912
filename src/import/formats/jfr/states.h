/* What each thread of a JVM did when, as the metrics `wall` and `off-cpu`. Waits, pauses of the
 * collector and timed calls are exact. Between them, a sample stands for one period. */

#pragma once

#include "model/recording.h"

/* Adds a sample of a thread that waits in native code. It counts only in `wall`. */
void tf_jfr_add_idle_sample (TfRecording *recording, TfSample sample);

/* Call it when the reader finishes, after its other metrics are complete. @period is in
 * nanoseconds. */
void tf_jfr_finish_states (TfRecording *recording, int64_t period);
