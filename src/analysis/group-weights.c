#include "analysis/group-weights.h"

TfGroupWeight *
tf_weigh_groups (const TfShape *shape, const TfChildren *children, const TfWeights *weights,
                 const uint32_t *groups, size_t n_groups)
{
  TfGroupWeight *sums = g_new0 (TfGroupWeight, n_groups + 1);
  g_autofree uint32_t *n_on_stack = g_new0 (uint32_t, n_groups + 1);
  g_auto (TfWalk) walk = { .children = children };
  g_auto (TfIds) open = { 0 };

  while (tf_walk_next (&walk))
    {
      uint32_t function = tf_tree_get_key (shape->tree, walk.node);
      uint32_t group = groups != NULL ? groups[function] : function;
      int64_t total = weights->total[walk.node];

      if (total == 0)
        tf_walk_skip (&walk);
      else if (group != TF_NONE && walk.is_leaving)
        {
          n_on_stack[group]--;
          open.length -= open.length > 0;
        }
      else if (group != TF_NONE)
        {
          if (open.length > 0)
            sums[*tf_vector_last (&open)].self -= total;
          sums[group].self += total;
          if (n_on_stack[group]++ == 0)
            sums[group].total += total;
          tf_vector_push (&open, group);
        }
    }
  return sums;
}
