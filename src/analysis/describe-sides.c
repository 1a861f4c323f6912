/* Units, bands and the sides of a comparison in words. */

#include "analysis/describe.h"

#include "model/quantity.h"

#include <math.h>

/* With fewer units than this, one odd unit decides what a band looks like. */
#define FEW_UNITS 5

const char *
tf_unit_kind_get_title (TfUnitKind kind)
{
  /* Translators: slices are stretches of time. */
  const char *const titles[] = {
    [TF_UNIT_REQUEST] = _ ("Requests"),
    [TF_UNIT_FILE] = _ ("Files"),
    [TF_UNIT_SLICE] = _ ("Slices"),
    [TF_UNIT_CALL] = _ ("Calls"),
  };

  return titles[kind];
}

char *
tf_describe_formats (const TfRecording *recording)
{
  g_autoptr (GPtrArray) formats = g_ptr_array_new ();

  for (size_t i = 0; i < recording->files.length; i++)
    g_ptr_array_add (formats, (void *) recording->files.items[i].format);
  return tf_format_list (formats);
}

char *
tf_describe_time (TfTimeRange range)
{
  /* With two digits more than it takes to tell the ends apart. */
  int decimals = (int) CLAMP (11 - floor (log10 ((double) MAX (range.to - range.from, 1))), 0, 9);
  g_autofree char *from = tf_format_decimals ((double) range.from / 1e9, decimals);
  g_autofree char *to = tf_format_decimals ((double) range.to / 1e9, decimals);

  /* Translators: a stretch of time in seconds, as in “0.1–0.25 s”. */
  return g_strdup_printf (_ ("%s–%s s"), from, to);
}

char *
tf_describe_unit (const TfView *view, const TfRanking *ranking, size_t rank)
{
  return tf_unit_kind_is_stretch (ranking->rule.kind)
             ? tf_describe_time (tf_ranking_get_time (ranking, rank))
             : tf_ranking_name_unit (ranking, view->recording, rank);
}

static char *
format_edge (uint32_t edge)
{
  return tf_format_decimals ((double) edge / TF_BAND_PERCENT, TF_BAND_DECIMALS);
}

static char *
describe_start (const TfRanking *ranking, const char *edge)
{
  TfUnitKind kind = ranking->rule.kind;

  /* Translators: both %s are the same number, as in “Up to P50 · fastest 50%”. */
  if (kind == TF_UNIT_REQUEST || kind == TF_UNIT_CALL)
    return g_strdup_printf (_ ("Up to P%s · fastest %s%%"), edge, edge);
  if (kind == TF_UNIT_FILE)
    return g_strdup_printf (_ ("Up to P%s · lightest %s%%"), edge, edge);
  if (ranking->query->ranks_by_rarity)
    return g_strdup_printf (_ ("Up to P%s · most usual %s%%"), edge, edge);
  return g_strdup_printf (_ ("Up to P%s · quietest %s%%"), edge, edge);
}

static char *
describe_tail (const TfRanking *ranking, const char *edge, const char *width)
{
  TfUnitKind kind = ranking->rule.kind;

  /* Translators: as in “Beyond P99 · slowest 1%”. */
  if (kind == TF_UNIT_REQUEST || kind == TF_UNIT_CALL)
    return g_strdup_printf (_ ("Beyond P%s · slowest %s%%"), edge, width);
  if (kind == TF_UNIT_FILE)
    return g_strdup_printf (_ ("Beyond P%s · heaviest %s%%"), edge, width);
  if (ranking->query->ranks_by_rarity)
    return g_strdup_printf (_ ("Beyond P%s · most unusual %s%%"), edge, width);
  return g_strdup_printf (_ ("Beyond P%s · busiest %s%%"), edge, width);
}

/* NULL for all units. */
static char *
describe_band (const TfSide *side)
{
  TfBand band = tf_side_get_shown_band (side);
  g_autofree char *from = format_edge (band.from);
  g_autofree char *to = format_edge (band.to);
  g_autofree char *width = format_edge (band.to - band.from);

  if (band.from == 0)
    return band.to < TF_BAND_END ? describe_start (side->ranking, to) : NULL;
  if (band.to == TF_BAND_END)
    return describe_tail (side->ranking, from, width);
  return g_strdup_printf (_ ("From P%s to P%s"), from, to);
}

/* The last name of @path, with as many of its folders as it takes to tell it from @other. */
static char *
get_distinct_ending (const char *path, const char *other)
{
  g_autofree char *whole_other = g_strconcat ("/", other, NULL);
  g_autofree char *whole = g_strconcat ("/", path, NULL);
  const char *slash = strrchr (whole, '/');

  while (slash > whole && !g_str_equal (path, other) && g_str_has_suffix (whole_other, slash))
    slash = memrchr (whole, '/', (size_t) (slash - whole));
  return tf_text_repair (tf_text (slash + 1));
}

static const char *
get_file_name (const TfView *view, const TfSide *side)
{
  return view->recording->files.items[side->selection->extent.first_file].name;
}

static char *
describe_conditions (const TfSelectionQuery *query)
{
  g_autofree char *list = g_strjoinv (", ", (GStrv) tf_options_get_all (query->options,
                                                                        query->where_option));

  return list[0] != '\0' ? tf_text_repair (tf_text (list)) : g_strdup (C_ ("band", "All"));
}

