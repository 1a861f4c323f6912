/* What each node of a shape weighs. Weights are exact integers; a scale turns them into the
 * metric's unit only when they are shown. Shared by reference. */

#pragma once

#include "query/selection.h"
#include "query/shape.h"

typedef struct {
  uint64_t numerator;
  __uint128_t denominator;
} TfScale;

typedef struct {
  int64_t *self;
  int64_t *total;
  TfScale scale;
  int64_t whole; /* what shares are of, if that is more than the root */
} TfWeights;

/* The scale starts as that of the metric's decimals. */
TfWeights *tf_weights_new (const TfShape *shape, uint32_t metric, const TfSelectedSample *selected,
                           size_t n_selected);

/* All 0, for a tree that is made of the one that @parent weighs. */
TfWeights *tf_weights_new_derived (const TfWeights *parent, const TfTree *tree);

TfWeights *tf_weights_ref (TfWeights *weights);
void tf_weights_unref (TfWeights *weights);

/* Changes only the self weights. @sign is 1 or -1. */
void tf_weights_add_samples (TfWeights *weights, const TfShape *shape,
                             const TfSelectedSample *selected, size_t n_selected, int sign);

/* Fills in the totals, which are 0, from the self weights. */
void tf_weights_add_up (TfWeights *weights, const TfTree *tree);

/* Cuts the nodes that are under @percent of the total in every one of @sides, so that a comparison
 * keeps like with like. Their weight stays with the caller. */
void tf_weights_cut (TfWeights *const *sides, size_t n_sides, const TfShape *shape,
                     TfDecimal percent);

/* The exact amount, as files hold it. */
TfNumberText tf_weights_format (const TfWeights *weights, int64_t weight);

static inline double
tf_weights_get_amount (const TfWeights *weights, int64_t weight)
{
  return (double) weight * (double) weights->scale.numerator / (double) weights->scale.denominator;
}

/* From one amount to another. Amounts that are equal but were scaled differently can differ in
 * their last bits, which is no change. */
static inline double
tf_amount_get_change (double base, double other)
{
  double change = other - base;

  return ABS (change) > 4 * DBL_EPSILON * MAX (base, other) ? change : 0;
}

/* From 0 to 1. */
static inline double
tf_weights_get_share (const TfWeights *weights, int64_t weight)
{
  int64_t whole = MAX (weights->whole, weights->total[TF_ROOT]);

  return whole > 0 ? (double) weight / (double) whole : 0;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfWeights, tf_weights_unref)
