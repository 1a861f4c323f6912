/* A removable chip for each option that leaves something out or rewrites the stacks. */

#pragma once

#include "gui/model/view-state.h"

#include <gtk/gtk.h>

/* Replaces the children of @box. */
void tf_chips_fill (GtkBox *box, TfViewState *state);

/* Removes every option that has a chip, but for the base of a comparison. */
void tf_chips_remove_all (TfOptions *options);
