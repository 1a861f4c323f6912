/* The answer to a set of options: every stage from a recording to weights. A view never changes and
 * is shared by reference. */

#pragma once

#include "query/weights.h"

typedef struct {
  TfRecording *recording;
  TfOptions *options;
  TfShape *shape;
  TfSelection *selection;
  TfWeights *weights;

  /* Set if the options leave nothing to show: which is to blame, and what the input does have. */
  char *why_empty;
  TfWarnings warnings; /* the recording's and the view's own */
} TfView;

/* Reuses each stage of @previous, which may be NULL, whose inputs have not changed. */
TfView *tf_view_new (TfRecording *recording, const TfOptions *options, const TfView *previous,
                     GCancellable *cancellable, GError **error);
TfView *tf_view_ref (TfView *view);
void tf_view_unref (TfView *view);

static inline const TfMetric *
tf_view_get_metric (const TfView *view)
{
  return &view->recording->metrics.items[view->selection->metric];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfView, tf_view_unref)
