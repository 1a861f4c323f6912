/* The source file of the selected function, with what each of its lines weighs. */

#pragma once

#include "gui/model/view-state.h"

#include <gtk/gtk.h>

#define TF_TYPE_SOURCE_PANE (tf_source_pane_get_type ())
G_DECLARE_FINAL_TYPE (TfSourcePane, tf_source_pane, TF, SOURCE_PANE, GtkBox)

/* @heading is where the pane says which file it shows; it lives as long as the pane. */
void tf_source_pane_set_state (TfSourcePane *self, TfViewState *state, GtkLabel *heading);
