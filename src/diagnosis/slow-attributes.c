#include "diagnosis/slow-attributes.h"

#include "diagnosis/chance.h"
#include "diagnosis/tally.h"

#include <math.h>

/* The tails are the slowest half, the slowest quarter, and so on. A request's depth is the number
 * of tails that it is in. */
#define MAX_TAILS (TF_TALLY_WIDTH - 1)
#define NOT_JUDGED UINT8_MAX

/* An attribute that more than this share of requests have singles out none. */
#define MAX_SHARE 0.8

/* Only this many of the most surprising tests are checked for whether they matter. */
#define MAX_CANDIDATES 200

typedef struct {
  TfAttributeTest test;
  double surprise;
} Candidate;

typedef struct {
  TfRankRange span; /* from the first row to the last */
  uint8_t *depths;  /* for each row of that */
  size_t n_tails;
  TfSeries durations;

  TfTally tally;
  size_t n_varying_columns;
  TF_VECTOR (Candidate) candidates;
} Search;

static void
measure_depths (Search *search)
{
  size_t n_rows = search->durations.length;

  search->depths = memset (g_malloc (tf_range_count (search->span)), NOT_JUDGED,
                           tf_range_count (search->span));
  while (search->n_tails < MAX_TAILS && n_rows >> (search->n_tails + 1) >= TF_FEWEST_SLOW_REQUESTS)
    search->n_tails++;

  for (size_t rank = 0; rank < n_rows; rank++)
    {
      uint8_t depth = 0;

      while (depth < search->n_tails && rank < n_rows >> (depth + 1))
        depth++;
      search->depths[search->durations.items[rank].id - search->span.first] = depth;
    }
}

/* Turns the counts at each depth into those at that depth or more. The first is then all. */
static void
accumulate (double *counts)
{
  for (size_t depth = TF_TALLY_WIDTH - 1; depth-- > 0;)
    counts[depth] += counts[depth + 1];
}

static void
count_holders (const Search *search, const TfHolder *holder, double *counts)
{
  TfRankRange range = tf_holder_find_rows (holder, search->span);

  memset (counts, 0, TF_TALLY_WIDTH * sizeof *counts);
  for (size_t i = range.first; i < range.end; i++)
    {
      uint8_t depth = search->depths[holder->rows.items[i] - search->span.first];

      if (depth != NOT_JUDGED)
        counts[depth]++;
    }
  accumulate (counts);
}

static void
test_column (Search *search, const TfAttributeColumn *column, const double *n_holders)
{
  TfRankRange range = tf_attribute_column_find_entries (column, search->span);
  bool varies = false;

  tf_tally_start (&search->tally, column);
  for (size_t i = range.first; i < range.end; i++)
    {
      uint8_t depth = search->depths[column->entries.items[i].row - search->span.first];

      if (depth != NOT_JUDGED)
        tf_tally_add (&search->tally, column->entries.items[i], depth, 1);
    }
  tf_tally_finish (&search->tally);

  for (size_t i = 0; i < search->tally.tests.length; i++)
    {
      Candidate candidate = { .test = search->tally.tests.items[i].test };
      double *n_passing = search->tally.tests.items[i].sums;

      accumulate (n_passing);
      varies |= n_passing[0] > 0 && n_passing[0] < n_holders[0];
      if (n_passing[0] < TF_FEWEST_SLOW_REQUESTS || n_passing[0] > MAX_SHARE * n_holders[0])
        continue;
      for (size_t depth = 1; depth <= search->n_tails; depth++)
        candidate.surprise = fmax (candidate.surprise,
                                   tf_surprise_of_overlap (n_passing[depth], n_holders[depth],
                                                           n_passing[0], n_holders[0]));
      if (candidate.surprise >=
          tf_surprise_needed (tf_attribute_test_count_rivals (candidate.test)))
        tf_vector_push (&search->candidates, candidate);
    }
  search->n_varying_columns += varies;
}

static void
test_columns (Search *search, const TfAttributeColumns *columns)
{
  double n_holders[TF_TALLY_WIDTH] = { 0 };

  for (size_t i = 0; i < columns->list.length; i++)
    {
      const TfAttributeColumn *column = &columns->list.items[i];

      if (i == 0 || column->holder != columns->list.items[i - 1].holder)
        count_holders (search, column->holder, n_holders);
      if (n_holders[0] > TF_FEWEST_SLOW_REQUESTS && !column->is_of_any_span &&
          !column->may_restate_duration)
        test_column (search, column, n_holders);
    }
}

