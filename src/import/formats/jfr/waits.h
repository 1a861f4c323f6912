/* The events in which a JVM's thread waited, as the metric `off-cpu`. Until the reader finishes,
 * they are kept as samples and scheduler's events, so that following can forget them. */

#pragma once

#include "import/reader.h"

/* Their names. It ends in NULL. */
extern const char *const tf_jfr_wait_events[];

/* @wait has a time, a stack and a thread, and weighs its nanoseconds. @owner is the thread that
 * last held the monitor, or TF_NONE. */
void tf_jfr_add_wait (TfRecording *recording, TfSample wait, uint32_t owner);

/* Call it when the reader finishes, after its other metrics are complete. */
void tf_jfr_finish_waits (TfReader *reader);
