/* The checklist of a profile's processes and threads. */

#pragma once

#include "gui/model/view-state.h"

#include <gtk/gtk.h>

#define TF_TYPE_THREADS_PANE (tf_threads_pane_get_type ())
G_DECLARE_FINAL_TYPE (TfThreadsPane, tf_threads_pane, TF, THREADS_PANE, GtkBox)

/* Call it once. */
void tf_threads_pane_set_state (TfThreadsPane *self, TfViewState *state);

/* Checks or unchecks every thread that the pane's search lists. */
void tf_threads_pane_check_listed (TfThreadsPane *self, bool is_checked);
