/* Tells which changes between two sides could be chance. docs/comparing.md states the method. */

#pragma once

#include "query/view.h"

/* Which weight of a frame is compared. */
typedef enum {
  TF_BASIS_TOTAL,
  TF_BASIS_SELF,
} TfBasis;

/* Returns whether each node's change is within sampling noise, for the caller to free. */
bool *tf_noise_find (const TfView *view, TfBasis basis);

static inline int64_t
tf_weights_get (const TfWeights *weights, TfBasis basis, uint32_t node)
{
  return basis == TF_BASIS_TOTAL ? weights->total[node] : weights->self[node];
}
