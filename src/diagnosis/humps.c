#include "diagnosis/humps.h"

#include "diagnosis/chance.h"
#include "diagnosis/part-totals.h"

#include <math.h>

/* A hump thins out this many times more slowly than what lies below it. */
#define STEP_FACTOR 2

/* With a larger share of the requests in a hump, the median request is itself slow. */
#define MAX_SHARE 0.6

/* A request of a hump counts as slow if it takes this many times the median of the others. */
#define MIN_SLOWDOWN 1.25

/* Multiples of the golden ratio spread evenly between two whole numbers. */
#define GOLDEN_RATIO 0.618034

typedef TF_VECTOR (TfSeries) SeriesList;

typedef struct {
  const TfRequestTable *table;
  const TfIds *rows;
  TfPartTotals totals;
  TfSeries durations;
  double typical; /* the duration of a request at the lower quartile */
  double risk;
  bool *is_in_hump; /* for each row from the first of @rows on; false between uses */

  TfIds best;
  double best_score;
  double best_rise;
} Search;

/* A series has only the requests that use its part. The others count as 0. */
static double
get_value (const TfSeries *series, size_t rank)
{
  return rank < series->length ? series->items[rank].value : 0;
}

/* Under a power law, the steps i·(y[i − 1] − y[i]) between the logarithms y of sorted values all
 * have one mean, and under lighter tails they shrink towards the top. This returns their running
 * sums, up to the step down to 0, for the caller to free. */
static double *
sum_steps (const Search *search, const TfSeries *series)
{
  double offset = search->typical / 50 + 1; /* so that steps between tiny values count little */
  double *sums = g_new0 (double, series->length + 1);
  double above = log (get_value (series, 0) + offset);

  for (size_t rank = 1; rank <= series->length; rank++)
    {
      double below = log (get_value (series, rank) + offset);

      sums[rank] = sums[rank - 1] + (double) rank * (above - below);
      above = below;
    }
  return sums;
}

/* The logarithm of the likelihood ratio, that two groups of exponential steps differ in their
 * means.
 */
static double
compare_steps (double upper_sum, double n_upper, double lower_sum, double n_lower)
{
  double upper = fmax (upper_sum, 1e-9) / n_upper;
  double lower = fmax (lower_sum / n_lower, 0.05);
  double both = (upper * n_upper + lower * n_lower) / (n_upper + n_lower);

  if (upper < STEP_FACTOR * lower)
    return 0;
  return n_upper * log (both / upper) + n_lower * log (both / lower);
}

static size_t
find_largest_step (const double *sums, size_t first, size_t last)
{
  size_t largest = first;

  for (size_t rank = first + 1; rank <= last; rank++)
    if (sums[rank] - sums[rank - 1] > sums[largest] - sums[largest - 1])
      largest = rank;
  return largest;
}

/* Returns the sizes of the groups at the top of @series that are humps. Each window of ranks is
 * compared with those that follow, to four times as far. */
static TfIds
find_cuts (const Search *search, const TfSeries *series, double needed)
{
  g_autofree double *sums = sum_steps (search, series);
  double n_rows = (double) search->rows->length;
  size_t n_present = series->length;
  TfIds cuts = { 0 };

  while (n_present > 0 && series->items[n_present - 1].value <= 0)
    n_present--;
  for (size_t first = TF_FEWEST_SLOW_REQUESTS;
       (double) first < MAX_SHARE * n_rows && first <= n_present &&
       get_value (series, first / 2) >= search->typical / 2;
       first = MAX (first + 1, first * 6 / 5))
    {
      size_t last = MIN (first * 7 / 5, (size_t) (MAX_SHARE * n_rows));
      size_t end = MIN (MAX (4 * last, last + 40), (size_t) (0.9 * n_rows));
      size_t cut;

      /* Where there are enough values to go by, the step down to the absent ones is left out. */
      if (n_present > last + 8)
        end = MIN (end, n_present - 1);
      if (last < first || end <= last ||
          compare_steps (sums[MIN (last, n_present)] - sums[first - 1], (double) (last - first + 1),
                         sums[MIN (end, n_present)] - sums[MIN (last, n_present)],
                         (double) (end - last)) < needed)
        continue;

      cut = find_largest_step (sums, first, MIN (last, n_present));
      if (cuts.length == 0 || *tf_vector_last (&cuts) != cut)
        tf_vector_push (&cuts, (uint32_t) cut);
    }
  return cuts;
}

/* Divides the sorted durations by whether their request is among the top @size of @series. */
static void
divide_durations (const Search *search, const TfSeries *series, size_t size, TfSeries *inside,
                  TfSeries *outside)
{
  uint32_t first_row = search->rows->items[0];

  for (size_t i = 0; i < size; i++)
    search->is_in_hump[series->items[i].id - first_row] = true;
  for (size_t i = 0; i < search->durations.length; i++)
    {
      TfPoint point = search->durations.items[i];

      tf_series_add (search->is_in_hump[point.id - first_row] ? inside : outside, point.value,
                     point.id);
      search->is_in_hump[point.id - first_row] = false;
    }
}

static double
get_mean_logarithm (const TfSeries *series)
{
  double sum = 0;

  for (size_t i = 0; i < series->length; i++)
    sum += logf (series->items[i].value + 1);
  return sum / (double) MAX (series->length, 1);
}

