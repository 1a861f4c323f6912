/* The bar above the graph while the base of a comparison is being read. */

#pragma once

#include "gui/model/view-state.h"

#include <adwaita.h>

#define TF_TYPE_BASE_BAR (tf_base_bar_get_type ())
G_DECLARE_FINAL_TYPE (TfBaseBar, tf_base_bar, TF, BASE_BAR, AdwBin)

/* Call it once. */
void tf_base_bar_set_state (TfBaseBar *self, TfViewState *state);