static int
compare_candidates (const void *a, const void *b, void *data)
{
  return TF_COMPARE (((const Candidate *) b)->surprise, ((const Candidate *) a)->surprise);
}

/* Divides the sorted durations of the requests that have the holder by whether they pass @test. */
static void
divide_durations (const Search *search, TfAttributeTest test, TfSeries *passing, TfSeries *failing)
{
  enum {
    LACKS_HOLDER,
    FAILS,
    PASSES
  };
  g_autofree uint8_t *outcomes = g_malloc0 (tf_range_count (search->span));
  const TfAttributeColumn *column = test.column;
  TfRankRange holders = tf_holder_find_rows (column->holder, search->span);
  TfRankRange entries = tf_attribute_column_find_entries (column, search->span);

  for (size_t i = holders.first; i < holders.end; i++)
    outcomes[column->holder->rows.items[i] - search->span.first] = FAILS;
  for (size_t i = entries.first; i < entries.end; i++)
    if (tf_attribute_test_holds (test, column->entries.items[i]))
      outcomes[column->entries.items[i].row - search->span.first] = PASSES;

  for (size_t i = 0; i < search->durations.length; i++)
    {
      TfPoint point = search->durations.items[i];
      uint8_t outcome = outcomes[point.id - search->span.first];

      if (outcome != LACKS_HOLDER)
        tf_series_add (outcome == PASSES ? passing : failing, point.value, point.id);
    }
}

/* An attribute matters if it doubles the median, or a higher percentile that there is data for. */
static bool
matters (const TfSeries *passing, const TfSeries *failing)
{
  static const double fractions[] = { 0.5, 0.75, 0.9, 0.97 };
  double n_fewer = (double) MIN (passing->length, failing->length);

  for (size_t i = 0; i < G_N_ELEMENTS (fractions); i++)
    if ((i == 0 || n_fewer * (1 - fractions[i]) >= TF_FEWEST_SLOW_REQUESTS) &&
        tf_series_get_quantile (passing, fractions[i]) >=
            TF_SLOW_FACTOR * tf_series_get_quantile (failing, fractions[i]))
      return true;
  return false;
}

static bool
take_if_it_matters (const Search *search, TfAttributeTest test, TfIds *slow, TfIds *affected)
{
  g_auto (TfSeries) passing = { 0 };
  g_auto (TfSeries) failing = { 0 };
  double limit;

  divide_durations (search, test, &passing, &failing);
  limit = MAX (TF_SLOW_FACTOR * tf_series_get_quantile (&failing, 0.5), 1);
  if (passing.length < TF_FEWEST_SLOW_REQUESTS ||
      passing.items[TF_FEWEST_SLOW_REQUESTS - 1].value < limit || !matters (&passing, &failing))
    return false;

  for (size_t i = 0; i < passing.length; i++)
    {
      tf_vector_push (affected, passing.items[i].id);
      if (passing.items[i].value >= limit)
        tf_vector_push (slow, passing.items[i].id);
    }
  return true;
}

void
tf_slow_attributes_find (const TfRequestTable *table, const TfAttributeColumns *columns,
                         const TfIds *rows, double risk, TfIds *slow, TfIds *affected)
{
  Search search = { .span = { rows->items[0], *tf_vector_last (rows) + 1 },
                    .durations = tf_request_table_rank (table, rows) };
  size_t n_checked = 0;

  measure_depths (&search);
  test_columns (&search, columns);
  tf_vector_sort (&search.candidates, compare_candidates, NULL);

  for (size_t i = 0; i < search.candidates.length && n_checked < MAX_CANDIDATES; i++)
    {
      Candidate candidate = search.candidates.items[i];
      double n_tests = (double) (search.n_tails * search.n_varying_columns) *
                       tf_attribute_test_count_rivals (candidate.test);

      if (candidate.surprise < tf_surprise_needed (n_tests / risk))
        continue;
      n_checked++;
      if (take_if_it_matters (&search, candidate.test, slow, affected))
        break;
    }

  g_free (search.depths);
  tf_series_clear (&search.durations);
  tf_tally_clear (&search.tally);
  tf_vector_clear (&search.candidates);
}
