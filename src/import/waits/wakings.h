/* Finds the thread and the stack behind each waking that the kernel recorded. */

#pragma once

#include "import/waits/thread-states.h"

/* Sets the waker of each wait in @states that a scheduler's event ended. */
void tf_wakings_resolve (const TfRecording *recording, TfThreadStates *states);
