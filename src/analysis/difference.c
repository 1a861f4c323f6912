#include "analysis/difference.h"

#include <math.h>

/* What both sides together weigh at most in the union: the range in which doubles are exact. */
#define UNION_TOTAL 0x1p52

static double
get_amount (const TfWeights *weights, TfBasis basis, uint32_t node)
{
  return tf_weights_get_amount (weights, tf_weights_get (weights, basis, node));
}

static double
get_larger (const TfWeights *a, const TfWeights *b, TfBasis basis, uint32_t node)
{
  return fmax (get_amount (a, basis, node), get_amount (b, basis, node));
}

TfFrameChange
tf_difference_get_change (const TfDifference *difference, uint32_t node)
{
  const TfWeights *base = difference->base;
  const TfWeights *other = difference->other;
  double change = tf_amount_get_change (get_amount (base, difference->basis, node),
                                        get_amount (other, difference->basis, node));
  bool counts = change != 0 &&
                fabs (change) >=
                    difference->threshold * get_larger (base, other, TF_BASIS_TOTAL, TF_ROOT);

  return (TfFrameChange){
    .ratio = counts ? change / get_larger (base, other, TF_BASIS_TOTAL, node) : 0,
    .is_noise = difference->is_noise[node],
    .is_new = base->total[node] == 0,
    .is_gone = other->total[node] == 0,
    .is_passed_on = difference->callers != NULL &&
                    tf_keys_find (difference->callers, node) != TF_NONE,
    .is_calm = difference->is_calm,
  };
}

TfWeights *
tf_weights_new_union (const TfView *view)
{
  const TfWeights *base = view->base.weights;
  const TfWeights *other = view->other.weights;
  TfWeights *both = tf_weights_new (view->shape, view->other.selection->metric, NULL, 0);
  double larger = get_larger (base, other, TF_BASIS_TOTAL, TF_ROOT);

  for (uint32_t node = TF_ROOT; node < tf_tree_get_size (view->shape->tree) && larger > 0; node++)
    both->self[node] = (int64_t) ceil (get_larger (base, other, TF_BASIS_SELF, node) / larger *
                                       (UNION_TOTAL / 2));
  tf_weights_add_up (both, view->shape->tree);
  return both;
}
