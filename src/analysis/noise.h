/* Tells which changes between two sides could be chance. docs/comparing.md states the method. */

#pragma once

#include "query/view.h"

/* Which weight of a frame is compared. */
typedef enum {
  TF_BASIS_TOTAL,
  TF_BASIS_SELF,
} TfBasis;

/* Shared by reference. */
typedef struct {
  bool *is_noise; /* for each node: its change is within sampling noise */

  TfView *view;
  TfBasis basis;
  bool has_units;
  double *squares[2]; /* of the base and the other */
} TfNoise;

/* @previous may be NULL. It spares work if a band has only moved, at the price of rounding errors.
 */
TfNoise *tf_noise_new (TfView *view, TfBasis basis, const TfNoise *previous);
TfNoise *tf_noise_ref (TfNoise *noise);
void tf_noise_unref (TfNoise *noise);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfNoise, tf_noise_unref)

static inline int64_t
tf_weights_get (const TfWeights *weights, TfBasis basis, uint32_t node)
{
  return basis == TF_BASIS_TOTAL ? weights->total[node] : weights->self[node];
}
