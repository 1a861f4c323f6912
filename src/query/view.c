#include "query/view.h"

#include "query/caveats.h"

static bool
can_reuse (const TfView *view, const TfView *previous, TfStage stages)
{
  return previous != NULL && previous->profile == view->profile &&
         tf_options_equal (view->options, previous->options, stages);
}

static bool
resolve_profile (TfView *view, TfRecording *input, TfRecording *base_input, const TfView *previous,
                 GCancellable *cancellable, GError **error)
{
  if (previous != NULL && previous->profile->input == input &&
      previous->profile->base_input == base_input &&
      tf_options_equal (view->options, previous->options, TF_STAGE_ROOT))
    view->profile = tf_profile_ref (previous->profile);
  else
    view->profile = tf_profile_new (input, base_input, view->query, cancellable, error);

  view->recording = view->profile != NULL ? view->profile->recording : NULL;
  return view->profile != NULL;
}

/* @old is the same side of the previous view, or NULL. */
static bool
rank_side (TfView *view, TfSide *side, const TfSideQuery *query, const TfView *previous,
           const TfSide *old, GError **error)
{
  bool keeps_selection = can_reuse (view, previous, TF_STAGE_SELECTION);

  if (keeps_selection)
    side->selection = tf_selection_ref (old->selection);
  else
    side->selection = tf_selection_new (view->profile, &query->selection, error);
  if (side->selection == NULL)
    return false;

  if (keeps_selection && can_reuse (view, previous, TF_STAGE_UNIT))
    side->ranking = tf_ranking_ref (old->ranking);
  else
    side->ranking = tf_ranking_new (view->recording, side->selection, view->query, error);
  return side->ranking != NULL;
}

static bool
rank_sides (TfView *view, const TfView *previous, GError **error)
{
  const TfQuery *query = view->query;

  if (!rank_side (view, &view->other, &query->other, previous,
                  previous != NULL ? &previous->other : NULL, error))
    return false;
  if (query->compares_selections)
    return rank_side (view, &view->base, &query->base, previous,
                      previous != NULL ? &previous->base : NULL, error);

  if (query->is_comparison)
    {
      view->base.selection = tf_selection_ref (view->other.selection);
      view->base.ranking = tf_ranking_ref (view->other.ranking);
    }
  return true;
}

static void
set_why_empty (TfView *view, char *message)
{
  if (view->why_empty == NULL)
    view->why_empty = message;
  else
    g_free (message);
}

static void
explain_empty_band (TfView *view, const TfSide *side, TfOption option)
{
  g_autofree char *have = tf_describe_units (side->ranking->rule, side->ranking->n_units);
  g_autofree char *need = tf_describe_units (side->ranking->rule,
                                             tf_band_count_needed (side->band,
                                                                   side->ranking->n_units));

  /* Translators: an option, a band such as “P99-100”, then two counts such as “5 requests”. */
  set_why_empty (view, g_strdup_printf (_ ("--%s: the band %s is empty with %s; it would need %s"),
                                        tf_option_get_info (option)->name,
                                        tf_options_get (view->options, option), have, need));
}

/* A band is never widened to all there is, unless that is one unit. */
static void
choose_band (TfView *view, TfSide *side, const TfSideQuery *query)
{
  size_t n_units = side->ranking->n_units;
  size_t min_units = MIN (query->min_units, MAX (n_units, 2) - 1);

  side->band = query->band;
  side->range = tf_band_get_range (side->band, n_units);
  side->band_range = tf_range_widen (side->range, min_units, n_units);
  side->is_widened = tf_range_count (side->band_range) > tf_range_count (side->range);
  side->range = side->band_range;

  if (side->selection->why_empty != NULL)
    set_why_empty (view, side == &view->base && !tf_view_has_one_ranking (view)
                             ? g_strdup_printf (_ ("In the base, %s"), side->selection->why_empty)
                             : g_strdup (side->selection->why_empty));
  else if (tf_range_count (side->range) == 0 && query->has_band)
    explain_empty_band (view, side, query->band_option);
}

/* Two bands that do not overlap must not come to share a unit by widening. The widened one gives
 * way, down to one unit, which it then takes from the other. */
static void
keep_apart (TfSide *lower, TfSide *upper)
{
  size_t edge = lower->is_widened && !upper->is_widened ? upper->range.first : lower->range.end;

  if (lower->range.end <= upper->range.first || upper->range.end < lower->range.first + 2)
    return;
  edge = CLAMP (edge, lower->range.first + 1, upper->range.end - 1);
  lower->band_range.end = MIN (lower->band_range.end, edge);
  upper->band_range.first = MAX (upper->band_range.first, edge);

  for (size_t i = 0; i < 2; i++)
    {
      TfSide *side = i == 0 ? lower : upper;

      side->range = side->band_range;
      side->is_widened = tf_range_count (side->range) >
                         tf_range_count (tf_band_get_range (side->band, side->ranking->n_units));
    }
}

