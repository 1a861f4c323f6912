/* Inverts a view only as far as it can be seen. Stacks share their roots far more than their
 * leaves, so inverting all of a large profile makes several times as many nodes, nearly all of them
 * too narrow to draw. */

#pragma once

#include "query/view.h"

/* Where the user is looking: a path as in path.h, and how much of that frame's width is in view. */
typedef struct {
  GBytes *path;
  double share;
} TfZoomRegion;

/* Whether @options invert, and with no option that needs all of the result. */
bool tf_options_allow_lazy_inversion (const TfOptions *options);

/* @parent is the view for those options without --invert. Every node has its true weights, but one
 * that is narrower than any screen's pixel has no children. Its shape does not map samples to
 * nodes. */
TfView *tf_view_new_lazily_inverted (TfView *parent, TfZoomRegion region, GError **error);

/* Returns a reference to @view as it would be without --invert. Its functions have the same ids.
 * @previous is an upright view whose stages may be of use, or NULL. */
TfView *tf_view_turn_upright (TfView *view, const TfView *previous);
