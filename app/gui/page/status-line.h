/* Describes the frame under the pointer, or else the selected one and the colours. */

#pragma once

#include "gui/model/view-state.h"

#include <gtk/gtk.h>

#define TF_TYPE_STATUS_LINE (tf_status_line_get_type ())
G_DECLARE_FINAL_TYPE (TfStatusLine, tf_status_line, TF, STATUS_LINE, GtkBox)

/* Call it once. */
void tf_status_line_set_state (TfStatusLine *self, TfViewState *state);
void tf_status_line_set_narrow (TfStatusLine *self, bool is_narrow);
