#include "diagnosis/onset.h"

#include "diagnosis/chance.h"

#include <math.h>

#define MAX_RUN_LENGTH 50

/* A burst among the first this-many'th of the requests may have begun before the recording. */
#define START_FRACTION 50

static int
compare_starts (const void *a, const void *b, void *data)
{
  const TfRow *rows = data;

  return TF_COMPARE (rows[*(const uint32_t *) a].start, rows[*(const uint32_t *) b].start);
}

/* Returns the surprise that so many of the slow ones come at or after *@best, which it sets. */
static double
find_best_cut (const TfIds *positions, size_t n_requests, uint32_t *best)
{
  double n_slow = (double) positions->length;
  double most = 0;

  for (size_t i = 0; i < positions->length; i++)
    {
      double later_share = 1 - positions->items[i] / (double) n_requests;
      double surprise = tf_surprise_of_binomial (n_slow - (double) i, n_slow, n_slow * later_share);

      if (surprise > most)
        {
          most = surprise;
          *best = positions->items[i];
        }
    }
  return most;
}

/* The surprise that slow requests are so often neighbours. */
static double
test_neighbours (const TfIds *positions, size_t n_requests)
{
  double n_slow = (double) positions->length;
  double n_pairs = 0;

  for (size_t i = 1; i < positions->length; i++)
    n_pairs += positions->items[i] == positions->items[i - 1] + 1;
  return tf_surprise_of_binomial (n_pairs, n_slow, n_slow * (n_slow - 1) / (double) n_requests);
}

/* The start of the first run that chance would not make; or if there is none, of the longest. */
static uint32_t
find_first_run (const TfIds *positions, size_t n_requests)
{
  double n_all = (double) n_requests;
  double wanted = fmin (log (n_all / TF_FALSE_ALARM_RATE) /
                            log (n_all / (double) positions->length),
                        MAX_RUN_LENGTH);
  size_t length = 0;
  size_t longest = 0;
  uint32_t start = 0;

  for (size_t i = 0; i < positions->length && (double) longest <= fmax (wanted, 1); i++)
    {
      length = i > 0 && positions->items[i] == positions->items[i - 1] + 1 ? length + 1 : 1;
      if (length > longest)
        {
          longest = length;
          start = positions->items[i + 1 - length];
        }
    }
  return start;
}

TfOnset
tf_onset_find (const TfRequestTable *table, const uint8_t *roles)
{
  const TfRow *rows = table->rows.items;
  g_auto (TfIds) order = { 0 };
  g_auto (TfIds) positions = { 0 }; /* of the slow ones, in that order */
  uint32_t start = 0;
  double of_cut;
  double of_bursts;

  for (uint32_t row = 0; row < table->rows.length; row++)
    if (roles[row] != TF_ROLE_NONE && !rows[row].is_base)
      tf_vector_push (&order, row);
  tf_vector_sort (&order, compare_starts, rows);
  for (uint32_t i = 0; i < order.length; i++)
    if (roles[order.items[i]] == TF_ROLE_SLOW)
      tf_vector_push (&positions, i);
  if (positions.length < TF_FEWEST_SLOW_REQUESTS || positions.length >= order.length)
    return (TfOnset){ .time = TF_NO_TIME };

  of_cut = find_best_cut (&positions, order.length, &start);
  of_bursts = test_neighbours (&positions, order.length);
  if (of_cut >= tf_surprise_needed (2.0 * (double) positions.length) && of_cut >= of_bursts / 2)
    return (TfOnset){ .time = rows[order.items[start]].start };

  start = find_first_run (&positions, order.length);
  if (of_bursts >= tf_surprise_needed (2) && start > order.length / START_FRACTION)
    return (TfOnset){ .time = rows[order.items[start]].start, .is_burst = true };
  return (TfOnset){ .time = TF_NO_TIME };
}
