#include "analysis/noise.h"

#include <math.h>

/* The two-sided 99% point of the normal distribution. */
#define Z 2.576

/* With fewer degrees of freedom than this, units say too little about their own spread. */
#define MIN_FREEDOM 2

/* With fewer slices than this in two whole recordings, their spread is that of the short last ones.
 */
#define MIN_SLICES 20

/* Many units of very deep stacks would take hours. Past this many frames, the spread comes out too
 * small, and so less is faded. */
#define MAX_VISITS 500000000

/* Adds up one unit at a time, touching only the nodes on its stacks. */
typedef struct {
  const TfShape *shape;
  TfBasis basis;
  double *squares;
  int64_t *sums; /* of the current unit; 0 between units */
  bool *is_touched;
  TfIds touched; /* each after its parent */
  TfIds path;
  uint64_t n_visits;
} Summing;

static void
add_sample (Summing *summing, TfSelectedSample entry)
{
  uint32_t node = tf_shape_get_node (summing->shape, entry.sample);

  if (node == TF_NONE)
    return;

  summing->sums[node] += entry.weight;
  for (; !summing->is_touched[node]; node = tf_tree_get_parent (summing->shape->tree, node))
    {
      summing->is_touched[node] = true;
      tf_vector_push (&summing->path, node);
    }
  while (summing->path.length > 0)
    tf_vector_push (&summing->touched, tf_vector_pop (&summing->path));
}

static void
close_unit (Summing *summing, double sign)
{
  while (summing->touched.length > 0)
    {
      uint32_t node = tf_vector_pop (&summing->touched);

      summing->squares[node] += sign * (double) summing->sums[node] * (double) summing->sums[node];
      if (summing->basis == TF_BASIS_TOTAL && node != TF_ROOT)
        summing->sums[tf_tree_get_parent (summing->shape->tree, node)] += summing->sums[node];
      summing->sums[node] = 0;
      summing->is_touched[node] = false;
    }
}

static void
add_units (Summing *summing, const TfRanking *ranking, TfRankRange range, double sign)
{
  for (size_t rank = range.first; rank < range.end && summing->n_visits < MAX_VISITS; rank++)
    {
      size_t n_selected;
      const TfSelectedSample *selected =
          tf_ranking_get_samples (ranking, (TfRankRange){ rank, rank + 1 }, &n_selected);

      for (size_t i = 0; i < n_selected; i++)
        add_sample (summing, selected[i]);
      summing->n_visits += summing->touched.length;
      close_unit (summing, sign);
    }
}

/* For each node, the sum over the side's units of the square of what the unit weighs there. @old
 * and its squares may be NULL. */
static double *
square_units (const TfView *view, const TfSide *side, TfBasis basis, const TfSide *old,
              const double *old_squares)
{
  uint32_t n_nodes = tf_tree_get_size (view->shape->tree);
  g_autofree int64_t *sums = tf_new0_large (int64_t, n_nodes);
  g_autofree bool *is_touched = tf_new0_large (bool, n_nodes);
  Summing summing = { view->shape, basis, tf_new0_large (double, n_nodes), sums, is_touched };
  TfBandMove move;

  if (old != NULL && tf_side_find_move (side, old, &move))
    memcpy (summing.squares, old_squares, n_nodes * sizeof (double));
  else
    move = (TfBandMove){ .gained = { side->range } };
  for (size_t i = 0; i < G_N_ELEMENTS (move.lost); i++)
    {
      add_units (&summing, side->ranking, move.lost[i], -1);
      add_units (&summing, side->ranking, move.gained[i], 1);
    }
  tf_ids_clear (&summing.touched);
  tf_ids_clear (&summing.path);
  return summing.squares;
}

/* Requests and traced calls are not sampled. */
static bool
is_measured (const TfSample *sample)
{
  return sample->kind == TF_SAMPLE_REQUEST || tf_sample_is_of_call (sample);
}

/* The same over its samples. A folded line that weighs n is n samples. */
static double *
square_samples (const TfView *view, const TfSide *side, TfBasis basis)
{
  const TfMetric *metric = &view->recording->metrics.items[side->selection->metric];
  double one = tf_metric_counts_samples (metric) ? (double) tf_power_of_ten (metric->decimals)
                                                 : INFINITY;
  double *squares = tf_new0_large (double, tf_tree_get_size (view->shape->tree));
  size_t n_selected;
  const TfSelectedSample *selected = tf_ranking_get_samples (side->ranking, side->range,
                                                             &n_selected);

  for (size_t i = 0; i < n_selected; i++)
    if (!is_measured (&view->recording->samples.items[selected[i].sample]) &&
        tf_shape_get_node (view->shape, selected[i].sample) != TF_NONE)
      squares[tf_shape_get_node (view->shape, selected[i].sample)] +=
          (double) selected[i].weight * MIN ((double) selected[i].weight, one);

  for (uint32_t node = tf_tree_get_size (view->shape->tree) - 1;
       node != TF_ROOT && basis == TF_BASIS_TOTAL; node--)
    squares[tf_tree_get_parent (view->shape->tree, node)] += squares[node];
  return squares;
}

