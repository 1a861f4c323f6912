#include "query/ranking.h"

#include "query/rarity.h"

/* Other units count even if they are empty. But a request without samples was not selected, and
 * nor was a slice in the gap. */
static bool
is_selected (const TfRanking *ranking, TfUnit unit)
{
  int64_t length = ranking->rule.slice_length;

  if (unit.first_selected > 0)
    return true;
  if (ranking->rule.kind == TF_UNIT_SLICE && tf_selection_has_gap (ranking->selection))
    return unit.id * length < ranking->selection->gap.from ||
           unit.id * length > ranking->selection->gap.to - length;
  return ranking->rule.kind != TF_UNIT_REQUEST;
}

/* Leaves the number of each unit's samples in its @first_selected. */
static void
measure_units (TfRanking *ranking, const TfRecording *recording, const TfUnitAssignment *assignment)
{
  const TfMetric *metric = &recording->metrics.items[ranking->selection->metric];
  uint8_t decimals = metric->decimals;

  g_autofree int64_t *rarities = NULL;

  if (ranking->query->ranks_by_rarity)
    rarities = tf_slices_measure_rarity (assignment, recording, ranking->selection,
                                         ranking->rule.slice_length);
  ranking->units = g_new0 (TfUnit, (size_t) assignment->n_ids + 1);
  for (size_t i = 0; i < assignment->n_selected; i++)
    if (assignment->ids.items[i] != TF_NONE)
      {
        TfUnit *unit = &ranking->units[assignment->ids.items[i] - assignment->first_id];

        unit->size += assignment->selected[i].weight;
        unit->first_selected++;
      }

  for (uint32_t i = 0; i < assignment->n_ids; i++)
    {
      TfUnit unit = { .size = ranking->units[i].size,
                      .id = assignment->first_id + i,
                      .first_selected = ranking->units[i].first_selected };

      if (ranking->rule.kind == TF_UNIT_REQUEST)
        unit.size =
            tf_decimal_scale ((TfDecimal){ .digits = recording->requests.items[i].duration },
                              decimals);
      else if (ranking->calls != NULL && ranking->calls[i].duration > 0 &&
               metric->unit == &tf_unit_nanoseconds)
        unit.size = tf_decimal_scale ((TfDecimal){ .digits = ranking->calls[i].duration },
                                      decimals);
      else if (rarities != NULL)
        unit.size = rarities[i];
      if (is_selected (ranking, unit))
        ranking->units[ranking->n_units++] = unit;
    }
}

static void
order_samples (TfRanking *ranking, const TfUnitAssignment *assignment)
{
  g_autofree uint32_t *next = g_new (uint32_t, (size_t) assignment->n_ids + 1);
  uint32_t n_selected = 0;

  for (TfUnit *unit = ranking->units; unit < ranking->units + ranking->n_units; unit++)
    {
      next[unit->id - assignment->first_id] = n_selected;
      n_selected += unit->first_selected;
      unit->first_selected = next[unit->id - assignment->first_id];
    }
  ranking->units[ranking->n_units].first_selected = n_selected;

  ranking->selected = ranking->selection->selected.items;
  if (ranking->n_units == 1 && n_selected == ranking->selection->selected.length)
    return;

  ranking->selected = tf_new_large (TfSelectedSample, n_selected + 1);
  for (size_t i = 0; i < assignment->n_selected; i++)
    if (assignment->ids.items[i] != TF_NONE)
      ranking->selected[next[assignment->ids.items[i] - assignment->first_id]++] =
          assignment->selected[i];
}

static int
compare_sizes (const void *a, const void *b, void *data)
{
  return TF_COMPARE (((const TfUnit *) a)->size, ((const TfUnit *) b)->size);
}

