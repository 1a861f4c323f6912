/* Adds up runs into the quantities that the noise test compares: the total and the self weight of
 * each frame, and the self weight of each function over all its frames. Quantities that are always
 * equal, as along a chain of single calls, have one number. */

#pragma once

#include "analysis/runs.h"

/* It borrows the view and the runs. */
typedef struct {
  const TfView *view;
  const TfRuns *runs;

  size_t n_quantities;
  uint32_t *total_of_node; /* these three are TF_NONE for what weighs nothing on both sides */
  uint32_t *self_of_node;
  uint32_t *self_of_function;
  uint64_t n_visits; /* of frames, so far */

  double *sums; /* for each node and then for each function; 0 between reads */
  double *totals;
  bool *is_touched;
  TfIds touched; /* nodes, each after its parent */
  TfIds touched_functions;
  TfIds path;
  bool *owns_total;
} TfRunSums;

TfRunSums *tf_run_sums_new (const TfView *view, const TfRuns *runs);

/* This is a TfRunReader, whose data is a TfRunSums. */
void tf_run_sums_read (const uint32_t *runs, size_t n_runs, TfRunValues *values, void *data);
void tf_run_sums_free (TfRunSums *sums);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfRunSums, tf_run_sums_free)
