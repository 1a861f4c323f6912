#include "analysis/noise.h"

#include "analysis/counting-error.h"
#include "analysis/run-sums.h"

#include <math.h>

/* Many runs of very deep stacks would take hours. Past this many frames, there is no test. */
#define MAX_VISITS 500000000

#define MAX_SAMPLES_IN_HASTE 50000

static TfCertainty
judge (const TfNoise *noise, TfMoments moments, double threshold)
{
  return tf_moments_exceed (moments, noise->runs.counts, threshold) ? TF_CHANGE_BEYOND_NOISE
                                                                    : TF_CHANGE_WITHIN_NOISE;
}

static bool
is_real (const TfNoise *noise, const TfMoments *moments, uint32_t quantity)
{
  return quantity != TF_NONE &&
         tf_moments_exceed (moments[quantity], noise->runs.counts, noise->threshold);
}

/* Sets @totals for each run. Returns NULL if it is too much work. */
static TfMoments *
measure_runs (const TfNoise *noise, TfRunSums *sums, double *totals)
{
  TfMoments *moments = tf_new0_large (TfMoments, sums->n_quantities + 1);
  TfRunValues values = { 0 };

  for (uint32_t run = 0; run < noise->runs.list.length && sums->n_visits < MAX_VISITS; run++)
    {
      values.length = 0;
      tf_run_sums_read (&run, 1, &values, sums);
      for (size_t i = 0; i < values.length; i++)
        {
          tf_moments_add (&moments[values.items[i].quantity], noise->runs.counts, run,
                          values.items[i].value);
          if (values.items[i].quantity == sums->total_of_node[TF_ROOT])
            totals[run] = values.items[i].value;
        }
    }

  tf_vector_clear (&values);
  if (sums->n_visits >= MAX_VISITS)
    g_clear_pointer (&moments, g_free);
  return moments;
}

static void
read_totals (const uint32_t *runs, size_t n_runs, TfRunValues *values, void *data)
{
  const double *totals = data;
  TfRunValue sum = { 0 };

  for (size_t i = 0; i < n_runs; i++)
    sum.value += totals[runs[i]];
  tf_vector_push (values, sum);
}

static TfCertainty
judge_gap (const TfNoise *noise, double *totals)
{
  TfRunCounts counts = noise->runs.counts;
  TfMoments moments = { 0 };

  for (size_t run = 0; run < noise->runs.list.length; run++)
    {
      if (run < counts.n_base)
        totals[run] *= noise->runs.base_unscaling;
      tf_moments_add (&moments, counts, run, totals[run]);
    }
  return judge (noise, moments,
                tf_permutation_find_threshold (counts, &moments, 1, read_totals, totals));
}

static bool
run_test (TfNoise *noise)
{
  const TfShape *shape = noise->view->shape;
  g_autoptr (TfRunSums) sums = tf_run_sums_new (noise->view, &noise->runs);
  g_autofree double *totals = g_new0 (double, noise->runs.list.length);
  g_autofree TfMoments *moments = measure_runs (noise, sums, totals);

  if (moments == NULL)
    return false;

  noise->threshold = tf_permutation_find_threshold (noise->runs.counts, moments, sums->n_quantities,
                                                    tf_run_sums_read, sums);
  for (uint32_t quantity = 0; quantity < sums->n_quantities; quantity++)
    noise->has_real_change |= is_real (noise, moments, quantity);
  for (uint32_t node = TF_ROOT; node < tf_tree_get_size (shape->tree); node++)
    {
      noise->is_noise[TF_BASIS_TOTAL][node] = !is_real (noise, moments, sums->total_of_node[node]);
      noise->is_noise[TF_BASIS_SELF][node] = !is_real (noise, moments, sums->self_of_node[node]);
    }
  for (uint32_t function = 0; function < tf_functions_get_count (shape->functions); function++)
    noise->is_function_real[function] = is_real (noise, moments, sums->self_of_function[function]);

  if (tf_view_compares_runs (noise->view))
    noise->gap = judge_gap (noise, totals);
  return true;
}

bool
tf_view_compares_runs (const TfView *view)
{
  return !tf_view_has_one_ranking (view) &&
         tf_range_count (view->base.range) == view->base.ranking->n_units &&
         tf_range_count (view->other.range) == view->other.ranking->n_units;
}

static TfNoise *
make_noise (TfView *view, bool is_put_off)
{
  TfNoise *noise = g_atomic_rc_box_new0 (TfNoise);

  noise->view = tf_view_ref (view);
  noise->is_function_real = tf_new0_large (bool,
                                           tf_functions_get_count (view->shape->functions) + 1);
  for (TfBasis basis = 0; basis < TF_N_BASES; basis++)
    noise->is_noise[basis] = tf_new_large (bool, tf_tree_get_size (view->shape->tree));

  noise->is_put_off = is_put_off;
  noise->is_tested = !is_put_off && tf_runs_fill (&noise->runs, view) && run_test (noise);
  for (TfBasis basis = 0; basis < TF_N_BASES && !noise->is_tested; basis++)
    tf_counting_error_mark (view, basis == TF_BASIS_TOTAL, noise->is_noise[basis]);
  return noise;
}

TfNoise *
tf_noise_new (TfView *view)
{
  return make_noise (view, false);
}

TfNoise *
tf_noise_new_in_haste (TfView *view)
{
  size_t n_base;
  size_t n_other;

  tf_side_get_samples (&view->base, &n_base);
  tf_side_get_samples (&view->other, &n_other);
  return make_noise (view, n_base + n_other > MAX_SAMPLES_IN_HASTE);
}

/* Adds what each region weighs in @run to @sums, which has one more for the rest. */
static void
add_up_regions (const TfNoise *noise, const TfRun *run, const uint32_t *owners, double *sums)
{
  for (size_t unit = run->first_unit; unit < run->end_unit; unit++)
    {
      size_t n_selected;
      const TfSelectedSample *selected = tf_runs_get_samples (&noise->runs, run, unit, &n_selected);

      for (size_t i = 0; i < n_selected; i++)
        {
          uint32_t node = tf_shape_get_node (noise->view->shape, selected[i].sample);

          if (node != TF_NONE)
            sums[owners[node]] += run->scale * (double) selected[i].weight;
        }
    }
}

TfCertainty *
tf_noise_judge_regions (const TfNoise *noise, const uint32_t *owners, size_t n_regions)
{
  TfCertainty *certainties = g_new0 (TfCertainty, n_regions + 1);
  g_autofree TfMoments *moments = g_new0 (TfMoments, n_regions + 1);
  g_autofree double *sums = g_new0 (double, n_regions + 1);

  if (!noise->is_tested)
    return certainties;

  for (size_t run = 0; run < noise->runs.list.length; run++)
    {
      add_up_regions (noise, &noise->runs.list.items[run], owners, sums);
      for (size_t i = 0; i < n_regions; i++)
        {
          tf_moments_add (&moments[i], noise->runs.counts, run, sums[i]);
          sums[i] = 0;
        }
    }

  /* Regions are drawn after a look at the data, so by themselves they prove nothing. */
  for (size_t i = 0; i < n_regions; i++)
    certainties[i] = judge (noise, moments[i],
                            noise->has_real_change ? noise->threshold : INFINITY);
  return certainties;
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

  for (TfBasis basis = 0; basis < TF_N_BASES; basis++)
    g_free (noise->is_noise[basis]);
  g_free (noise->is_function_real);
  tf_runs_clear (&noise->runs);
  tf_view_unref (noise->view);
}

void
tf_noise_unref (TfNoise *noise)
{
  g_atomic_rc_box_release_full (noise, clear_noise);
}
