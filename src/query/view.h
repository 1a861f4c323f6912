/* The answer to a set of options: every stage from the inputs to weights. A comparison is one shape
 * with two sets of weights. A view never changes and is shared by reference. */

#pragma once

#include "query/ranking.h"
#include "query/weights.h"

typedef struct {
  TfSelection *selection;
  TfRanking *ranking;
  TfBand band;
  TfRankRange band_range;
  bool is_widened;   /* @band_range holds more than @band, for --min-units */
  TfRankRange range; /* what is weighed: the band's, or the one unit of --only */
  TfWeights *weights;
} TfSide;

typedef struct TfView TfView;

struct TfView {
  TfQuery *query;
  const TfOptions *options; /* the query's */
  TfProfile *profile;
  TfRecording *recording; /* the profile's */
  TfShape *shape;

  TfSide other; /* the only side, unless this is a comparison */
  TfSide base;
  bool is_comparison;
  TfNormalization normalization;

  /* Set if the options leave nothing to show: which of them is the cause, and what the input does
   * have. */
  char *why_empty;
  TfWarnings warnings; /* the recording's and the view's own */
  TfWarnings notes;    /* what may surprise, but is no fault of the input */

  TfView *parent; /* the view that it is made of, or NULL */
};

/* @base_input is what --base-input names, or NULL. Reuses each stage of @previous, which may be
 * NULL, whose inputs have not changed. */
TfView *tf_view_new (TfRecording *input, TfRecording *base_input, const TfOptions *options,
                     const TfView *previous, GCancellable *cancellable, GError **error);

/* The same samples under another shape. Takes over @shape and the weights; the base's may be NULL.
 */
TfView *tf_view_new_derived (TfView *parent, TfShape *shape, TfWeights *base, TfWeights *other);

TfView *tf_view_ref (TfView *view);
void tf_view_unref (TfView *view);

/* Whether the samples of both sides are ranked together, or this is no comparison. */
static inline bool
tf_view_has_one_ranking (const TfView *view)
{
  return !view->is_comparison || view->base.ranking == view->other.ranking;
}

/* Whether its frames are all spans, whose modules are services. */
static inline bool
tf_view_shows_spans (const TfView *view)
{
  return view->recording->requests.length > 0 && !view->query->joins;
}

static inline const TfMetric *
tf_view_get_metric (const TfView *view)
{
  return &view->recording->metrics.items[view->other.selection->metric];
}

/* Whether it has all of its selection, also the samples that are in no unit, such as those without
 * a time. Asking for calls is asking to leave out the time between them. */
static inline bool
tf_side_is_whole (const TfSide *side)
{
  return tf_range_count (side->range) == side->ranking->n_units &&
         side->ranking->rule.kind != TF_UNIT_CALL;
}

/* The units that a band has lost and gained. */
typedef struct {
  TfRankRange lost[2];
  TfRankRange gained[2];
} TfBandMove;

/* Returns whether @side is @old with another band, or the same, and the difference is less work
 * than starting anew. */
bool tf_side_find_move (const TfSide *side, const TfSide *old, TfBandMove *move);

/* What the side's weights are made of. */
const TfSelectedSample *tf_side_get_samples (const TfSide *side, size_t *n_selected);

/* The side's band, or the one that it was widened to. */
TfBand tf_side_get_shown_band (const TfSide *side);

/* The mean weight of one of the side's units, in the metric's unit. */
double tf_view_get_mean (const TfView *view, const TfSide *side);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfView, tf_view_unref)
