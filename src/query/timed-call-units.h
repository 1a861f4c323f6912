/* The units of `--unit span:NAME` in a recording that has timed calls of that name. */

#pragma once

#include "query/units.h"

/* Whether @call is one of the function @name, and whether any is. */
bool tf_timed_call_is_of (const TfRecording *recording, const TfTimedCall *call, const char *name);
bool tf_recording_times_calls_of (const TfRecording *recording, const char *name);

/* Whether there are timed calls other than those of a runtime, which may stand for requests. */
bool tf_recording_has_timed_requests (const TfRecording *recording);

void tf_unit_assignment_fill_timed_calls (TfUnitAssignment *assignment,
                                          const TfRecording *recording,
                                          const TfSelection *selection, const char *name);
