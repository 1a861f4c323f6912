/* The spans of a trace reach a growing file over several seconds, because each service sends its
 * own in batches. A trace that counted at once would give the time of its missing spans to their
 * callers. So it counts when it has settled: when nothing has been added to it for a while. All
 * traces wait equally long, so that the slow ones are not missing from the newest seconds.
 *
 * Zeroed memory is the state for an empty recording. */

#pragma once

#include "model/recording.h"

typedef struct {
  int64_t time; /* monotonic */
  size_t n_spans;
  int64_t newest_end; /* of all spans up to these */
} TfSpanArrival;

typedef struct {
  TF_VECTOR (TfSpanArrival) arrivals; /* those that can still hold a trace back, the oldest first */
  size_t n_quiet;                     /* how many of them are past the usual wait */
  int64_t newest_end;                 /* of the spans that are past it */
} TfSettling;

/* Says that the recording has gained @n_spans at the time @now. */
void tf_settling_note (TfSettling *settling, size_t n_spans, int64_t newest_end, int64_t now);

/* Returns whether more traces may have settled since the last call. */
bool tf_settling_advance (TfSettling *settling, int64_t now);

/* Removes the spans of the traces that have not settled from @copy, which is a copy of that
 * recording. Returns whether there were any. */
bool tf_settling_hold_back (const TfSettling *settling, TfRecording *copy);

void tf_settling_clear (TfSettling *settling);
