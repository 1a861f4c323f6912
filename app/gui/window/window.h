/* The main window: a tab for each profile, and the actions that work on the one in front. */

#pragma once

#include "gui/model/view-kind.h"
#include "options/options.h"

#include <adwaita.h>

#define TF_TYPE_WINDOW (tf_window_get_type ())
G_DECLARE_FINAL_TYPE (TfWindow, tf_window, TF, WINDOW, AdwApplicationWindow)

TfWindow *tf_window_new (GtkApplication *application);

/* Opens @inputs, an array of TfInput, as one profile in a new tab. */
void tf_window_open (TfWindow *self, GPtrArray *inputs, const TfOptions *options, TfStart start);
