/* The histogram of a profile's units, with presets, the unit and the bands' edges; and for
 * requests, their heat map.
 */

#pragma once

#include "gui/model/view-state.h"

#include <gtk/gtk.h>

#define TF_TYPE_PERCENTILE_PANE (tf_percentile_pane_get_type ())
G_DECLARE_FINAL_TYPE (TfPercentilePane, tf_percentile_pane, TF, PERCENTILE_PANE, GtkBox)

/* Call it once. */
void tf_percentile_pane_set_state (TfPercentilePane *self, TfViewState *state);

/* The state of the win.bands action for @options: the two bands, with a slash between. */
char *tf_options_get_bands (const TfOptions *options);
