/* Divides the time that a span of a critical path has to itself among the samples that were taken
 * in it. What they do not account for stays the span's. If they claim more, they are scaled down.
 */

#pragma once

#include "requests/critical-path.h"
#include "requests/join.h"

typedef struct {
  uint32_t step;  /* of the path */
  uint32_t stack; /* of the samples */
  int64_t time;   /* microseconds */
} TfCodeShare;

/* Zeroed memory is empty, and one can be filled again and again. */
typedef struct {
  TF_VECTOR (TfCodeShare) shares;

  TfIds donors;                    /* for each step: the one whose samples it gets */
  TF_VECTOR (double) family_times; /* for each step: the own time of all that get its samples */
  TF_VECTOR (TfTimeRange) gaps;
  TF_VECTOR (double) weights;
} TfOwnTimes;

void tf_own_times_divide (TfOwnTimes *times, const TfJoin *join, const TfSpanTree *tree,
                          const TfCriticalPath *path);
void tf_own_times_clear (TfOwnTimes *times);