static void
separate_bands (TfSide *a, TfSide *b)
{
  if (a->band.to <= b->band.from)
    keep_apart (a, b);
  else if (b->band.to <= a->band.from)
    keep_apart (b, a);
}

static void
explain_single_unit (TfView *view)
{
  g_autofree char *units = tf_describe_units (view->other.ranking->rule, 1);

  set_why_empty (
      view,
      g_strdup_printf (
          _ ("--base: there is only %s, so there are no bands to compare; try --unit or --base-input"),
          units));
}

static void
choose_unit (TfView *view, const char *name)
{
  size_t rank;

  if (tf_ranking_find_unit (view->other.ranking, view->recording, name, &rank))
    view->other.range = (TfRankRange){ rank, rank + 1 };
  else
    set_why_empty (view, g_strdup_printf (_ ("--only: no chosen unit is called “%s”"), name));
}

const TfSelectedSample *
tf_side_get_samples (const TfSide *side, size_t *n_selected)
{
  if (!tf_side_is_whole (side))
    return tf_ranking_get_samples (side->ranking, side->range, n_selected);
  *n_selected = side->selection->selected.length;
  return side->selection->selected.items;
}

bool
tf_side_find_move (const TfSide *side, const TfSide *old, TfBandMove *move)
{
  TfRankRange shared = { MAX (side->range.first, old->range.first),
                         MIN (side->range.end, old->range.end) };

  if (side->ranking != old->ranking || tf_side_is_whole (side) || tf_side_is_whole (old) ||
      shared.first >= shared.end)
    return false;
  *move = (TfBandMove){ { { old->range.first, shared.first }, { shared.end, old->range.end } },
                        { { side->range.first, shared.first }, { shared.end, side->range.end } } };
  return tf_range_count (old->range) < 2 * tf_range_count (shared);
}

static TfWeights *
weigh_move (const TfView *view, const TfSide *old, TfBandMove move)
{
  TfWeights *weights = tf_weights_new (view->shape, old->selection->metric, NULL, 0);
  size_t n_selected;

  memcpy (weights->self, old->weights->self,
          tf_tree_get_size (view->shape->tree) * sizeof (int64_t));
  for (size_t i = 0; i < G_N_ELEMENTS (move.lost); i++)
    {
      const TfSelectedSample *selected = tf_ranking_get_samples (old->ranking, move.lost[i],
                                                                 &n_selected);

      tf_weights_add_samples (weights, view->shape, selected, n_selected, -1);
      selected = tf_ranking_get_samples (old->ranking, move.gained[i], &n_selected);
      tf_weights_add_samples (weights, view->shape, selected, n_selected, 1);
    }
  tf_weights_add_up (weights, view->shape->tree);
  return weights;
}

/* A step of a drag moves a band a little, and leaves the other alone. @old may be NULL. */
static void
weigh_side (const TfView *view, TfSide *side, const TfSide *old)
{
  size_t n_selected;
  const TfSelectedSample *selected = tf_side_get_samples (side, &n_selected);
  TfBandMove move;

  side->weights = old != NULL && tf_side_find_move (side, old, &move)
                      ? weigh_move (view, old, move)
                      : tf_weights_new (view->shape, side->selection->metric, selected, n_selected);
  if (view->normalization == TF_NORMALIZE_MEAN)
    side->weights->scale.denominator *= MAX (tf_range_count (side->range), 1);
}

static void
weigh (TfView *view, const TfView *previous)
{
  bool is_alike = previous != NULL && previous->shape == view->shape &&
                  !previous->query->shape.has_min_percent;

  weigh_side (view, &view->other, is_alike ? &previous->other : NULL);
  if (view->is_comparison)
    weigh_side (view, &view->base, is_alike ? &previous->base : NULL);

  if (view->is_comparison && view->normalization == TF_NORMALIZE_TOTAL &&
      view->base.weights->total[TF_ROOT] > 0 && view->other.weights->total[TF_ROOT] > 0)
    view->base.weights->scale = (TfScale){ (uint64_t) view->other.weights->total[TF_ROOT],
                                           view->other.weights->scale.denominator *
                                               (uint64_t) view->base.weights->total[TF_ROOT] };

  if (view->query->shape.has_min_percent)
    tf_weights_cut ((TfWeights *[]){ view->other.weights, view->base.weights },
                    view->is_comparison ? 2 : 1, view->shape, view->query->shape.min_percent);
}

static void
check_result (TfView *view)
{
  const TfShapeQuery *shape = &view->query->shape;
  bool is_weightless = view->other.weights->total[TF_ROOT] == 0 &&
                       (!view->is_comparison || view->base.weights->total[TF_ROOT] == 0);

  if (is_weightless && shape->focus != NULL)
    set_why_empty (view,
                   g_strdup_printf (_ ("--focus: no chosen stack has a frame that matches “%s”"),
                                    g_regex_get_pattern (shape->focus)));
  else if (is_weightless && view->other.ranking->n_units == 0)
    set_why_empty (view, g_strdup (_ ("--unit: the chosen threads and time have no such span")));
  else if (is_weightless)
    set_why_empty (view, g_strdup (_ ("--percentile: the units of this band have no samples")));
}

