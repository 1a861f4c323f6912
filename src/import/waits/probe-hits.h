/* Pairs the hits of Tailfire's probes into timed calls. */

#pragma once

#include "import/waits/thread-states.h"

/* The metrics that count the hits. */
#define TF_METRIC_CALL_ENTRIES "call-entries"
#define TF_METRIC_CALL_RETURNS "call-returns"

/* The one of those for the event @name of perf, or NULL if that is none of Tailfire's probes. */
const char *tf_probe_name_metric (const char *name);

/* The fields of a hit. Those that its event lacks are 0. */
typedef struct {
  uint64_t stack_pointer;
  uint64_t goroutine;
  uint64_t stack_base;
} TfProbeFields;

/* Lists a hit, if @metric is one of the two. */
void tf_recording_add_probe_hit (TfRecording *recording, const char *metric, int64_t time,
                                 uint32_t thread, TfProbeFields fields);

/* Replaces the hits with the outermost calls. Returns how many calls are left out, because they
 * have no return, or because records were lost meanwhile. */
size_t tf_recording_pair_probe_hits (TfRecording *recording, const TfThreadStates *states);
