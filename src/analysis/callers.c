#include "analysis/callers.h"

#include "model/budget.h"

static uint32_t
add_callers (TfTree *callers, const TfTree *tree, uint32_t node, TfBudget *budget)
{
  uint32_t added = TF_ROOT;

  for (node = tf_tree_get_parent (tree, node); node != TF_ROOT;
       node = tf_tree_get_parent (tree, node), budget->n_frames++)
    added = tf_tree_add_child (callers, added, tf_tree_get_key (tree, node));
  return added;
}

/* Returns where each node of the whole ends up, or TF_NONE. */
static uint32_t *
move_nodes (TfTree *moved_tree, const TfView *whole, uint32_t function, TfHalf half, GError **error)
{
  const TfTree *tree = whole->shape->tree;
  g_autofree uint32_t *moved = tf_ids_new_unset (tf_tree_get_size (tree));
  TfBudget budget = { 0 };

  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (tree); node++)
    {
      uint32_t parent = moved[tf_tree_get_parent (tree, node)];
      bool has_weight = whole->other.weights->total[node] > 0 ||
                        (whole->is_comparison && whole->base.weights->total[node] > 0);

      if (parent != TF_NONE)
        moved[node] = half == TF_HALF_CALLEES && has_weight
                          ? tf_tree_add_child (moved_tree, parent, tf_tree_get_key (tree, node))
                          : parent;
      else if (has_weight && tf_tree_get_key (tree, node) == function)
        moved[node] = half == TF_HALF_CALLERS ? add_callers (moved_tree, tree, node, &budget)
                                              : TF_ROOT;
      if (!tf_budget_spend (&budget, 0, moved_tree, error))
        return NULL;
    }
  return g_steal_pointer (&moved);
}

static TfWeights *
move_weights (const TfWeights *whole, const TfShape *shape, const uint32_t *moved)
{
  TfWeights *weights = tf_weights_new_derived (whole, shape->tree);

  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (shape->parent->tree); node++)
    if (moved[node] != TF_NONE)
      weights->self[moved[node]] += whole->self[node];
  tf_weights_add_up (weights, shape->tree);
  return weights;
}

TfView *
tf_view_new_around (TfView *whole, uint32_t function, TfHalf half, GError **error)
{
  TfShape *shape = tf_shape_new_derived (whole->shape);
  g_autofree uint32_t *moved = move_nodes (&shape->own_tree, whole, function, half, error);

  if (moved == NULL)
    {
      tf_shape_unref (shape);
      return NULL;
    }

  shape->subject = function != TF_NONE ? tf_functions_get (shape->functions, function) : NULL;
  shape->is_inverted = half == TF_HALF_CALLERS;
  shape->node_of_sample = g_new (uint32_t, whole->recording->samples.length + 1);
  for (uint32_t i = 0; i < whole->recording->samples.length; i++)
    {
      uint32_t node = tf_shape_get_node (whole->shape, i);

      shape->node_of_sample[i] = node != TF_NONE ? moved[node] : TF_NONE;
    }
  return tf_view_new_derived (whole, shape,
                              whole->is_comparison
                                  ? move_weights (whole->base.weights, shape, moved)
                                  : NULL,
                              move_weights (whole->other.weights, shape, moved));
}

uint32_t
tf_view_find_hottest (const TfView *view)
{
  const TfTree *tree = view->shape->tree;
  g_autofree int64_t *sums = g_new0 (int64_t, tf_functions_get_count (view->shape->functions) + 1);
  uint32_t hottest = TF_NONE;

  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (tree); node++)
    {
      uint32_t function = tf_tree_get_key (tree, node);

      sums[function] += view->other.weights->self[node];
      if (sums[function] > (hottest != TF_NONE ? sums[hottest] : 0))
        hottest = function;
    }
  return hottest;
}
