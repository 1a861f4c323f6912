#include "analysis/permutation.h"

#include "diagnosis/chance.h"
#include "diagnosis/series.h"

#include <math.h>

/* If there are more deals than this, that many are drawn at random. */
#define MAX_DEALS 2000
#define SEED 1

/* Fewer deals are drawn once this many values have been added up, but never fewer than that. */
#define MAX_WORK 3000000
#define MIN_DEALS 200

/* Many runs are dealt in batches, so that the smaller side gets about this many. */
#define MAX_BATCHES_OF_SIDE 32

/* No lower score is real. So the quantities that cannot reach it need not be dealt. */
#define MIN_THRESHOLD 1

/* The same sum in another order may differ in its last digits. */
#define TOLERANCE 1e-6

typedef struct {
  TfMoments moments;
  double hand;        /* its sum in the batches that were dealt to the smaller side */
  uint32_t last_deal; /* in which it had any, counted from 1 */
} Contender;

/* The values of one batch, which are read when it is first dealt. */
typedef struct {
  size_t first;
  size_t end;
  bool is_read;
} Batch;

typedef struct {
  TfRunCounts counts;
  TfRunReader read;
  void *data;

  TF_VECTOR (Contender) contenders;
  uint32_t *contender_of_quantity;
  TfSeries absent_scores; /* of each contender, in a deal that gives it nothing; sorted */

  TfIds runs; /* shuffled */
  size_t batch_size;
  size_t hand_size; /* in batches */
  TF_VECTOR (Batch) batches;
  TfRunValues values; /* these hold contenders in place of quantities */

  TfIds touched;
  size_t work;
  TF_VECTOR (double) maxima; /* of each deal */
} Dealer;

/* Returns more than MAX_DEALS if there are that many. */
static size_t
count_deals (size_t n_base, size_t n_other)
{
  size_t count = 1;

  for (size_t i = 1; i <= MIN (n_base, n_other) && count <= MAX_DEALS; i++)
    count = count * (MAX (n_base, n_other) + i) / i;
  return count;
}

static size_t
count_allowed (size_t n_deals)
{
  return (size_t) ((double) n_deals * TF_FALSE_ALARM_RATE + TOLERANCE);
}

/* With equal sides, the true deal has a mirror image that scores the same. */
bool
tf_permutation_is_possible (size_t n_base, size_t n_other)
{
  return count_allowed (count_deals (n_base, n_other)) >= (n_base == n_other ? 2 : 1);
}

void
tf_moments_add (TfMoments *moments, TfRunCounts counts, size_t run, double value)
{
  if (run < counts.n_base)
    moments->base_sum += value;
  else
    moments->other_sum += value;
  moments->squares += value * value;
}

/* The sum of the squared deviations from the mean of all runs. */
static double
get_variation (TfMoments moments, TfRunCounts counts)
{
  double sum = moments.base_sum + moments.other_sum;

  return fmax (moments.squares - sum * sum / (double) (counts.n_base + counts.n_other), 0);
}

/* The square of Student's t, if @n_hand runs that add up to @hand are one side. */
static double
get_score (TfMoments moments, TfRunCounts counts, double hand, size_t n_hand)
{
  double n_all = (double) (counts.n_base + counts.n_other);
  double a = (double) n_hand;
  double difference = hand / a - (moments.base_sum + moments.other_sum - hand) / (n_all - a);
  double between = difference * difference * a * (n_all - a) / n_all;
  double variance = fmax (get_variation (moments, counts) - between, 0) / (n_all - 2);

  return between > 0 ? between / (variance + counts.min_spread * counts.min_spread) : 0;
}

bool
tf_moments_exceed (TfMoments moments, TfRunCounts counts, double threshold)
{
  return get_score (moments, counts, moments.base_sum, counts.n_base) > threshold * (1 + TOLERANCE);
}

static void
choose_contenders (Dealer *dealer, const TfMoments *moments, size_t n_quantities)
{
  TfRunCounts counts = dealer->counts;

  dealer->contender_of_quantity = tf_ids_new_unset (n_quantities);
  for (size_t i = 0; i < n_quantities; i++)
    if (get_variation (moments[i], counts) > MIN_THRESHOLD * counts.min_spread * counts.min_spread)
      {
        dealer->contender_of_quantity[i] = (uint32_t) dealer->contenders.length;
        tf_series_add (&dealer->absent_scores,
                       get_score (moments[i], counts, 0, dealer->hand_size * dealer->batch_size),
                       dealer->contender_of_quantity[i]);
        tf_vector_push (&dealer->contenders, (Contender){ .moments = moments[i] });
      }
  tf_series_sort (&dealer->absent_scores);
}

static Batch
read_batch (Dealer *dealer, uint32_t index)
{
  Batch *batch = &dealer->batches.items[index];

  if (batch->is_read)
    return *batch;

  *batch = (Batch){ .first = dealer->values.length, .end = dealer->values.length, .is_read = true };
  dealer->read (dealer->runs.items + index * dealer->batch_size, dealer->batch_size,
                &dealer->values, dealer->data);
  for (size_t i = batch->first; i < dealer->values.length; i++)
    {
      TfRunValue value = dealer->values.items[i];

      if (dealer->contender_of_quantity[value.quantity] != TF_NONE)
        dealer->values.items[batch->end++] =
            (TfRunValue){ dealer->contender_of_quantity[value.quantity], value.value };
    }
  dealer->values.length = batch->end;
  return *batch;
}

