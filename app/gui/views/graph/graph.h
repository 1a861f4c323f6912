/* The flame or icicle graph of a document. */

#pragma once

#include "gui/views/canvas/canvas.h"

#define TF_TYPE_GRAPH (tf_graph_get_type ())
G_DECLARE_FINAL_TYPE (TfGraph, tf_graph, TF, GRAPH, TfCanvas)

/* Call it once. */
void tf_graph_set_document (TfGraph *self, TfDocument *document, TfPart part);
