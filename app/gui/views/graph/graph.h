/* The flame or icicle graph of a profile. */

#pragma once

#include "gui/model/callers.h"
#include "gui/views/canvas/canvas.h"

#define TF_TYPE_GRAPH (tf_graph_get_type ())
G_DECLARE_FINAL_TYPE (TfGraph, tf_graph, TF, GRAPH, TfCanvas)

/* Call it once. */
void tf_graph_set_navigator (TfGraph *self, TfNavigator *navigator, TfPart part);

/* The same for one half of the Callers view, which grows away from the function in the middle. */
void tf_graph_set_callers (TfGraph *self, TfCallers *callers, TfHalf half);
