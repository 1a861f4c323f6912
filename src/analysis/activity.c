#include "analysis/activity.h"

#define MIN_BINS 20

/* With fewer, chance would make the picture. */
#define SAMPLES_PER_BIN 4

/* Spreads @weight from @from to @to, which go from 0 to 1. */
static void
spread (float *bins, size_t n_bins, double from, double to, double weight)
{
  double left = from * (double) n_bins;
  double right = to * (double) n_bins;
  size_t first = MIN ((size_t) left, n_bins - 1);
  size_t last = MIN ((size_t) right, n_bins - 1);

  if (first == last)
    bins[first] += (float) weight;
  for (size_t bin = first; bin <= last && first < last; bin++)
    bins[bin] += (float) (weight * (MIN (right, (double) bin + 1) - MAX (left, (double) bin)) /
                          (right - left));
}

TfActivity *
tf_activity_new (const TfView *view)
{
  const TfRecording *recording = view->recording;
  const TfSelection *selection = view->other.selection;
  size_t n_samples = recording->requests.length > 0 ? recording->requests.length
                                                    : tf_view_get_metric (view)->n_samples;
  g_autofree uint32_t *depths = NULL;
  TfActivity *activity;

  if (selection->extent.start_time == TF_NO_TIME || tf_selection_get_duration (selection) == 0)
    return NULL;

  activity = g_atomic_rc_box_new0 (TfActivity);
  activity->duration = tf_selection_get_duration (selection);
  activity->curve = tf_load_curve_new (view, NULL);
  activity->grain = activity->curve->step;
  if (!recording->has_calls)
    activity->grain = MAX (activity->grain,
                           activity->duration /
                               (int64_t) MAX (n_samples / SAMPLES_PER_BIN, MIN_BINS));
  activity->threads = g_new0 (TfThreadActivity, recording->threads.length + 1);
  depths = recording->has_calls ? tf_tree_measure_depths (&recording->stacks) : NULL;

  for (size_t i = selection->extent.first_sample; i < selection->extent.end_sample; i++)
    {
      const TfSample *sample = &recording->samples.items[i];
      double from = (double) ((uint64_t) sample->time - (uint64_t) selection->extent.start_time) /
                    (double) activity->duration;
      double to = from + (double) tf_sample_get_duration (sample) / (double) activity->duration;
      int64_t weight;
      double amount;

      if (sample->time == TF_NO_TIME ||
          !tf_recording_weigh (recording, sample, selection->metric, &weight))
        continue;
      amount = (double) weight *
               (depths != NULL && tf_sample_is_interval (sample) ? depths[sample->stack] : 1);
      if (sample->thread != TF_NONE)
        spread (activity->threads[sample->thread].bins, TF_THREAD_BINS, from, to, amount);
    }
  return activity;
}

TfActivity *
tf_activity_ref (TfActivity *activity)
{
  return g_atomic_rc_box_acquire (activity);
}

static void
clear_activity (void *data)
{
  TfActivity *activity = data;

  tf_load_curve_unref (activity->curve);
  g_free (activity->threads);
}

void
tf_activity_unref (TfActivity *activity)
{
  g_atomic_rc_box_release_full (activity, clear_activity);
}

bool
tf_views_share_activity (const TfView *a, const TfView *b)
{
  const TfSelection *first = a->other.selection;
  const TfSelection *second = b->other.selection;

  if (a->profile != b->profile || first->metric != second->metric ||
      first->extent.first_sample != second->extent.first_sample)
    return false;
  for (size_t i = 0; i < a->recording->threads.length; i++)
    if (first->threads[i].is_kept != second->threads[i].is_kept)
      return false;
  return true;
}
