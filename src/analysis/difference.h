/* How each node changed from the base to the other side, as a picture shows it. */

#pragma once

#include "analysis/noise.h"

typedef struct {
  const TfWeights *base;
  const TfWeights *other;
  const bool *is_noise; /* for each node */
  TfBasis basis;
  double threshold; /* smaller changes, as a share of the larger side, count as none */

  const TfKeys *callers; /* nodes whose change is that of a cause beneath them; may be NULL */
  bool is_calm;          /* the sides differ as they ordinarily do */
} TfDifference;

typedef struct {
  /* The change over the larger of the node's two totals: -1 if it vanished, 0.5 if it doubled. */
  double ratio;
  bool is_noise;
  bool is_new;
  bool is_gone;
  bool is_passed_on;
  bool is_calm;
} TfFrameChange;

TfFrameChange tf_difference_get_change (const TfDifference *difference, uint32_t node);

/* Weights for one graph of both sides. Each node's self weight is the larger of its two, so nothing
 * that either side has is left out. Only their proportions mean anything. */
TfWeights *tf_weights_new_union (const TfView *view);
