/* The events in which a JVM's thread waited. Until the reader finishes,
 * they are kept as samples and scheduler's events, so that following can forget them. */

#pragma once

#include "import/waits/thread-states.h"

#define TF_JFR_COLLECTOR_PAUSE "jdk.GCPhasePause"

/* Their names. It ends in NULL. */
extern const char *const tf_jfr_wait_events[];

/* @wait has a time, a stack and a thread, and weighs its nanoseconds. @owner is the thread that
 * last held the monitor, or TF_NONE. */
void tf_jfr_add_wait (TfRecording *recording, TfSample wait, uint32_t owner);

/* A pause of the collector, which stops every thread. */
void tf_jfr_add_pause (TfRecording *recording, int64_t time, int64_t duration);

/* Takes both out of @recording again. The waits are by thread and then by time, and have the index
 * of their thread as its id. */
void tf_jfr_take_waits (TfRecording *recording, TfStretches *waits, TfStretches *pauses);
