#include "analysis/top.h"

#include "analysis/group-weights.h"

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

TfTop
tf_top_new (const TfShape *shape, const TfWeights *weights, TfTopOrder order)
{
  uint32_t n_functions = tf_functions_get_count (shape->functions);
  g_autoptr (TfChildren) children = tf_children_new (shape->tree, NULL, NULL);
  g_autofree TfGroupWeight *sums = tf_weigh_groups (shape, children, weights, NULL, n_functions);
  TfTop top = { 0 };

  for (uint32_t i = 0; i < n_functions; i++)
    if (sums[i].total > 0)
      tf_vector_push (&top, (TfTopRow){ .function = tf_functions_get (shape->functions, i),
                                        .self = sums[i].self,
                                        .total = sums[i].total });
  tf_vector_sort (&top, compare_rows, &order);
  return top;
}

void
tf_top_clear (TfTop *top)
{
  tf_vector_clear (top);
}
