/* A removable chip for each option that leaves something out or rewrites the stacks. */

#pragma once

#include "gui/model/document.h"

#include <gtk/gtk.h>

/* Replaces the children of @box. */
void tf_chips_fill (GtkBox *box, TfDocument *document);

/* Removes every option that has a chip, but for the base of a comparison. */
void tf_chips_remove_all (TfOptions *options);
