/* A permutation test of many quantities at once, after Westfall and Young. It deals the runs of
 * both sides out anew, many times, and notes how large the largest change gets by chance alone. A
 * real change is one that at most 1% of those deals reach. */

#pragma once

#include "base/vector.h"

#include <stdbool.h>

/* What one quantity comes to in some runs. */
typedef struct {
  uint32_t quantity;
  double value;
} TfRunValue;

typedef TF_VECTOR (TfRunValue) TfRunValues;

/* Appends the sum over @runs of each quantity, in any order. Those that are 0 may be left out. */
typedef void (*TfRunReader) (const uint32_t *runs, size_t n_runs, TfRunValues *values, void *data);

/* Runs are numbered from 0, those of the base first. */
typedef struct {
  size_t n_base;
  size_t n_other;

  /* Is added to every spread, so that tiny but steady quantities do not win. */
  double min_spread;
} TfRunCounts;

/* Of one quantity over all runs. Zeroed memory is a quantity that is always 0. */
typedef struct {
  double base_sum;
  double other_sum;
  double squares;
} TfMoments;

/* Whether there are enough deals for any change to be among the top 1%. Four runs against four are
 * too few. */
bool tf_permutation_is_possible (size_t n_base, size_t n_other);

void tf_moments_add (TfMoments *moments, TfRunCounts counts, size_t run, double value);

/* Returns the score that a real change of one of the @n_quantities exceeds. */
double tf_permutation_find_threshold (TfRunCounts counts, const TfMoments *moments,
                                      size_t n_quantities, TfRunReader read, void *data);

bool tf_moments_exceed (TfMoments moments, TfRunCounts counts, double threshold);