/* What tells the side's input from the other's; NULL if they have the same. */
static char *
describe_input (const TfView *view, const TfSide *side)
{
  const TfExtent *extent = &side->selection->extent;
  const char *base_name = tf_options_get (view->options, TF_OPTION_BASE_INPUT);
  guint n_more = extent->end_file - extent->first_file - 1;
  const char *own = get_file_name (view, side);
  const char *other;
  g_autofree char *name = NULL;

  if (tf_view_has_one_ranking (view))
    return NULL;
  if (view->profile->base_input == NULL &&
      view->query->base.selection.where_option != view->query->other.selection.where_option)
    return describe_conditions (side == &view->base ? &view->query->base.selection
                                                    : &view->query->other.selection);
  if (view->profile->base_input == NULL &&
      view->query->base.selection.time_option != view->query->other.selection.time_option)
    return tf_selection_has_gap (side->selection)
               ? g_strdup (_ ("The rest of the time"))
               : tf_describe_time (tf_selection_get_time (side->selection));
  if (view->profile->base_input == NULL)
    return g_strdup (view->recording->metrics.items[side->selection->metric].name);

  /* A snapshot has the files of what it was taken from, and a name of its own. */
  other = get_file_name (view, side == &view->base ? &view->other : &view->base);
  if (extent->first_file > 0 && base_name != NULL && g_str_equal (own, other))
    return get_distinct_ending (base_name, other);
  name = get_distinct_ending (own, other);
  return n_more > 0 ? g_strdup_printf (tf_ngettext ("%s and %u more", "%s and %u more", n_more),
                                       name, n_more)
                    : g_steal_pointer (&name);
}

char *
tf_describe_side (const TfView *view, const TfSide *side)
{
  bool is_one_unit = side == &view->other && view->query->other.only != NULL &&
                     tf_range_count (side->range) == 1;
  g_autofree char *part = is_one_unit ? tf_describe_unit (view, side->ranking, side->range.first)
                                      : describe_band (side);
  g_autofree char *input = describe_input (view, side);

  if (part != NULL && input != NULL)
    return g_strdup_printf ("%s · %s", input, part);
  if (part == NULL && input == NULL)
    return g_strdup (C_ ("band", "All"));
  return part != NULL ? g_steal_pointer (&part) : g_steal_pointer (&input);
}

static char *
format_total (const TfView *view, const TfSide *side)
{
  return tf_metric_format (&view->recording->metrics.items[side->selection->metric],
                           side->weights->total[TF_ROOT]);
}

char *
tf_describe_side_size (const TfView *view, const TfSide *side)
{
  g_autofree char *units = tf_describe_units (side->ranking->rule, tf_range_count (side->range));
  g_autofree char *mean =
      tf_format_amount (tf_view_get_mean (view, side),
                        &view->recording->metrics.items[side->selection->metric]);

  if (side->ranking->rule.kind == TF_UNIT_SLICE && view->normalization != TF_NORMALIZE_MEAN &&
      !tf_view_has_one_ranking (view) && tf_side_is_whole (side))
    return format_total (view, side);
  if (side->ranking->n_units == 1)
    return g_steal_pointer (&mean);
  if (tf_range_count (side->range) == 1)
    return g_strdup_printf ("%s · %s", units, mean);
  /* Translators: as in “160 requests · mean 701 ms”. */
  return g_strdup_printf (_ ("%s · mean %s"), units, mean);
}

char *
tf_describe_side_caveat (const TfView *view, const TfSide *side)
{
  g_autofree char *units = tf_describe_units (side->ranking->rule, tf_range_count (side->range));
  g_autofree char *band = tf_band_format (side->band);

  if (side == &view->other && view->query->other.only != NULL)
    return NULL;
  if (side->is_widened)
    /* Translators: a band such as “P99-100”, then a count such as “3 requests”. */
    return g_strdup_printf (_ ("%s was widened to hold %s"), band, units);
  if (tf_range_count (side->range) < MIN (FEW_UNITS, side->ranking->n_units))
    /* Translators: %s is a count such as “3 requests”. */
    return g_strdup_printf (_ ("Only %s, so one odd case can decide"), units);
  return NULL;
}

char *
tf_describe_scaling (const TfView *view)
{
  const TfRanking *ranking = view->other.ranking;
  g_autofree char *a = format_total (view, &view->base);
  g_autofree char *b = format_total (view, &view->other);
  g_autofree char *length = tf_format_duration ((double) ranking->rule.slice_length);

  if (!tf_side_is_whole (&view->base) || !tf_side_is_whole (&view->other))
    return NULL;
  if (view->normalization == TF_NORMALIZE_TOTAL && view->base.weights->total[TF_ROOT] > 0 &&
      view->other.weights->total[TF_ROOT] > 0 && !g_str_equal (a, b))
    return g_strdup_printf (_ ("A is scaled to B. In all, A has %s and B has %s."), a, b);
  if (view->normalization == TF_NORMALIZE_MEAN && ranking->rule.kind == TF_UNIT_SLICE &&
      ranking->n_units != view->base.ranking->n_units)
    /* Translators: the length of a slice of time, then two amounts. */
    return g_strdup_printf (_ ("These are means over %s. In all, A has %s and B has %s."), length,
                            a, b);
  return NULL;
}

const char *
tf_describe_slices (const TfView *view)
{
  if (!view->is_comparison || !tf_view_has_one_ranking (view) ||
      view->other.ranking->rule.kind != TF_UNIT_SLICE)
    return NULL;
  return view->query->ranks_by_rarity
             ? _ ("These are slices of time, not requests. They are ranked by how far any function in them departs from its mean.")
             : _ ("These are slices of time, not requests. They are ranked by their weight, so a stall counts as quiet.");
}

char *
tf_describe_join (const TfView *view)
{
  const TfJoinReport *report = &view->profile->join_report;

  return tf_join_report_count_placed (report) > 0 ? tf_join_report_describe (report) : NULL;
}
