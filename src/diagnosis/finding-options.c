#include "diagnosis/finding-options.h"

#define MAX_TRIED_ATTRIBUTES 3

/* Options that match this well are taken at once, and more of them must match that much better. */
#define GOOD_MATCH 0.98
#define MIN_IMPROVEMENT 0.02

/* Against a base, all requests are shown unless a band matches this much better. */
#define MIN_IMPROVEMENT_OF_BAND 0.25

typedef struct {
  const TfView *view;
  const TfFinding *finding;
  bool *is_wanted; /* for each request */

  TfOptions *best;
  double best_match;
} Search;

TfOptions *
tf_options_new_for_endpoint (const TfView *view, uint32_t endpoint)
{
  TfOptions *options = tf_options_copy (view->options);

  tf_options_replace (options, NULL, TF_STAGE_INPUT | TF_STAGE_UNIT | TF_STAGE_BAND);
  tf_options_remove (options, TF_OPTION_BASE_INPUT, NULL);
  tf_options_remove (options, TF_OPTION_ENDPOINT, NULL);
  if (tf_functions_get_count (&view->profile->endpoints.names) > 1)
    tf_options_add (options, TF_OPTION_ENDPOINT,
                    tf_functions_get (&view->profile->endpoints.names, endpoint)->name.data, NULL);
  tf_options_add_default (options, TF_OPTION_MERGE_IDS, "");
  return options;
}

/* The ranks with the most wanted requests beyond the unwanted ones. */
static TfRankRange
find_best_range (const Search *search, const TfRanking *ranking)
{
  TfRankRange best = { 0, ranking->n_units };
  TfRankRange range = { 0, 0 };
  int64_t best_sum = 0;
  int64_t sum = 0;

  for (range.end = 1; range.end <= ranking->n_units; range.end++)
    {
      sum += search->is_wanted[ranking->units[range.end - 1].id] ? 1 : -1;
      if (sum > 0 && sum >= best_sum)
        {
          best = range;
          best_sum = sum;
        }
      if (sum < 0)
        {
          range.first = range.end;
          sum = 0;
        }
    }
  return best;
}

/* The requests that are both shown and wanted, as a share of those that are either. */
static double
get_match (const Search *search, const TfRanking *ranking, TfRankRange range)
{
  size_t n_both = 0;

  for (size_t rank = range.first; rank < range.end; rank++)
    n_both += search->is_wanted[ranking->units[rank].id];
  return (double) n_both /
         (double) (tf_range_count (range) + search->finding->requests.length - n_both);
}

static void
set_band (TfOptions *options, TfOption option, TfBand band)
{
  g_autofree char *text = tf_band_format (band);

  tf_options_add (options, option, text, NULL);
}

static TfRanking *
rank (const TfView *view, const TfOptions *options)
{
  g_autoptr (TfOptions) with_inputs = tf_options_copy (options);
  g_autoptr (TfQuery) query = NULL;
  g_autoptr (TfSelection) selection = NULL;

  if (tf_options_has (view->options, TF_OPTION_BASE_INPUT, NULL))
    tf_options_add (with_inputs, TF_OPTION_BASE_INPUT,
                    tf_options_get (view->options, TF_OPTION_BASE_INPUT), NULL);
  query = tf_query_new (with_inputs);
  selection = tf_selection_new (view->profile, &query->other.selection, NULL);
  if (selection == NULL || selection->why_empty != NULL)
    return NULL;
  return tf_ranking_new (view->recording, selection, query, NULL);
}

