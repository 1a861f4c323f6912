/* A view made ready to draw: siblings in order, positions, the matches of a search, and what a
 * comparison shows. Building one takes time in proportion to the nodes; drawing it does not. Shared
 * by reference. */

#pragma once

#include "analysis/activity.h"
#include "analysis/difference.h"
#include "analysis/explain.h"
#include "analysis/search.h"
#include "analysis/timeline.h"
#include "render/arrangement.h"

typedef enum {
  TF_ORDER_HEAVIEST,
  TF_ORDER_ALPHABETICAL,
} TfOrder;

/* What one graph shows. */
typedef enum {
  TF_PART_WHOLE, /* the only side, or both merged */
  TF_PART_BASE,
  TF_PART_OTHER,
  TF_N_PARTS,
} TfPart;

typedef struct {
  TfOrder order;
  bool holds_order; /* keep the previous scene's, so that nothing jumps during a drag */
  bool wants_activity;
  bool wants_timeline;
  TfSearchTerm term;
  TfBasis basis;
  double threshold;
  bool has_no_finding; /* so the tail of its requests is no cause for alarm */

  /* For a picture that is laid out once: the callees of a frame with less than this share of the
   * total are not arranged. A comparison and a search need them all. */
  double least_share;
} TfSceneSettings;

typedef struct {
  TfView *view;
  TfSceneSettings settings;
  TfChildren *children;                    /* one order for every part */
  TfArrangement *arrangements[TF_N_PARTS]; /* all the same, unless it is a comparison */

  /* Requests make graphs so low that their rows can often be taller. UINT8_MAX for other input. */
  uint8_t height;

  /* Of the view's recording. Finding these out takes a pass over its functions. */
  bool has_templates; /* or headers */
  bool has_lambda_numbers;
  bool has_lines_in_names;

  TfSearch *search;   /* or NULL */
  char *search_error; /* why there is none although a term was given */

  /* If they are wanted. */
  TfActivity *activity;       /* NULL without times */
  TfLoadCurve *matching_load; /* the part of that which the search matches, or NULL */
  TfTimeline *timeline;
  TfIds matching_blocks; /* of the timeline, ascending */

  /* For a comparison. */
  TfDifference difference;
  TfKeys callers_of_causes;
  TfNoise *noise;
  TfExplanation *explanation;
} TfScene;

/* Reuses what it can of @previous, which may be NULL. Fails when cancelled, or if there can be no
 * timeline. */
TfScene *tf_scene_new (TfView *view, TfSceneSettings settings, const TfScene *previous,
                       GCancellable *cancellable, GError **error);
TfScene *tf_scene_ref (TfScene *scene);
void tf_scene_unref (TfScene *scene);

/* "All · 324 ms", for the caller to free. */
char *tf_scene_label_root (const TfScene *scene, TfPart part);

static inline const TfSide *
tf_view_get_side (const TfView *view, TfPart part)
{
  return part == TF_PART_BASE && view->is_comparison ? &view->base : &view->other;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfScene, tf_scene_unref)
