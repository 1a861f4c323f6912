/* The flame chart of a profile: a ruler, and tracks that collapse at a click on their heading. */

#pragma once

#include "gui/views/canvas/canvas.h"

#define TF_TYPE_TIMELINE_VIEW (tf_timeline_view_get_type ())
G_DECLARE_FINAL_TYPE (TfTimelineView, tf_timeline_view, TF, TIMELINE_VIEW, TfCanvas)

/* Call it once. */
void tf_timeline_view_set_navigator (TfTimelineView *self, TfNavigator *navigator);
