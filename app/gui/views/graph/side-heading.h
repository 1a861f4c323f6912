/* Says in words what one side of a comparison holds, and with a bar, how large it is. */

#pragma once

#include "query/view.h"

#include <gtk/gtk.h>

#define TF_TYPE_SIDE_HEADING (tf_side_heading_get_type ())
G_DECLARE_FINAL_TYPE (TfSideHeading, tf_side_heading, TF, SIDE_HEADING, GtkGrid)

void tf_side_heading_fill (TfSideHeading *self, const TfView *view, const TfSide *side);