/* Of the humps that matter, the best is the one that divides the durations most cleanly. */
static void
judge_hump (Search *search, const TfSeries *series, size_t size)
{
  g_auto (TfSeries) inside = { 0 };
  g_auto (TfSeries) outside = { 0 };
  size_t n_outside = search->rows->length - size;
  double rise = get_value (series, (size - 1) / 2) - get_value (series, size + (n_outside - 1) / 2);
  double usual;
  double score;

  divide_durations (search, series, size, &inside, &outside);
  usual = tf_series_get_quantile (&outside, 0.5);
  if (tf_series_get_quantile (&inside, 0.5) < TF_SLOW_FACTOR * usual || rise < usual / 2)
    return;

  score = (double) size * (double) n_outside *
          pow (get_mean_logarithm (&inside) - get_mean_logarithm (&outside), 2);
  while (inside.length > 0 && tf_vector_last (&inside)->value < MIN_SLOWDOWN * usual)
    inside.length--;
  if (inside.length < TF_FEWEST_SLOW_REQUESTS || score < search->best_score ||
      (score == search->best_score && rise <= search->best_rise))
    return;

  search->best_score = score;
  search->best_rise = rise;
  search->best.length = 0;
  for (size_t i = 0; i < inside.length; i++)
    tf_vector_push (&search->best, inside.items[i].id);
}

static bool
is_worth_sorting (const Search *search, const TfSeries *series)
{
  size_t n_large = 0;

  for (size_t i = 0; i < series->length && n_large < 2; i++)
    n_large += series->items[i].value >= search->typical / 2;
  return n_large >= 2;
}

/* Frees @list. */
static void
search_series (Search *search, SeriesList list)
{
  double n_tests = 0;

  for (size_t i = 0; i < list.length; i++)
    if (is_worth_sorting (search, &list.items[i]))
      n_tests += 4 * log ((double) search->rows->length);
    else
      list.items[i].length = 0;

  for (size_t i = 0; i < list.length; i++)
    {
      g_auto (TfSeries) series = list.items[i];
      g_auto (TfIds) cuts = { 0 };

      tf_series_sort (&series);
      cuts = find_cuts (search, &series, tf_surprise_needed (n_tests / search->risk));
      for (size_t j = 0; j < cuts.length; j++)
        judge_hump (search, &series, cuts.items[j]);
    }
  tf_vector_clear (&list);
}

static double
get_median_cost_of_call (const TfRequestTable *table, const TfPartTotal *total)
{
  g_auto (TfSeries) costs = { 0 };

  for (size_t i = 0; i < total->uses.length; i++)
    {
      const TfPartUse *use = &table->uses.items[total->uses.items[i]];

      tf_series_add (&costs, tf_part_use_get_cost (use) / use->n_calls, use->row);
    }
  tf_series_sort (&costs);
  return tf_series_get_quantile (&costs, 0.5);
}

/* Each count is spread by up to a half either way, or every whole number would be a hump. It is
 * then weighed by what a call usually costs. */
static SeriesList
list_calls_of_parts (const Search *search)
{
  const TfRequestTable *table = search->table;
  SeriesList list = { 0 };

  for (size_t i = 0; i < search->totals.list.length; i++)
    {
      const TfPartTotal *total = &search->totals.list.items[i];
      TfSeries series = { 0 };
      double cost;

      if (table->parts.list.items[total->part].kind == TF_PART_ERRORS)
        continue;
      cost = get_median_cost_of_call (table, total);
      for (size_t j = 0; j < total->uses.length; j++)
        {
          const TfPartUse *use = &table->uses.items[total->uses.items[j]];
          double spread = use->row * GOLDEN_RATIO - floor (use->row * GOLDEN_RATIO) - 0.5;

          tf_series_add (&series, (use->n_calls + spread) * cost, use->row);
        }
      tf_vector_push (&list, series);
    }
  return list;
}

static SeriesList
list_times_of_parts (const Search *search)
{
  SeriesList list = { 0 };

  for (size_t i = 0; i < search->totals.list.length; i++)
    {
      const TfIds *uses = &search->totals.list.items[i].uses;
      TfSeries series = { 0 };

      for (size_t j = 0; j < uses->length; j++)
        {
          const TfPartUse *use = &search->table->uses.items[uses->items[j]];

          tf_series_add (&series, tf_part_use_get_cost (use), use->row);
        }
      tf_vector_push (&list, series);
    }
  return list;
}

static SeriesList
list_times_of_services (const Search *search)
{
  const TfRequestTable *table = search->table;
  g_auto (TfKeys) services = { 0 };
  SeriesList list = { 0 };

  for (size_t i = 0; i < search->rows->length; i++)
    {
      const TfRow *row = &table->rows.items[search->rows->items[i]];

      for (uint32_t j = row->first_use; j < row->end_use; j++)
        {
          const TfPartUse *use = &table->uses.items[j];
          uint32_t index = tf_keys_add (&services, table->parts.list.items[use->part].service);
          TfSeries *series;

          if (index >= list.length)
            tf_vector_push (&list, (TfSeries){ 0 });
          series = &list.items[index];
          if (series->length == 0 || tf_vector_last (series)->id != use->row)
            tf_series_add (series, 0, use->row);
          tf_vector_last (series)->value += (float) tf_part_use_get_cost (use);
        }
    }
  return list;
}

TfIds
tf_humps_find (const TfRequestTable *table, const TfIds *rows, double risk)
{
  g_autofree bool *is_in_hump = g_new0 (bool, *tf_vector_last (rows) - rows->items[0] + 1);
  Search search = { .table = table, .rows = rows, .risk = risk, .is_in_hump = is_in_hump };

  search.durations = tf_request_table_rank (table, rows);
  search.typical = tf_series_get_quantile (&search.durations, 0.25);
  tf_part_totals_add (&search.totals, table, rows);

  search_series (&search, list_calls_of_parts (&search));
  if (search.best.length == 0)
    search_series (&search, list_times_of_parts (&search));
  if (search.best.length == 0)
    search_series (&search, list_times_of_services (&search));

  tf_series_clear (&search.durations);
  tf_part_totals_clear (&search.totals);
  return search.best;
}
