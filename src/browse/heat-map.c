#include "browse/heat-map.h"

#include "browse/request-facts.h"

#include <math.h>

typedef struct {
  uint8_t column;
  uint8_t row;
  bool has_errors;
} Place;

static TfOptions *
get_population_options (const TfView *view)
{
  TfOptions *options = tf_options_copy (view->options);

  tf_options_join_sides (options);
  tf_options_replace (options, NULL, TF_STAGE_UNIT | TF_STAGE_BAND);
  tf_options_remove (options, TF_OPTION_TIME, NULL);
  return options;
}

static int64_t
get_duration (const TfHeatMap *map, uint32_t request)
{
  return MAX (map->population->recording->requests.items[request].duration, 1);
}

static double
get_log_height (const TfHeatMap *map)
{
  return log ((double) map->slowest / (double) map->fastest);
}

static Place
find_place (const TfHeatMap *map, uint32_t request)
{
  int64_t start = tf_request_get_start (map->population->profile, request) *
                  TF_NANOSECONDS_PER_MICROSECOND;
  uint64_t column = ((uint64_t) start - (uint64_t) map->start_time) / (uint64_t) map->column_length;
  double height = log ((double) get_duration (map, request) / (double) map->fastest) /
                  MAX (get_log_height (map), 1e-9);

  return (Place){ .column = (uint8_t) MIN (column, TF_HEAT_COLUMNS - 1),
                  .row = (uint8_t) CLAMP (height * TF_HEAT_ROWS, 0, TF_HEAT_ROWS - 1) };
}

/* The length is rounded up to two digits, so that a box makes a range of time that is easy to read.
 */
static int64_t
choose_column_length (int64_t duration)
{
  int64_t length = duration / TF_HEAT_COLUMNS + 1;
  int64_t grain = tf_power_of_ten ((unsigned) MAX (floor (log10 ((double) length)) - 1, 0));

  return (length + grain - 1) / grain * grain;
}

static void
set_axes (TfHeatMap *map)
{
  const TfRanking *ranking = map->population->other.ranking;

  map->start_time = ranking->selection->extent.start_time;
  map->column_length = choose_column_length (tf_selection_get_duration (ranking->selection));
  map->fastest = get_duration (map, ranking->units[0].id);
  map->slowest = get_duration (map, ranking->units[ranking->n_units - 1].id);
}

static GBytes *
find_places (const TfHeatMap *map)
{
  const TfRanking *ranking = map->population->other.ranking;
  Place *places = g_new (Place, ranking->n_units);

  for (size_t rank = 0; rank < ranking->n_units; rank++)
    {
      places[rank] = find_place (map, ranking->units[rank].id);
      places[rank].has_errors = tf_request_count_errors (map->population->profile,
                                                         ranking->units[rank].id) > 0;
    }
  return g_bytes_new_take (places, ranking->n_units * sizeof *places);
}

/* Returns whether each request is chosen, for the caller to free. A side that has them all is no
 * choice. */
static bool *
mark_chosen (const TfHeatMap *map, const TfView *view)
{
  const TfSide *side = &view->other;
  bool *is_chosen = g_new0 (bool, view->recording->requests.length + 1);

  if (side->ranking->rule.kind != TF_UNIT_REQUEST ||
      tf_range_count (side->range) == map->population->other.ranking->n_units)
    return is_chosen;
  for (size_t rank = side->range.first; rank < side->range.end; rank++)
    is_chosen[side->ranking->units[rank].id] = true;
  return is_chosen;
}

static void
fill_cells (TfHeatMap *map, const TfView *view)
{
  const TfRanking *ranking = map->population->other.ranking;
  const Place *places = g_bytes_get_data (map->places, NULL);
  g_autofree bool *is_chosen = mark_chosen (map, view);

  for (size_t rank = 0; rank < ranking->n_units; rank++)
    {
      TfHeatCell *cell = &map->cells[places[rank].row][places[rank].column];

      cell->n_requests++;
      cell->n_chosen += is_chosen[ranking->units[rank].id];
      cell->n_with_errors += places[rank].has_errors;
      map->most_requests = MAX (map->most_requests, cell->n_requests);
    }
}

