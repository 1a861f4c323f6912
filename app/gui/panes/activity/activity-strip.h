/* How busy a recording was over time. Dragging chooses a range of it; with Shift, one to compare
 * with. */

#pragma once

#include "gui/model/view-state.h"

#include <gtk/gtk.h>

#define TF_TYPE_ACTIVITY_STRIP (tf_activity_strip_get_type ())
G_DECLARE_FINAL_TYPE (TfActivityStrip, tf_activity_strip, TF, ACTIVITY_STRIP, GtkWidget)

/* The page of @zoom is the nanoseconds in view. */
void tf_activity_strip_set_state (TfActivityStrip *self, TfViewState *state, GtkAdjustment *zoom);
