/* The latency of requests against the time of day. A box that is dragged, or moved by keyboard,
 * becomes side B. */

#pragma once

#include "gui/model/view-state.h"

#include <adwaita.h>

#define TF_TYPE_HEAT_MAP_VIEW (tf_heat_map_view_get_type ())
G_DECLARE_FINAL_TYPE (TfHeatMapView, tf_heat_map_view, TF, HEAT_MAP_VIEW, GtkWidget)

/* Call it once. */
void tf_heat_map_view_set_state (TfHeatMapView *self, TfViewState *state);
