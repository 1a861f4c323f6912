/* Fits the stretches of threads to their timed calls, so that the stretches of a call add up to its
 * duration exactly. */

#pragma once

#include "import/waits/thread-states.h"

/* Nests the calls of @recording, cuts @stretches at their edges, and adds stretches for what is
 * left of them. A sample explains only time in the call that it was taken in. @thread_ids tells the
 * id that @stretches have for each thread of the recording. */
void tf_stretches_fit_to_calls (TfStretches *stretches, TfRecording *recording,
                                const int32_t *thread_ids);
