#include "query/weights.h"

#define WRITTEN_DECIMALS 3

TfWeights *
tf_weights_new (const TfShape *shape, uint32_t metric, const TfSelectedSample *selected,
                size_t n_selected)
{
  TfWeights *weights = g_atomic_rc_box_new0 (TfWeights);
  uint32_t n_nodes = tf_tree_get_size (shape->tree);

  weights->self = tf_new0_large (int64_t, n_nodes);
  weights->total = tf_new0_large (int64_t, n_nodes);
  weights->scale = (TfScale){ 1, (uint64_t) tf_power_of_ten (
                                     shape->recording->metrics.items[metric].decimals) };

  tf_weights_add_samples (weights, shape, selected, n_selected, 1);
  if (n_selected > 0)
    tf_weights_add_up (weights, shape->tree);
  return weights;
}

void
tf_weights_add_samples (TfWeights *weights, const TfShape *shape, const TfSelectedSample *selected,
                        size_t n_selected, int sign)
{
  for (size_t i = 0; i < n_selected; i++)
    {
      uint32_t node = tf_shape_get_node (shape, selected[i].sample);

      if (node != TF_NONE)
        weights->self[node] += sign * selected[i].weight;
    }
}

TfWeights *
tf_weights_new_derived (const TfWeights *parent, const TfTree *tree)
{
  TfWeights *weights = g_atomic_rc_box_new (TfWeights);

  *weights = (TfWeights){
    .self = tf_new0_large (int64_t, tf_tree_get_size (tree)),
    .total = tf_new0_large (int64_t, tf_tree_get_size (tree)),
    .scale = parent->scale,
    .whole = parent->total[TF_ROOT],
  };
  return weights;
}

void
tf_weights_add_up (TfWeights *weights, const TfTree *tree)
{
  for (uint32_t node = tf_tree_get_size (tree) - 1; node != TF_ROOT; node--)
    {
      weights->total[node] += weights->self[node];
      weights->total[tf_tree_get_parent (tree, node)] += weights->total[node];
    }
  weights->total[TF_ROOT] += weights->self[TF_ROOT];
}

TfWeights *
tf_weights_ref (TfWeights *weights)
{
  return g_atomic_rc_box_acquire (weights);
}

static void
clear_weights (void *data)
{
  TfWeights *weights = data;

  g_free (weights->self);
  g_free (weights->total);
}

void
tf_weights_unref (TfWeights *weights)
{
  g_atomic_rc_box_release_full (weights, clear_weights);
}

static bool
is_under (const TfWeights *weights, uint32_t node, TfDecimal percent)
{
  __int128_t hundred = (__int128_t) tf_power_of_ten (percent.decimals) * 100;

  return weights->total[node] == 0 ||
         weights->total[node] * hundred < (__int128_t) weights->total[TF_ROOT] * percent.digits;
}

static void
cut_node (TfWeights *weights, const TfShape *shape, uint32_t node)
{
  uint32_t parent = tf_tree_get_parent (shape->tree, node);

  weights->self[parent != TF_ROOT ? parent : shape->other_node] += weights->total[node];
  if (parent == TF_ROOT)
    weights->total[shape->other_node] += weights->total[node];
  weights->self[node] = weights->total[node] = 0;
}

void
tf_weights_cut (TfWeights *const *sides, size_t n_sides, const TfShape *shape, TfDecimal percent)
{
  /* Children go first, so that what they hand to a parent is cut with it. */
  for (uint32_t node = tf_tree_get_size (shape->tree) - 1; node != TF_ROOT; node--)
    {
      bool is_cut = node != shape->other_node;

      for (size_t side = 0; side < n_sides && is_cut; side++)
        is_cut = is_under (sides[side], node, percent);
      for (size_t side = 0; side < n_sides && is_cut; side++)
        cut_node (sides[side], shape, node);
    }
}

TfNumberText
tf_weights_format (const TfWeights *weights, int64_t weight)
{
  return tf_fraction_format ((__uint128_t) weight * weights->scale.numerator,
                             weights->scale.denominator, WRITTEN_DECIMALS);
}
