#include "query/ranking.h"

#define DEFAULT_SLICE_LENGTH 100000000
#define MAX_SLICES 10000000
#define NANOSECONDS_PER_SECOND 1000000000

/* The ids that units can have. */
typedef struct {
  uint64_t first;
  uint64_t count;
} IdRange;

bool
tf_unit_rule_parse (const char *text, TfUnitRule *rule, GError **error)
{
  static const struct {
    const char *suffix;
    unsigned decimals;
  } suffixes[] = { { "ns", 0 }, { "us", 3 }, { "µs", 3 }, { "ms", 6 }, { "s", 9 } };
  TfDecimal number;

  *rule = (TfUnitRule){ g_str_equal (text, "file") ? TF_UNIT_FILE : TF_UNIT_REQUEST };
  if (g_str_equal (text, "file") || g_str_equal (text, "request"))
    return true;

  for (size_t i = 0; i < G_N_ELEMENTS (suffixes) && g_str_has_prefix (text, "slice:"); i++)
    if (g_str_has_suffix (text, suffixes[i].suffix) &&
        tf_decimal_parse (tf_text_drop (tf_text (text + strlen ("slice:")),
                                        strlen (suffixes[i].suffix)),
                          &number))
      *rule = (TfUnitRule){ TF_UNIT_SLICE, tf_decimal_scale (number, suffixes[i].decimals) };
  return rule->slice_length > 0 || tf_fail (error, TF_ERROR_USAGE, _ ("“%s” is not one of %s"),
                                            text, "request, file, slice:100ms");
}

const char *
tf_unit_kind_get_name (TfUnitKind kind)
{
  static const char *const names[] = {
    [TF_UNIT_REQUEST] = "request", [TF_UNIT_FILE] = "file", [TF_UNIT_SLICE] = "slice"
  };

  return names[kind];
}

static IdRange
get_slices (const TfSelection *selection, int64_t length)
{
  uint64_t last = MIN ((uint64_t) selection->extent.end_time -
                           (uint64_t) selection->extent.start_time,
                       (uint64_t) selection->time.to - 1);
  uint64_t first = (uint64_t) (selection->time.from / length);

  last /= (uint64_t) length;
  return (IdRange){ first, last >= first ? last - first + 1 : 0 };
}

static bool
can_slice (const TfSelection *selection, int64_t length)
{
  IdRange slices = get_slices (selection, length);

  return selection->extent.start_time != TF_NO_TIME && slices.count <= MAX_SLICES &&
         slices.first + slices.count < TF_NONE;
}

static bool
weighs_requests (const TfRecording *recording, const TfSelection *selection)
{
  const TfSample *last = selection->extent.end_sample > selection->extent.first_sample
                             ? &recording->samples.items[selection->extent.end_sample - 1]
                             : NULL;

  /* Requests follow any other samples. */
  return last != NULL && last->is_of_request && last->metric == selection->metric;
}

static bool
choose_rule (TfUnitRule *rule, const TfRecording *recording, const TfSelection *selection,
             const char *text, GError **error)
{
  if (text != NULL)
    tf_unit_rule_parse (text, rule, NULL);
  else if (weighs_requests (recording, selection))
    *rule = (TfUnitRule){ TF_UNIT_REQUEST };
  else if (selection->extent.end_source - selection->extent.first_source == 1 &&
           can_slice (selection, DEFAULT_SLICE_LENGTH))
    *rule = (TfUnitRule){ TF_UNIT_SLICE, DEFAULT_SLICE_LENGTH };
  else
    *rule = (TfUnitRule){ TF_UNIT_FILE };

  if (rule->kind == TF_UNIT_REQUEST && !weighs_requests (recording, selection) &&
      selection->picks.length > 0)
    return tf_fail (error, TF_ERROR_SELECTION, _ ("%s: the input has no request traces"), "--unit");
  if (rule->kind == TF_UNIT_SLICE && selection->extent.start_time == TF_NO_TIME)
    return tf_fail (error, TF_ERROR_SELECTION, _ ("%s: the samples of this input have no times"),
                    "--unit");
  if (rule->kind == TF_UNIT_SLICE && !can_slice (selection, rule->slice_length))
    return tf_fail (error, TF_ERROR_SELECTION,
                    _ ("--unit: %s makes more than %d slices, the limit"), text, MAX_SLICES);
  return true;
}

static IdRange
get_ids (const TfRanking *ranking, const TfRecording *recording)
{
  const TfExtent *extent = &ranking->selection->extent;

  if (ranking->rule.kind == TF_UNIT_SLICE)
    return get_slices (ranking->selection, ranking->rule.slice_length);
  if (ranking->rule.kind == TF_UNIT_FILE)
    return (IdRange){ extent->first_source, extent->end_source - extent->first_source };
  return (IdRange){ 0, recording->requests.length };
}

/* TF_NONE for a sample that is in no unit. */
static uint32_t
get_unit_id (const TfRanking *ranking, const TfRecording *recording, const TfSample *sample)
{
  switch (ranking->rule.kind)
    {
    case TF_UNIT_REQUEST:
      return sample->is_of_request ? sample->origin : TF_NONE;
    case TF_UNIT_FILE:
      return sample->is_of_request ? recording->requests.items[sample->origin].source
                                   : sample->origin;
    case TF_UNIT_SLICE:
      break;
    }
  if (sample->time == TF_NO_TIME)
    return TF_NONE;
  return (uint32_t) (((uint64_t) sample->time - (uint64_t) ranking->selection->extent.start_time) /
                     (uint64_t) ranking->rule.slice_length);
}

