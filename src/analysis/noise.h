/* Tells which changes between two sides could be chance. One permutation test serves the text, the
 * JSON, the colours and the gate. docs/comparing.md states the method. */

#pragma once

#include "analysis/runs.h"

/* Which weight of a frame is compared. */
typedef enum {
  TF_BASIS_TOTAL,
  TF_BASIS_SELF,
  TF_N_BASES,
} TfBasis;

typedef enum {
  TF_CHANGE_UNTESTED,
  TF_CHANGE_WITHIN_NOISE,
  TF_CHANGE_BEYOND_NOISE,
} TfCertainty;

/* Shared by reference. */
typedef struct {
  TfView *view;
  bool is_tested;  /* there are enough runs */
  bool is_put_off; /* for lack of time */

  bool has_real_change; /* in any frame or function */

  /* Untested also where a side is a band: bands differ by the way that they are chosen. */
  TfCertainty gap;

  /* For each node. Without a test, only a change that is too small for its number of samples is
   * known to be noise. */
  bool *is_noise[TF_N_BASES];
  bool *is_function_real; /* for each of the shape's: its self weight over all its frames */

  TfRuns runs;
  double threshold;
} TfNoise;

TfNoise *tf_noise_new (TfView *view);

/* The same for a step of a drag. It leaves out a test that would take longer than a frame. */
TfNoise *tf_noise_new_in_haste (TfView *view);

TfNoise *tf_noise_ref (TfNoise *noise);
void tf_noise_unref (TfNoise *noise);

/* Judges the changes of @n_regions parts of the tree. @owners has the region of each node's self
 * weight, or @n_regions for none. The caller frees the result. */
TfCertainty *tf_noise_judge_regions (const TfNoise *noise, const uint32_t *owners,
                                     size_t n_regions);

/* Whether each side has all its units, so that with enough runs their gap would be tested. */
bool tf_view_compares_runs (const TfView *view);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfNoise, tf_noise_unref)

static inline int64_t
tf_weights_get (const TfWeights *weights, TfBasis basis, uint32_t node)
{
  return basis == TF_BASIS_TOTAL ? weights->total[node] : weights->self[node];
}
