/* The sidebar with the causes of a difference, and the units of a band. */

#pragma once

#include "gui/model/view-state.h"

#include <gtk/gtk.h>

#define TF_TYPE_DETAILS_PANE (tf_details_pane_get_type ())
G_DECLARE_FINAL_TYPE (TfDetailsPane, tf_details_pane, TF, DETAILS_PANE, GtkBox)

/* Call it once. */
void tf_details_pane_set_state (TfDetailsPane *self, TfViewState *state);
