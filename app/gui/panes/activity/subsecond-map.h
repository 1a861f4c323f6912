/* The activity as a heat map with a column for each second, as in FlameScope, so that a short burst
 * or stall shows in a long recording. Dragging chooses a range; with Shift, one to compare with. */

#pragma once

#include "gui/model/view-state.h"

#include <gtk/gtk.h>

#define TF_TYPE_SUBSECOND_MAP (tf_subsecond_map_get_type ())
G_DECLARE_FINAL_TYPE (TfSubsecondMap, tf_subsecond_map, TF, SUBSECOND_MAP, GtkWidget)

/* The page of @zoom is the nanoseconds in view. */
void tf_subsecond_map_set_state (TfSubsecondMap *self, TfViewState *state, GtkAdjustment *zoom);
