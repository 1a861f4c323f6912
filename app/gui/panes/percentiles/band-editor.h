/* The two edges of one band, as numbers to type or step through. */

#pragma once

#include "gui/model/view-state.h"

#include <gtk/gtk.h>

#define TF_TYPE_BAND_EDITOR (tf_band_editor_get_type ())
G_DECLARE_FINAL_TYPE (TfBandEditor, tf_band_editor, TF, BAND_EDITOR, GtkBox)

/* Call it once, with TF_PART_BASE or TF_PART_OTHER. */
void tf_band_editor_set_state (TfBandEditor *self, TfViewState *state, TfPart part);
