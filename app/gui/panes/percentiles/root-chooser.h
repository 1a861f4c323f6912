/* A searchable list of the services and operations that requests can be rooted at. */

#pragma once

#include "gui/model/view-state.h"

#include <gtk/gtk.h>

#define TF_TYPE_ROOT_CHOOSER (tf_root_chooser_get_type ())
G_DECLARE_FINAL_TYPE (TfRootChooser, tf_root_chooser, TF, ROOT_CHOOSER, GtkPopover)

/* Call it once. */
void tf_root_chooser_set_state (TfRootChooser *self, TfViewState *state);
