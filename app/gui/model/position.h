/* Where the user is in a profile. It names frames by their call paths and not by their ids, so it
 * means the same in another scene: after a filter, after a reload, or in a step of the history. */

#pragma once

#include "options/values.h"

typedef struct {
  /* The frame that a graph is zoomed to, and the part of it that is in view, from 0 to 1. */
  GBytes *zoom_path;
  double zoom_from;
  double zoom_to;

  bool has_selection;
  GBytes *selected_path;

  /* The stretch that a timeline is zoomed to, or an empty one; and what that timeline showed
   * without a zoom. */
  TfTimeRange time_zoom;
  TfTimeRange time_home;
} TfPosition;

/* No zoom and no selection. */
#define TF_POSITION_HOME ((TfPosition){ .zoom_to = 1 })

/* Makes @position, which owns its paths, a copy of @source. */
void tf_position_assign (TfPosition *position, const TfPosition *source);
void tf_position_clear (TfPosition *position);

/* Takes a reference to a path. The root's is NULL. */
static inline GBytes *
tf_path_ref (GBytes *path)
{
  return path != NULL ? g_bytes_ref (path) : NULL;
}

/* Changes that follow each other with the same gesture share one step of the history. */
typedef enum {
  TF_GESTURE_NONE,    /* a step of its own */
  TF_GESTURE_OPENING, /* it changes the first step, as long as there is no other */
  TF_GESTURE_PAN_OR_MAGNIFY,
  TF_GESTURE_REVEAL,
  TF_GESTURE_MOVE_BAND,
  TF_GESTURE_MOVE_TIME,
  TF_GESTURE_SWITCH_VIEW,
} TfGesture;
