/* Finds the thread of the spans that a thread of a profile is. Spans know a thread by the id that
 * their language's runtime gave it, which need not be the kernel's. */

#pragma once

#include "requests/placement.h"
#include "requests/span-threads.h"

typedef struct {
  TfFate fate;              /* of a sample of that thread that lies in a span */
  const TfSpanTrack *track; /* NULL unless that is to be placed */
} TfThreadMatch;

/* @thread may be TF_NONE. @works_alone says that nearly all the samples of its @file are its own.
 */
TfThreadMatch tf_thread_match_find (const TfSpanTracks *tracks, const TfRecording *recording,
                                    uint32_t file, uint32_t thread, bool works_alone);
