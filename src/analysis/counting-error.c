#include "analysis/counting-error.h"

#include <math.h>

/* The two-sided 99% point of the normal distribution. */
#define Z 2.576

/* Requests and traced calls are not sampled. */
static bool
is_measured (const TfSample *sample)
{
  return sample->kind == TF_SAMPLE_REQUEST || tf_sample_is_of_call (sample);
}

/* Returns the variance of each node, for the caller to free. Samples are Poisson events, so that is
 * the sum of their squared weights. A folded line that weighs n is n samples. */
static double *
find_variances (const TfView *view, const TfSide *side, bool is_total)
{
  const TfTree *tree = view->shape->tree;
  const TfMetric *metric = &view->recording->metrics.items[side->selection->metric];
  double one = tf_metric_counts_samples (metric) ? (double) tf_power_of_ten (metric->decimals)
                                                 : INFINITY;
  double scale = tf_weights_get_amount (side->weights, 1);
  double *variances = tf_new0_large (double, tf_tree_get_size (tree));
  size_t n_selected;
  const TfSelectedSample *selected = tf_ranking_get_samples (side->ranking, side->range,
                                                             &n_selected);

  if (side->ranking->rule.kind == TF_UNIT_REQUEST)
    return variances;

  for (size_t i = 0; i < n_selected; i++)
    {
      uint32_t node = tf_shape_get_node (view->shape, selected[i].sample);
      double weight = (double) selected[i].weight;

      if (node != TF_NONE && !is_measured (&view->recording->samples.items[selected[i].sample]))
        variances[node] += weight * MIN (weight, one) * scale * scale;
    }
  for (uint32_t node = tf_tree_get_size (tree) - 1; node != TF_ROOT && is_total; node--)
    variances[tf_tree_get_parent (tree, node)] += variances[node];
  return variances;
}

void
tf_counting_error_mark (const TfView *view, bool is_total, bool *is_within)
{
  g_autofree double *of_base = find_variances (view, &view->base, is_total);
  g_autofree double *of_other = find_variances (view, &view->other, is_total);
  const int64_t *base = is_total ? view->base.weights->total : view->base.weights->self;
  const int64_t *other = is_total ? view->other.weights->total : view->other.weights->self;
  double base_scale = tf_weights_get_amount (view->base.weights, 1);
  double other_scale = tf_weights_get_amount (view->other.weights, 1);

  for (uint32_t node = TF_ROOT; node < tf_tree_get_size (view->shape->tree); node++)
    {
      double change = (double) other[node] * other_scale - (double) base[node] * base_scale;

      is_within[node] = change * change < Z * Z * (of_base[node] + of_other[node]);
    }
}
