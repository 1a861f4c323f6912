#include "query/rarity.h"

#include <math.h>

/* The total weight of each function in some samples. */
typedef struct {
  double *weights;
  size_t *last_samples; /* a recursive function counts once for each sample */
  size_t n_samples;
  TfIds functions; /* those that have a weight */
} Totals;

static Totals
totals_new (const TfRecording *recording)
{
  size_t count = tf_functions_get_count (&recording->functions) + 1;

  return (Totals){ .weights = g_new0 (double, count), .last_samples = g_new0 (size_t, count) };
}

static void
totals_clear (Totals *totals)
{
  g_free (totals->weights);
  g_free (totals->last_samples);
  tf_ids_clear (&totals->functions);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Totals, totals_clear)

static void
totals_add (Totals *totals, const TfRecording *recording, const TfSelectedSample *selected)
{
  const TfTree *stacks = &recording->stacks;

  totals->n_samples++;
  for (uint32_t node = recording->samples.items[selected->sample].stack;
       node != TF_ROOT && selected->weight > 0; node = tf_tree_get_parent (stacks, node))
    {
      uint32_t function = tf_recording_get_frame_function (recording,
                                                           tf_tree_get_key (stacks, node));

      if (totals->last_samples[function] == totals->n_samples)
        continue;
      if (totals->weights[function] == 0)
        tf_vector_push (&totals->functions, function);
      totals->weights[function] += (double) selected->weight;
      totals->last_samples[function] = totals->n_samples;
    }
}

static int
compare_heaviest_first (const void *a, const void *b, void *data)
{
  const double *weights = data;

  return TF_COMPARE (weights[*(const uint32_t *) b], weights[*(const uint32_t *) a]);
}

static int
compare_by_slice (const void *a, const void *b, void *data)
{
  const uint32_t *slices = data;

  return TF_COMPARE (slices[*(const uint32_t *) a], slices[*(const uint32_t *) b]);
}

/* @share is that of the slice in all the time. It leaves @slice empty. */
static double
take_distance (Totals *slice, const Totals *all, double share)
{
  double distance = 0;

  for (size_t i = 0; i < all->functions.length && distance == 0; i++)
    if (slice->weights[all->functions.items[i]] == 0)
      distance = share * all->weights[all->functions.items[i]];

  for (size_t i = 0; i < slice->functions.length; i++)
    {
      uint32_t function = slice->functions.items[i];

      distance = MAX (distance, fabs (slice->weights[function] - share * all->weights[function]));
      slice->weights[function] = 0;
    }
  slice->functions.length = 0;
  return distance;
}

/* The first and the last slice may be cut short. */
static double
get_share_of_time (const TfSelection *selection, int64_t length, uint32_t slice)
{
  TfTimeRange time = tf_selection_get_time (selection);
  double from = MAX ((double) length * slice, (double) time.from);
  double to = MIN ((double) length * ((double) slice + 1), (double) time.to);

  return MAX (to - from, 0) / MAX ((double) (time.to - time.from), 1);
}

int64_t *
tf_slices_measure_rarity (const TfUnitAssignment *assignment, const TfRecording *recording,
                          const TfSelection *selection, int64_t length)
{
  int64_t *rarities = g_new0 (int64_t, (size_t) assignment->n_ids + 1);
  g_auto (Totals) all = totals_new (recording);
  g_auto (Totals) slice = totals_new (recording);
  g_auto (TfIds) order = { 0 };
  size_t next = 0;

  for (uint32_t i = 0; i < assignment->n_selected; i++)
    if (assignment->ids.items[i] != TF_NONE)
      {
        totals_add (&all, recording, &assignment->selected[i]);
        tf_vector_push (&order, i);
      }
  tf_vector_sort (&all.functions, compare_heaviest_first, all.weights);
  tf_vector_sort (&order, compare_by_slice, assignment->ids.items);

  for (uint32_t i = 0; i < assignment->n_ids; i++)
    {
      uint32_t id = assignment->first_id + i;

      for (; next < order.length && assignment->ids.items[order.items[next]] == id; next++)
        totals_add (&slice, recording, &assignment->selected[order.items[next]]);
      rarities[i] = llround (
          take_distance (&slice, &all, get_share_of_time (selection, length, id)));
    }
  return rarities;
}
