/* Divides the sides of a comparison into runs: the repetitions that differ from each other only by
 * chance. Those are the units of each side. But where both inputs have several files of requests or
 * calls, they are the files, since the requests of one run share its luck. */

#pragma once

#include "analysis/permutation.h"
#include "query/view.h"

typedef struct {
  const TfSide *side;
  size_t first_unit; /* among the ranks */
  size_t end_unit;
  double scale; /* turns its weights into amounts that compare as the view's do */
} TfRun;

/* Zeroed memory has none. It borrows the view. */
typedef struct {
  TF_VECTOR (TfRun) list; /* those of the base first */
  TfIds ranks;            /* of the units of one run after another */
  TfRunCounts counts;

  /* Undoes the scaling of the base to the other's total, which leaves no gap to test. */
  double base_unscaling;
} TfRuns;

/* Returns false, and leaves @runs empty, if there are too few for a test. */
bool tf_runs_fill (TfRuns *runs, const TfView *view);
void tf_runs_clear (TfRuns *runs);

/* The samples of the unit at @position among the ranks, which is one of @run. */
static inline const TfSelectedSample *
tf_runs_get_samples (const TfRuns *runs, const TfRun *run, size_t position, size_t *n_selected)
{
  uint32_t rank = runs->ranks.items[position];

  return tf_ranking_get_samples (run->side->ranking, (TfRankRange){ rank, rank + 1 }, n_selected);
}
