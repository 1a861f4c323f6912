/* The activity of a recording over time, as a strip or as a heat map, and the zoom of both. */

#pragma once

#include "gui/model/view-state.h"

#include <gtk/gtk.h>

#define TF_TYPE_ACTIVITY_PANE (tf_activity_pane_get_type ())
G_DECLARE_FINAL_TYPE (TfActivityPane, tf_activity_pane, TF, ACTIVITY_PANE, GtkBox)

void tf_activity_pane_set_state (TfActivityPane *self, TfViewState *state);
