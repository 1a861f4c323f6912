/* One cell of a table: a text, with a bar behind it for a share. The name of a template has an
 * arrow too, and emits "toggled" when that is clicked. */

#pragma once

#include "analysis/listing.h"

#include <gtk/gtk.h>

#define TF_TYPE_CELL (tf_cell_get_type ())
G_DECLARE_FINAL_TYPE (TfCell, tf_cell, TF, CELL, GtkBox)

GtkWidget *tf_cell_new (TfListKind kind, TfColumn column);
void tf_cell_fill (TfCell *self, const TfListing *listing, TfListRow row);
TfColumn tf_cell_get_column (TfCell *self);