TfRanking *
tf_ranking_new (const TfRecording *recording, TfSelection *selection, TfQuery *query,
                GError **error)
{
  g_autoptr (TfRanking) ranking = g_atomic_rc_box_new0 (TfRanking);
  g_auto (TfUnitAssignment) assignment = { 0 };

  ranking->selection = tf_selection_ref (selection);
  ranking->query = tf_query_ref (query);
  if (!tf_unit_rule_choose (&ranking->rule, recording, selection, query, error) ||
      !tf_unit_assignment_fill (&assignment, recording, selection, ranking->rule, error))
    return NULL;

  ranking->calls = g_steal_pointer (&assignment.calls.items);
  measure_units (ranking, recording, &assignment);
  tf_sort (ranking->units, ranking->n_units, sizeof (TfUnit), compare_sizes, NULL);
  order_samples (ranking, &assignment);
  return g_steal_pointer (&ranking);
}

TfRanking *
tf_ranking_ref (TfRanking *ranking)
{
  return g_atomic_rc_box_acquire (ranking);
}

static void
clear_ranking (void *data)
{
  TfRanking *ranking = data;

  if (ranking->selected != ranking->selection->selected.items)
    g_free (ranking->selected);
  g_free (ranking->units);
  g_free (ranking->calls);
  tf_query_unref (ranking->query);
  tf_selection_unref (ranking->selection);
}

void
tf_ranking_unref (TfRanking *ranking)
{
  g_atomic_rc_box_release_full (ranking, clear_ranking);
}

int64_t
tf_ranking_get_percentile_within (const TfRanking *ranking, TfRankRange range, uint32_t edge)
{
  size_t count = tf_band_get_range ((TfBand){ 0, edge }, tf_range_count (range)).end;

  return ranking->units[range.first + MAX (count, 1) - 1].size;
}

int64_t
tf_ranking_get_percentile (const TfRanking *ranking, uint32_t edge)
{
  return tf_ranking_get_percentile_within (ranking, (TfRankRange){ 0, ranking->n_units }, edge);
}

size_t
tf_ranking_count_up_to (const TfRanking *ranking, double size)
{
  TfRankRange range = { 0, ranking->n_units };

  while (range.first < range.end)
    {
      size_t middle = range.first + tf_range_count (range) / 2;

      if ((double) ranking->units[middle].size <= size)
        range.first = middle + 1;
      else
        range.end = middle;
    }
  return range.first;
}

TfTimeRange
tf_ranking_get_time (const TfRanking *ranking, size_t rank)
{
  uint32_t id = ranking->units[rank].id;
  int64_t length = ranking->rule.slice_length;

  if (ranking->rule.kind == TF_UNIT_CALL)
    return ranking->calls[id].time;
  return (TfTimeRange){ length * id, length * id + MIN (length, INT64_MAX - length * id) };
}

char *
tf_ranking_name_unit (const TfRanking *ranking, const TfRecording *recording, size_t rank)
{
  uint32_t id = ranking->units[rank].id;

  if (tf_unit_kind_is_stretch (ranking->rule.kind))
    return tf_time_range_format (tf_ranking_get_time (ranking, rank));
  return g_strdup (ranking->rule.kind == TF_UNIT_FILE ? recording->files.items[id].name
                                                      : recording->requests.items[id].id);
}

static bool
is_called (const TfRanking *ranking, const TfRecording *recording, size_t rank, const char *text,
           const char *id)
{
  bool is_request = ranking->rule.kind == TF_UNIT_REQUEST;
  g_autofree char *made = is_request ? NULL : tf_ranking_name_unit (ranking, recording, rank);
  const char *name = is_request ? recording->requests.items[ranking->units[rank].id].id : made;

  return g_str_equal (name, text) || g_str_equal (name, id);
}

bool
tf_ranking_find_unit (const TfRanking *ranking, const TfRecording *recording, const char *text,
                      size_t *rank)
{
  TfHexId buffer;
  const char *id = tf_id_to_hex (tf_text (text), &buffer).data;
  guint64 number = 0;
  bool is_numbered = text[0] == '#' &&
                     g_ascii_string_to_unsigned (text + 1, 10, 1, TF_NONE, &number, NULL);

  for (*rank = 0; *rank < ranking->n_units; ++*rank)
    if (is_numbered ? ranking->units[*rank].id == number - 1
                    : is_called (ranking, recording, *rank, text, id))
      return true;
  return false;
}
