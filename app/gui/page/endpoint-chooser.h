/* A searchable list of the endpoints, and then of the services and operations at which requests can
 * be made to start. */

#pragma once

#include "gui/model/view-state.h"

#include <adwaita.h>

#define TF_TYPE_ENDPOINT_CHOOSER (tf_endpoint_chooser_get_type ())
G_DECLARE_FINAL_TYPE (TfEndpointChooser, tf_endpoint_chooser, TF, ENDPOINT_CHOOSER, GtkPopover)

/* Call it once. */
void tf_endpoint_chooser_set_state (TfEndpointChooser *self, TfViewState *state);
