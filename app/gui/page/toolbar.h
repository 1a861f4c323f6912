/* The row above the graph: what is shown, with the chips, and then how it is shown. */

#pragma once

#include "gui/model/view-state.h"

#include <gtk/gtk.h>

#define TF_TYPE_TOOLBAR (tf_toolbar_get_type ())
G_DECLARE_FINAL_TYPE (TfToolbar, tf_toolbar, TF, TOOLBAR, GtkBox)

/* Call it once. */
void tf_toolbar_set_state (TfToolbar *self, TfViewState *state);

/* Shows the buttons of the panes that have something to say. */
void tf_toolbar_offer_panes (TfToolbar *self, bool has_percentiles, bool has_details);
