/* The flame or icicle graph of a document. It scrolls in depth inside a GtkScrolledWindow. */

#pragma once

#include "document.h"

#include <gtk/gtk.h>

#define TF_TYPE_GRAPH (tf_graph_get_type ())
G_DECLARE_FINAL_TYPE (TfGraph, tf_graph, TF, GRAPH, GtkWidget)

/* Call it once. */
void tf_graph_set_document (TfGraph *self, TfDocument *document, TfPart part);