static bool
choose_sides (TfView *view, const TfView *previous, GError **error)
{
  if (!rank_sides (view, previous, error))
    return false;

  view->why_empty = g_strdup (view->profile->why_empty);
  choose_band (view, &view->other, &view->query->other);
  if (view->is_comparison)
    choose_band (view, &view->base, &view->query->base);
  if (view->is_comparison && tf_view_has_one_ranking (view))
    separate_bands (&view->base, &view->other);
  if (view->is_comparison && tf_view_has_one_ranking (view) && view->other.ranking->n_units == 1)
    explain_single_unit (view);
  if (view->query->other.only != NULL)
    choose_unit (view, view->query->other.only);
  return true;
}

TfView *
tf_view_new (TfRecording *input, TfRecording *base_input, const TfOptions *options,
             const TfView *previous, GCancellable *cancellable, GError **error)
{
  g_autoptr (TfView) view = g_atomic_rc_box_new0 (TfView);

  if (previous != NULL && previous->parent != NULL)
    previous = previous->parent;
  view->query = tf_query_new (options);
  view->options = view->query->options;
  view->is_comparison = view->query->is_comparison;
  view->normalization = view->query->normalization;
  if (!resolve_profile (view, input, base_input, previous, cancellable, error) ||
      !choose_sides (view, previous, error))
    return NULL;

  view->shape = can_reuse (view, previous, TF_STAGE_SHAPE)
                    ? tf_shape_ref (previous->shape)
                    : tf_shape_new (view->profile, &view->query->shape, cancellable, error);
  if (view->shape == NULL)
    return NULL;

  if (!can_reuse (view, previous, TF_STAGE_ALL))
    weigh (view, previous);
  else
    {
      view->other.weights = tf_weights_ref (previous->other.weights);
      view->base.weights = view->is_comparison ? tf_weights_ref (previous->base.weights) : NULL;
    }
  check_result (view);
  tf_view_add_caveats (view);
  return g_steal_pointer (&view);
}

static TfSide
reweigh (TfSide side, TfWeights *weights)
{
  if (side.selection != NULL)
    {
      tf_selection_ref (side.selection);
      tf_ranking_ref (side.ranking);
    }
  side.weights = weights;
  return side;
}

TfView *
tf_view_new_derived (TfView *parent, TfShape *shape, TfWeights *base, TfWeights *other)
{
  TfView *view = g_atomic_rc_box_new (TfView);

  *view = (TfView){
    .query = tf_query_ref (parent->query),
    .options = parent->options,
    .profile = tf_profile_ref (parent->profile),
    .recording = parent->recording,
    .shape = shape,
    .other = reweigh (parent->other, other),
    .base = reweigh (parent->base, base),
    .is_comparison = parent->is_comparison,
    .normalization = parent->normalization,
    .why_empty = g_strdup (parent->why_empty),
    .parent = tf_view_ref (parent),
  };
  tf_warnings_extend (&view->warnings, &parent->warnings);
  tf_warnings_extend (&view->notes, &parent->notes);
  return view;
}

TfBand
tf_side_get_shown_band (const TfSide *side)
{
  size_t n_units = side->ranking->n_units;

  if (!side->is_widened)
    return side->band;
  return (TfBand){ tf_band_find_edge (side->band_range.first, n_units),
                   tf_band_find_edge (side->band_range.end, n_units) };
}

double
tf_view_get_mean (const TfView *view, const TfSide *side)
{
  TfDecimal total = { side->weights->total[TF_ROOT],
                      view->recording->metrics.items[side->selection->metric].decimals };

  return tf_decimal_to_double (total) / (double) MAX (tf_range_count (side->range), 1);
}

TfView *
tf_view_ref (TfView *view)
{
  return g_atomic_rc_box_acquire (view);
}

static void
clear_side (TfSide *side)
{
  g_clear_pointer (&side->selection, tf_selection_unref);
  g_clear_pointer (&side->ranking, tf_ranking_unref);
  g_clear_pointer (&side->weights, tf_weights_unref);
}

static void
clear_view (void *data)
{
  TfView *view = data;

  tf_query_unref (view->query);
  g_clear_pointer (&view->profile, tf_profile_unref);
  g_clear_pointer (&view->shape, tf_shape_unref);
  clear_side (&view->other);
  clear_side (&view->base);
  g_clear_pointer (&view->parent, tf_view_unref);
  g_free (view->why_empty);
  tf_warnings_clear (&view->warnings);
  tf_warnings_clear (&view->notes);
}

void
tf_view_unref (TfView *view)
{
  g_atomic_rc_box_release_full (view, clear_view);
}
