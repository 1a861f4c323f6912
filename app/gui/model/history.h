/* The zooms and filters that the user went through. */

#pragma once

#include "gui/model/base.h"
#include "options/options.h"
#include "options/values.h"

/* How a profile is shown. A comparison is a matter of the options. */
typedef enum {
  TF_MODE_GRAPH,
  TF_MODE_CALLERS,
  TF_MODE_TIMELINE,
} TfMode;

/* Zoom and selection are paths, so a step means the same after a filter or a reload. */
typedef struct {
  TfOptions *options;
  TfBase lent_base; /* of another tab or a snapshot, which no file may hold any more */
  GBytes *zoom_path;
  double zoom_from;
  double zoom_to;
  GBytes *selected_path;
  bool has_selection;

  TfMode mode;
  GBytes *subject; /* the function whose callers are shown, or NULL for the hottest */
  TfTimeRange time_zoom;
  TfTimeRange time_home; /* that of the timeline in which that zoom was made */
} TfStep;

typedef struct TfHistory TfHistory;

TfHistory *tf_history_new (const TfOptions *options);
void tf_history_free (TfHistory *history);

/* The history keeps owning its steps, which the caller may change. */
TfStep *tf_history_get_step (const TfHistory *history);

/* Forgets the steps ahead and moves on to a copy of the current one. Changes with the same
 * @gesture, unless that is NULL, share one step while they follow each other. */
TfStep *tf_history_add_step (TfHistory *history, const char *gesture);

/* @offset is -1 for back and 1 for forward. */
bool tf_history_can_move (const TfHistory *history, int offset);
void tf_history_move (TfHistory *history, int offset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfHistory, tf_history_free)