/* Student's t for that confidence, by the Cornish-Fisher expansion. */
static double
get_critical_value (double freedom)
{
  return Z + (pow (Z, 3) + Z) / (4 * freedom) +
         (5 * pow (Z, 5) + 16 * pow (Z, 3) + 3 * Z) / (96 * freedom * freedom);
}

/* The sum of the squared deviations of the side's units from their mean, with each unit scaled so
 * that this mean is the amount shown. */
static double
get_spread (const TfSide *side, double sum, double squares)
{
  double n = (double) MAX (tf_range_count (side->range), 1);
  double scale = tf_weights_get_amount (side->weights, 1) * n;

  return MAX (squares - sum * sum / n, 0) * scale * scale;
}

static double *
square (const TfNoise *noise, const TfNoise *previous, bool is_other)
{
  const TfView *view = noise->view;
  const TfSide *side = is_other ? &view->other : &view->base;

  if (!noise->has_units)
    return square_samples (view, side, noise->basis);
  if (previous == NULL || !previous->has_units || previous->basis != noise->basis ||
      previous->view->shape != view->shape)
    return square_units (view, side, noise->basis, NULL, NULL);
  return square_units (view, side, noise->basis,
                       is_other ? &previous->view->other : &previous->view->base,
                       previous->squares[is_other]);
}

static bool
has_enough_units (const TfView *view)
{
  size_t count = tf_range_count (view->base.range) + tf_range_count (view->other.range);

  if (view->other.ranking->rule.kind == TF_UNIT_SLICE && !view->recording->has_calls &&
      tf_side_is_whole (&view->base) && tf_side_is_whole (&view->other))
    return count >= MIN_SLICES;
  return count >= MIN_FREEDOM + 2;
}

TfNoise *
tf_noise_new (TfView *view, TfBasis basis, const TfNoise *previous)
{
  TfNoise *noise = g_atomic_rc_box_new (TfNoise);
  const TfSide *a = &view->base;
  const TfSide *b = &view->other;
  double n_a = (double) MAX (tf_range_count (a->range), 1);
  double n_b = (double) MAX (tf_range_count (b->range), 1);
  double freedom = n_a + n_b - 2;
  bool has_units = has_enough_units (view);
  double limit = has_units ? pow (get_critical_value (freedom), 2) / freedom * (1 / n_a + 1 / n_b)
                           : Z * Z;
  double unit_a = tf_weights_get_amount (a->weights, 1);
  double unit_b = tf_weights_get_amount (b->weights, 1);
  const double *squares_a;
  const double *squares_b;

  *noise = (TfNoise){ tf_new_large (bool, tf_tree_get_size (view->shape->tree)), tf_view_ref (view),
                      basis, has_units };
  squares_a = noise->squares[0] = square (noise, previous, false);
  squares_b = noise->squares[1] = square (noise, previous, true);

  for (uint32_t node = TF_ROOT; node < tf_tree_get_size (view->shape->tree); node++)
    {
      double sum_a = (double) tf_weights_get (a->weights, basis, node);
      double sum_b = (double) tf_weights_get (b->weights, basis, node);
      double change = sum_b * unit_b - sum_a * unit_a;
      double variation = has_units ? get_spread (a, sum_a, squares_a[node]) +
                                         get_spread (b, sum_b, squares_b[node])
                                   : squares_a[node] * unit_a * unit_a +
                                         squares_b[node] * unit_b * unit_b;

      noise->is_noise[node] = change * change < limit * variation;
    }
  return noise;
}

TfNoise *
tf_noise_ref (TfNoise *noise)
{
  return g_atomic_rc_box_acquire (noise);
}

static void
clear_noise (void *data)
{
  TfNoise *noise = data;

  g_free (noise->is_noise);
  g_free (noise->squares[0]);
  g_free (noise->squares[1]);
  tf_view_unref (noise->view);
}

void
tf_noise_unref (TfNoise *noise)
{
  g_atomic_rc_box_release_full (noise, clear_noise);
}