static bool
has_requests (const TfView *view)
{
  return view != NULL && view->other.ranking->rule.kind == TF_UNIT_REQUEST &&
         view->other.ranking->n_units > 0;
}

TfHeatMap *
tf_heat_map_new (const TfView *view, const TfHeatMap *previous, GCancellable *cancellable)
{
  const TfProfile *profile = view->profile;
  g_autoptr (TfOptions) options = get_population_options (view);
  bool is_same = previous != NULL && previous->population->profile == profile &&
                 tf_options_equal (options, previous->population->options, TF_STAGE_SELECTION);
  g_autoptr (TfView) population = NULL;
  TfHeatMap *map;

  if (profile->traces == NULL)
    return NULL;
  population = is_same ? tf_view_ref (previous->population)
                       : tf_view_new (profile->input, profile->base_input, options, view,
                                      cancellable, NULL);
  if (!has_requests (population))
    return NULL;

  map = g_atomic_rc_box_new0 (TfHeatMap);
  map->population = g_steal_pointer (&population);
  set_axes (map);
  map->places = is_same ? g_bytes_ref (previous->places) : find_places (map);
  fill_cells (map, view);
  return map;
}

TfHeatMap *
tf_heat_map_ref (TfHeatMap *map)
{
  return g_atomic_rc_box_acquire (map);
}

static void
clear_map (void *data)
{
  TfHeatMap *map = data;

  tf_view_unref (map->population);
  g_bytes_unref (map->places);
}

void
tf_heat_map_unref (TfHeatMap *map)
{
  g_atomic_rc_box_release_full (map, clear_map);
}

double
tf_heat_map_get_latency (const TfHeatMap *map, size_t row)
{
  return (double) map->fastest * exp (get_log_height (map) * (double) row / TF_HEAT_ROWS);
}

/* Among the requests in the columns of @box, finds the ranks of those in its rows. Returns how many
 * the columns hold. */
static size_t
find_ranks (const TfHeatMap *map, TfHeatBox box, TfRankRange *ranks)
{
  size_t count = 0;

  *ranks = (TfRankRange){ 0 };
  for (size_t row = 0; row < TF_HEAT_ROWS; row++)
    {
      for (size_t column = box.columns.first; column < box.columns.end; column++)
        count += map->cells[row][column].n_requests;
      if (row < box.rows.first)
        ranks->first = count;
      if (row < box.rows.end)
        ranks->end = count;
    }
  return count;
}

static int64_t
get_column_start (const TfHeatMap *map, size_t column)
{
  return (int64_t) MIN ((uint64_t) map->column_length * column, INT64_MAX);
}

size_t
tf_heat_map_choose (const TfHeatMap *map, TfHeatBox box, TfOptions *options)
{
  TfRankRange ranks;
  size_t count = find_ranks (map, box, &ranks);
  g_autofree char *time = tf_time_range_format ((TfTimeRange){
      get_column_start (map, box.columns.first), get_column_start (map, box.columns.end) });
  g_autofree char *band = NULL;

  if (tf_range_count (ranks) == 0)
    return 0;
  band = tf_band_format (
      (TfBand){ tf_band_find_edge (ranks.first, count), tf_band_find_edge (ranks.end, count) });

  tf_options_join_sides (options);
  tf_options_replace (options, NULL, TF_STAGE_UNIT | TF_STAGE_BAND);
  tf_options_add (options, TF_OPTION_BASE, tf_options_compare (options) ? "P100" : "P50", NULL);
  tf_options_add (options, TF_OPTION_PERCENTILE, band, NULL);

  /* Which option is whose depends on there being one for the base. */
  tf_options_add (options, TF_OPTION_BASE_TIME, TF_ALL_TIME, NULL);
  tf_options_add (options, tf_options_get_time_option (options, true), TF_ALL_TIME, NULL);
  tf_options_add (options, tf_options_get_time_option (options, false), time, NULL);
  return tf_range_count (ranks);
}
