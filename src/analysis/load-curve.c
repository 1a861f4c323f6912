#include "analysis/load-curve.h"

#include <math.h>

#define STEPS_PER_ROUND 200

/* People think in seconds, so those are the rounds unless there would be too few or too many. */
#define MIN_ROUNDS 10
#define MAX_ROUNDS 2000
#define SHORTEST_ROUND 1000

static int64_t
choose_round (int64_t duration)
{
  int64_t length = TF_NANOSECONDS_PER_SECOND;

  while (duration / length > MAX_ROUNDS)
    length *= 10;
  while (duration / length < MIN_ROUNDS && length > SHORTEST_ROUND)
    length /= 10;
  return length;
}

/* Returns whether each node has a match on its stack, for the caller to free. */
static bool *
mark_matching_stacks (const TfTree *tree, const bool *is_match)
{
  bool *marks = g_new0 (bool, tf_tree_get_size (tree));

  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (tree); node++)
    marks[node] = marks[tf_tree_get_parent (tree, node)] || is_match[tf_tree_get_key (tree, node)];
  return marks;
}

/* @from and @to count steps. The whole steps between them are noted only as a change of @rates,
 * where they start and end, so a long wait costs no more than a sample. */
static void
spread (TfLoadCurve *curve, double *rates, double from, double to, double weight)
{
  size_t first = MIN ((size_t) from, curve->n_steps - 1);
  size_t last = MIN ((size_t) to, curve->n_steps - 1);
  double rate;

  if (first == last)
    {
      curve->sums[first + 1] += weight;
      return;
    }
  rate = weight / (to - from);
  curve->sums[first + 1] += rate * ((double) first + 1 - from);
  curve->sums[last + 1] += rate * (to - (double) last);
  rates[first + 1] += rate;
  rates[last] -= rate;
}

static void
add_samples (TfLoadCurve *curve, double *rates, const TfView *view, const bool *matching_stacks)
{
  const TfRecording *recording = view->recording;
  const TfSelection *selection = view->other.selection;
  g_autofree uint32_t *depths = recording->has_calls ? tf_tree_measure_depths (&recording->stacks)
                                                     : NULL;
  double n_steps = (double) curve->n_steps;

  for (size_t i = selection->extent.first_sample; i < selection->extent.end_sample; i++)
    {
      const TfSample *sample = &recording->samples.items[i];
      uint32_t node = matching_stacks != NULL ? tf_shape_get_node (view->shape, (uint32_t) i)
                                              : TF_NONE;
      double from = (double) ((uint64_t) sample->time - (uint64_t) selection->extent.start_time) /
                    (double) curve->step;
      double to = from + (double) tf_sample_get_duration (sample) / (double) curve->step;
      int64_t weight;

      if (sample->time == TF_NO_TIME || from > n_steps ||
          !tf_recording_weigh (recording, sample, selection->metric, &weight) ||
          (sample->thread != TF_NONE && !selection->threads[sample->thread].is_kept) ||
          (matching_stacks != NULL && (node == TF_NONE || !matching_stacks[node])))
        continue;
      spread (curve, rates, from, MIN (to, n_steps),
              (double) weight *
                  (depths != NULL && tf_sample_is_interval (sample) ? depths[sample->stack] : 1));
    }
}

TfLoadCurve *
tf_load_curve_new (const TfView *view, const bool *is_match)
{
  const TfView *plain = view->parent != NULL ? view->parent : view;
  int64_t duration = tf_selection_get_duration (plain->other.selection);
  TfLoadCurve *curve = g_atomic_rc_box_new0 (TfLoadCurve);
  g_autofree bool *matching_stacks = is_match != NULL
                                         ? mark_matching_stacks (plain->shape->tree, is_match)
                                         : NULL;
  g_autofree double *rates = NULL;
  double rate = 0;

  curve->round = choose_round (duration);
  curve->step = curve->round / STEPS_PER_ROUND;
  curve->n_steps = (size_t) (duration / curve->step) + 1;
  curve->sums = g_new0 (double, curve->n_steps + 1);
  rates = g_new0 (double, curve->n_steps + 1);

  add_samples (curve, rates, plain, matching_stacks);
  for (size_t i = 0; i < curve->n_steps; i++)
    {
      rate += rates[i];
      curve->sums[i + 1] += curve->sums[i] + MAX (rate, 0);
    }
  return curve;
}

TfLoadCurve *
tf_load_curve_ref (TfLoadCurve *curve)
{
  return g_atomic_rc_box_acquire (curve);
}

static void
clear_curve (void *data)
{
  g_free (((TfLoadCurve *) data)->sums);
}

void
tf_load_curve_unref (TfLoadCurve *curve)
{
  g_atomic_rc_box_release_full (curve, clear_curve);
}

static double
weigh_until (const TfLoadCurve *curve, double time)
{
  double steps = CLAMP (time / (double) curve->step, 0, (double) curve->n_steps);
  size_t index = MIN ((size_t) steps, curve->n_steps - 1);

  return curve->sums[index] +
         (steps - (double) index) * (curve->sums[index + 1] - curve->sums[index]);
}

double
tf_load_curve_weigh (const TfLoadCurve *curve, double from, double to)
{
  return fmax (weigh_until (curve, to) - weigh_until (curve, from), 0);
}