static void
add_to_hand (Dealer *dealer, Batch batch, uint32_t deal)
{
  for (size_t i = batch.first; i < batch.end; i++)
    {
      Contender *contender = &dealer->contenders.items[dealer->values.items[i].quantity];

      if (contender->last_deal != deal)
        {
          contender->last_deal = deal;
          contender->hand = 0;
          tf_vector_push (&dealer->touched, dealer->values.items[i].quantity);
        }
      contender->hand += dealer->values.items[i].value;
    }
  dealer->work += batch.end - batch.first;
}

/* Notes the highest score if the batches in @hand are one side. */
static void
deal (Dealer *dealer, const uint32_t *hand)
{
  uint32_t number = (uint32_t) dealer->maxima.length + 1;
  size_t n_runs = dealer->hand_size * dealer->batch_size;
  double highest = 0;

  dealer->touched.length = 0;
  for (size_t i = 0; i < dealer->hand_size; i++)
    add_to_hand (dealer, read_batch (dealer, hand[i]), number);

  for (size_t i = 0; i < dealer->absent_scores.length; i++)
    {
      const Contender *absent = &dealer->contenders.items[dealer->absent_scores.items[i].id];

      if (absent->last_deal != number)
        {
          highest = get_score (absent->moments, dealer->counts, 0, n_runs);
          break;
        }
    }
  for (size_t i = 0; i < dealer->touched.length; i++)
    {
      const Contender *contender = &dealer->contenders.items[dealer->touched.items[i]];

      highest = fmax (highest,
                      get_score (contender->moments, dealer->counts, contender->hand, n_runs));
    }
  tf_vector_push (&dealer->maxima, highest);
}

/* Steps to the next choice of @size ascending numbers below @limit. Returns false after the last.
 */
static bool
choose_next (uint32_t *choice, size_t size, size_t limit)
{
  size_t last = size;

  while (last > 0 && choice[last - 1] == limit - size + last - 1)
    last--;
  if (last == 0)
    return false;

  choice[last - 1]++;
  for (size_t i = last; i < size; i++)
    choice[i] = choice[i - 1] + 1;
  return true;
}

/* Moves a random choice of @count of @ids to their front. */
static void
shuffle (TfIds *ids, size_t count, GRand *random)
{
  for (size_t i = 0; i < MIN (count, ids->length); i++)
    {
      size_t other = (size_t) g_rand_int_range (random, (gint32) i, (gint32) ids->length);
      uint32_t id = ids->items[other];

      ids->items[other] = ids->items[i];
      ids->items[i] = id;
    }
}

static double
get_highest_true_score (const Dealer *dealer)
{
  double highest = 0;

  for (size_t i = 0; i < dealer->contenders.length; i++)
    {
      TfMoments moments = dealer->contenders.items[i].moments;

      highest = fmax (highest,
                      get_score (moments, dealer->counts, moments.base_sum, dealer->counts.n_base));
    }
  return highest;
}

static void
deal_all (Dealer *dealer)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_auto (TfIds) order = { 0 }; /* of the batches; the hand is its front */

  for (uint32_t i = 0; i < dealer->runs.length / dealer->batch_size; i++)
    {
      tf_vector_push (&order, i);
      tf_vector_push (&dealer->batches, (Batch){ 0 });
    }
  if (order.length < dealer->hand_size || dealer->hand_size == 0)
    return;

  if (count_deals (dealer->counts.n_base, dealer->counts.n_other) <= MAX_DEALS)
    {
      do
        deal (dealer, order.items);
      while (choose_next (order.items, dealer->hand_size, order.length));
      return;
    }

  shuffle (&dealer->runs, dealer->runs.length, random);
  tf_vector_push (&dealer->maxima, get_highest_true_score (dealer));
  while (dealer->maxima.length < (dealer->work < MAX_WORK ? MAX_DEALS : MIN_DEALS))
    {
      shuffle (&order, dealer->hand_size, random);
      deal (dealer, order.items);
    }
}

static int
compare_largest_first (const void *a, const void *b, void *data)
{
  return TF_COMPARE (*(const double *) b, *(const double *) a);
}

double
tf_permutation_find_threshold (TfRunCounts counts, const TfMoments *moments, size_t n_quantities,
                               TfRunReader read, void *data)
{
  size_t n_fewer = MIN (counts.n_base, counts.n_other);
  Dealer dealer = { .counts = counts,
                    .read = read,
                    .data = data,
                    .batch_size = MAX (n_fewer / MAX_BATCHES_OF_SIDE, 1) };
  double threshold = INFINITY;

  dealer.hand_size = n_fewer / dealer.batch_size;
  for (uint32_t run = 0; run < counts.n_base + counts.n_other; run++)
    tf_vector_push (&dealer.runs, run);
  choose_contenders (&dealer, moments, n_quantities);
  deal_all (&dealer);

  tf_vector_sort (&dealer.maxima, compare_largest_first, NULL);
  if (dealer.maxima.length > 0)
    threshold = fmax (dealer.maxima.items[count_allowed (dealer.maxima.length)], MIN_THRESHOLD);

  tf_vector_clear (&dealer.contenders);
  g_free (dealer.contender_of_quantity);
  tf_series_clear (&dealer.absent_scores);
  tf_ids_clear (&dealer.runs);
  tf_vector_clear (&dealer.batches);
  tf_vector_clear (&dealer.values);
  tf_ids_clear (&dealer.touched);
  tf_vector_clear (&dealer.maxima);
  return threshold;
}
