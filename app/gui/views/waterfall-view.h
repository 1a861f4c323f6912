/* The spans of one request. Many equal calls are one line, which unfolds at a click on its arrow.
 */

#pragma once

#include "gui/views/canvas/canvas.h"

#include <adwaita.h>

#define TF_TYPE_WATERFALL_VIEW (tf_waterfall_view_get_type ())
G_DECLARE_FINAL_TYPE (TfWaterfallView, tf_waterfall_view, TF, WATERFALL_VIEW, TfCanvas)

/* Call it once. */
void tf_waterfall_view_set_navigator (TfWaterfallView *self, TfNavigator *navigator);
