#include "analysis/scattered.h"

#include <math.h>

#define MAX_FUNCTIONS 5

/* A function is listed with this much of the gap; or with that much, if the change is real. */
#define MIN_SHARE 0.1
#define MIN_REAL_SHARE 0.02

/* It is not scattered if one path has this much of its change. */
#define MAX_SHARE_OF_PATH 0.8

typedef struct {
  int64_t base;
  int64_t other;
  float largest_change;
  uint32_t heaviest_node;
  uint32_t n_paths;
} Sum;

static Sum *
add_up_functions (const TfView *view)
{
  const TfTree *tree = view->shape->tree;
  Sum *sums = tf_new0_large (Sum, tf_functions_get_count (view->shape->functions) + 1);

  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (tree); node++)
    {
      int64_t base = view->base.weights->self[node];
      int64_t other = view->other.weights->self[node];
      Sum *sum = &sums[tf_tree_get_key (tree, node)];
      float change;

      if (base == 0 && other == 0)
        continue;
      change = (float) fabs (
          tf_amount_get_change (tf_weights_get_amount (view->base.weights, base),
                                tf_weights_get_amount (view->other.weights, other)));
      sum->base += base;
      sum->other += other;
      sum->n_paths += change > 0;
      if (change > sum->largest_change)
        {
          sum->largest_change = change;
          sum->heaviest_node = node;
        }
    }
  return sums;
}

static int
compare_changes (const void *first, const void *second, void *data)
{
  const TfScatteredFunction *a = first;
  const TfScatteredFunction *b = second;

  return TF_COMPARE (fabs (b->other - b->base), fabs (a->other - a->base));
}

/* In an inverted tree, each function is added up already. */
TfScatteredFunctions
tf_scattered_functions_find (const TfNoise *noise, double gap)
{
  const TfView *view = noise->view;
  TfScatteredFunctions functions = { 0 };
  g_autofree Sum *sums = NULL;

  if (view->query->shape.inverts || view->shape->is_inverted)
    return functions;

  sums = add_up_functions (view);
  for (uint32_t i = 0; i < tf_functions_get_count (view->shape->functions); i++)
    {
      TfScatteredFunction function = { .function = i,
                                       .heaviest_node = sums[i].heaviest_node,
                                       .n_paths = sums[i].n_paths };
      double change;

      if (function.n_paths < 2)
        continue;
      function.base = tf_weights_get_amount (view->base.weights, sums[i].base);
      function.other = tf_weights_get_amount (view->other.weights, sums[i].other);
      if (noise->is_tested)
        function.certainty = noise->is_function_real[i] ? TF_CHANGE_BEYOND_NOISE
                                                        : TF_CHANGE_WITHIN_NOISE;

      change = fabs (function.other - function.base);
      if (change >= (noise->is_function_real[i] ? MIN_REAL_SHARE : MIN_SHARE) * fabs (gap) &&
          sums[i].largest_change < MAX_SHARE_OF_PATH * change)
        tf_vector_push (&functions, function);
    }

  tf_vector_sort (&functions, compare_changes, NULL);
  functions.length = MIN (functions.length, MAX_FUNCTIONS);
  return functions;
}
