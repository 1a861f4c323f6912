#include "query/top.h"

#include "query/children.h"

static int
compare_rows (const void *first, const void *second, void *data)
{
  const TfTopRow *a = first;
  const TfTopRow *b = second;
  int by_self = TF_COMPARE (b->self, a->self);
  int by_total = TF_COMPARE (b->total, a->total);

  if (by_self != 0 && (by_total == 0 || *(const TfTopOrder *) data == TF_TOP_BY_SELF))
    return by_self;
  return by_total != 0 ? by_total : tf_function_compare (a->function, b->function);
}

static void
add_up (TfTopRow *rows, const TfShape *shape, const TfWeights *weights)
{
  g_autoptr (TfChildren) children = tf_children_new (shape->tree, NULL, NULL);
  g_autofree uint32_t *n_on_stack = g_new0 (uint32_t,
                                            tf_functions_get_count (shape->functions) + 1);
  g_auto (TfWalk) walk = { children };

  while (tf_walk_next (&walk))
    {
      uint32_t function = tf_tree_get_key (shape->tree, walk.node);

      if (walk.is_leaving)
        n_on_stack[function]--;
      else if (weights->total[walk.node] == 0)
        tf_walk_skip (&walk);
      else
        {
          rows[function].self += weights->self[walk.node];
          if (n_on_stack[function]++ == 0)
            rows[function].total += weights->total[walk.node];
        }
    }
}

TfTop
tf_top_new (const TfShape *shape, const TfWeights *weights, TfTopOrder order)
{
  uint32_t n_functions = tf_functions_get_count (shape->functions);
  TfTop top = { g_new0 (TfTopRow, n_functions + 1), 0, n_functions };

  add_up (top.items, shape, weights);
  for (uint32_t i = 0; i < n_functions; i++)
    if (top.items[i].total > 0)
      top.items[top.length++] = (TfTopRow){ tf_functions_get (shape->functions, i),
                                            top.items[i].self, top.items[i].total };
  tf_vector_sort (&top, compare_rows, &order);
  return top;
}

void
tf_top_clear (TfTop *top)
{
  tf_vector_clear (top);
}
