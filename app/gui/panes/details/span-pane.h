/* What the selected span of a waterfall holds, or else its root. A row copies its value. */

#pragma once

#include "gui/model/navigator.h"

#include <adwaita.h>

#define TF_TYPE_SPAN_PANE (tf_span_pane_get_type ())
G_DECLARE_FINAL_TYPE (TfSpanPane, tf_span_pane, TF, SPAN_PANE, GtkBox)

/* Call it once. */
void tf_span_pane_set_navigator (TfSpanPane *self, TfNavigator *navigator);