/* Chooses the bands for @options, and keeps a copy if they are the best so far. */
static void
try_options (Search *search, TfOptions *options)
{
  g_autoptr (TfRanking) ranking = rank (search->view, options);
  TfBand base = { 0, 50 * TF_BAND_PERCENT };
  TfRankRange range;
  TfBand band;
  double match;

  if (ranking == NULL)
    return;
  range = find_best_range (search, ranking);
  match = get_match (search, ranking, range);
  band = (TfBand){ tf_band_find_edge (range.first, ranking->n_units),
                   tf_band_find_edge (range.end, ranking->n_units) };
  if (match < search->best_match + MIN_IMPROVEMENT)
    return;

  if (!tf_view_has_one_ranking (search->view) &&
      match < get_match (search, ranking, (TfRankRange){ 0, ranking->n_units }) +
                  MIN_IMPROVEMENT_OF_BAND)
    band = TF_BAND_ALL;
  if (!tf_view_has_one_ranking (search->view))
    base = TF_BAND_ALL;
  else if (!tf_options_compare_selections (options) && band.from > 0)
    base.to = MIN (base.to, band.from);

  if (band.from > 0 || band.to < TF_BAND_END)
    set_band (options, TF_OPTION_PERCENTILE, band);
  if (tf_view_has_one_ranking (search->view) ||
      tf_options_has (options, TF_OPTION_PERCENTILE, NULL))
    set_band (options, TF_OPTION_BASE, base);

  g_clear_pointer (&search->best, tf_options_free);
  search->best = tf_options_copy (options);
  search->best_match = match;
}

/* The requests that meet @condition, against those that do not. */
static void
try_condition (Search *search, const TfOptions *plain, const char *condition)
{
  g_autoptr (TfOptions) options = tf_options_copy (plain);
  g_autofree char *opposite = tf_condition_negate (condition);

  for (const char *const *given = tf_options_get_all (plain, TF_OPTION_WHERE); *given != NULL;
       given++)
    tf_options_add (options, TF_OPTION_BASE_WHERE, *given, NULL);
  if (search->best_match < GOOD_MATCH &&
      tf_options_add (options, TF_OPTION_WHERE, condition, NULL) &&
      tf_options_add (options, TF_OPTION_BASE_WHERE, opposite, NULL))
    {
      g_autoptr (TfOptions) of_base = tf_options_copy (plain);
      g_autoptr (TfRanking) base = NULL;

      tf_options_add (of_base, TF_OPTION_WHERE, opposite, NULL);
      base = rank (search->view, of_base);
      if (base != NULL && base->n_units >= TF_FEWEST_SLOW_REQUESTS)
        try_options (search, options);
    }
}

/* The requests since the onset, against those before it. */
static void
try_time (Search *search, const TfOptions *plain)
{
  g_autoptr (TfOptions) options = tf_options_copy (plain);
  int64_t offset = search->finding->onset.time * TF_NANOSECONDS_PER_MICROSECOND -
                   search->view->other.selection->extent.start_time;
  TfNumberText seconds = tf_fraction_format ((uint64_t) offset, TF_NANOSECONDS_PER_SECOND, 6);
  g_autofree char *since = g_strconcat (seconds.text, "-", NULL);
  g_autofree char *before = g_strconcat ("0-", seconds.text, NULL);

  if (search->best_match < GOOD_MATCH && tf_options_add (options, TF_OPTION_TIME, since, NULL) &&
      tf_options_add (options, TF_OPTION_BASE_TIME, before, NULL))
    try_options (search, options);
}

static void
try_circumstances (Search *search, const TfOptions *plain)
{
  const TfFinding *finding = search->finding;

  for (size_t i = 0; i < MIN (finding->attributes.length, MAX_TRIED_ATTRIBUTES); i++)
    {
      g_autofree char *condition = tf_telling_attribute_get_condition (
          &finding->attributes.items[i]);

      try_condition (search, plain, condition);
    }
  if (finding->mechanism == TF_MECHANISM_ERRORS)
    try_condition (search, plain, TF_KEY_ERROR "=true");
  if (finding->onset.time != TF_NO_TIME && !tf_options_has (plain, TF_OPTION_TIME, NULL))
    try_time (search, plain);
}

TfOptions *
tf_options_new_for_finding (const TfView *view, const TfFinding *finding)
{
  g_autoptr (TfOptions) plain = tf_options_new_for_endpoint (view, finding->endpoints.items[0]);
  g_autoptr (TfOptions) banded = tf_options_copy (plain);
  g_autofree bool *is_wanted = g_new0 (bool, view->recording->requests.length + 1);
  Search search = { .view = view, .finding = finding, .is_wanted = is_wanted, .best_match = -1 };

  for (size_t i = 0; i < finding->requests.length; i++)
    is_wanted[finding->requests.items[i]] = true;
  try_options (&search, banded);
  if (tf_view_has_one_ranking (view))
    try_circumstances (&search, plain);
  return search.best != NULL ? search.best : g_steal_pointer (&plain);
}