/* Leaves the number of each unit's picks in its @first_pick. */
static void
measure_units (TfRanking *ranking, const TfRecording *recording, IdRange ids)
{
  const TfSelection *selection = ranking->selection;
  uint8_t decimals = recording->metrics.items[selection->metric].decimals;

  ranking->units = g_new0 (TfUnit, ids.count + 1);
  for (size_t i = 0; i < selection->picks.length; i++)
    {
      uint32_t id = get_unit_id (ranking, recording,
                                 &recording->samples.items[selection->picks.items[i].sample]);

      if (id != TF_NONE)
        {
          ranking->units[id - ids.first].size += selection->picks.items[i].weight;
          ranking->units[id - ids.first].first_pick++;
        }
    }

  /* A file or a slice counts even if it is empty, but a request without picks was not selected. */
  for (uint32_t i = 0; i < ids.count; i++)
    {
      TfUnit unit = { ranking->units[i].size, (uint32_t) ids.first + i,
                      ranking->units[i].first_pick };

      if (ranking->rule.kind == TF_UNIT_REQUEST)
        unit.size = tf_decimal_scale ((TfDecimal){ recording->requests.items[i].duration },
                                      decimals);
      if (ranking->rule.kind != TF_UNIT_REQUEST || unit.first_pick > 0)
        ranking->units[ranking->n_units++] = unit;
    }
}

static void
order_picks (TfRanking *ranking, const TfRecording *recording, IdRange ids)
{
  const TfSelection *selection = ranking->selection;
  g_autofree uint32_t *next = g_new (uint32_t, ids.count + 1);
  uint32_t n_picks = 0;

  for (TfUnit *unit = ranking->units; unit < ranking->units + ranking->n_units; unit++)
    {
      next[unit->id - ids.first] = n_picks;
      n_picks += unit->first_pick;
      unit->first_pick = next[unit->id - ids.first];
    }
  ranking->units[ranking->n_units].first_pick = n_picks;

  ranking->picks = selection->picks.items;
  if (ranking->n_units == 1 && n_picks == selection->picks.length)
    return;

  ranking->picks = g_new (TfPick, n_picks + 1);
  for (size_t i = 0; i < selection->picks.length; i++)
    {
      uint32_t id = get_unit_id (ranking, recording,
                                 &recording->samples.items[selection->picks.items[i].sample]);

      if (id != TF_NONE)
        ranking->picks[next[id - ids.first]++] = selection->picks.items[i];
    }
}

static int
compare_sizes (const void *a, const void *b, void *data)
{
  return TF_COMPARE (((const TfUnit *) a)->size, ((const TfUnit *) b)->size);
}

TfRanking *
tf_ranking_new (const TfRecording *recording, TfSelection *selection, const char *rule,
                GError **error)
{
  g_autoptr (TfRanking) ranking = g_atomic_rc_box_new0 (TfRanking);
  IdRange ids;

  ranking->selection = tf_selection_ref (selection);
  if (!choose_rule (&ranking->rule, recording, selection, rule, error))
    return NULL;

  ids = get_ids (ranking, recording);
  measure_units (ranking, recording, ids);
  tf_sort (ranking->units, ranking->n_units, sizeof (TfUnit), compare_sizes, NULL);
  order_picks (ranking, recording, ids);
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

  if (ranking->picks != ranking->selection->picks.items)
    g_free (ranking->picks);
  g_free (ranking->units);
  tf_selection_unref (ranking->selection);
}

void
tf_ranking_unref (TfRanking *ranking)
{
  g_atomic_rc_box_release_full (ranking, clear_ranking);
}

int64_t
tf_ranking_get_percentile (const TfRanking *ranking, uint32_t edge)
{
  return ranking->units[MAX (tf_band_get_range ((TfBand){ 0, edge }, ranking->n_units).end, 1) - 1]
      .size;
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

char *
tf_ranking_name_unit (const TfRanking *ranking, const TfRecording *recording, size_t rank)
{
  uint32_t id = ranking->units[rank].id;
  __uint128_t length = (uint64_t) ranking->rule.slice_length;

  if (ranking->rule.kind == TF_UNIT_SLICE)
    return g_strdup_printf ("%s-%s",
                            tf_fraction_format (length * id, NANOSECONDS_PER_SECOND, 9).text,
                            tf_fraction_format (length * id + length, NANOSECONDS_PER_SECOND, 9)
                                .text);
  return g_strdup (ranking->rule.kind == TF_UNIT_FILE ? recording->sources.items[id].name
                                                      : recording->requests.items[id].id);
}

bool
tf_ranking_find_unit (const TfRanking *ranking, const TfRecording *recording, const char *text,
                      size_t *rank)
{
  guint64 number = 0;
  bool is_numbered = text[0] == '#' &&
                     g_ascii_string_to_unsigned (text + 1, 10, 1, TF_NONE, &number, NULL);

  for (*rank = 0; *rank < ranking->n_units; ++*rank)
    {
      g_autofree char *name = is_numbered ? NULL : tf_ranking_name_unit (ranking, recording, *rank);

      if (is_numbered ? ranking->units[*rank].id == number - 1 : g_str_equal (name, text))
        return true;
    }
  return false;
}
