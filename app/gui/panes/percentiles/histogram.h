/* The units of a profile on a logarithmic scale, with the bands to drag or move by keyboard. */

#pragma once

#include "gui/model/view-state.h"

#include <gtk/gtk.h>

#define TF_TYPE_HISTOGRAM (tf_histogram_get_type ())
G_DECLARE_FINAL_TYPE (TfHistogram, tf_histogram, TF, HISTOGRAM, GtkWidget)

/* Call it once. */
void tf_histogram_set_state (TfHistogram *self, TfViewState *state);
