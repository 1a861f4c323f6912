/* Sums up a stretch of a flame chart's row whose blocks are too many to tell apart. */

#pragma once

#include "analysis/timeline.h"

/* The blocks from @first up to @end, which are all of one row. */
typedef struct {
  uint32_t first;
  uint32_t end;
} TfCrowd;

/* Returns a block of the function that takes a good part of the time in which the track is busy
 * during @crowd; or TF_NONE. Of two that are close, @favorite wins, so that neighbouring stretches
 * agree. It looks at a bounded number of blocks. */
uint32_t tf_crowd_find_dominant (const TfTimeline *timeline, const TfTrack *track, TfCrowd crowd,
                                 uint32_t favorite);
