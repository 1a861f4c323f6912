/* The graph of a profile; or in a comparison, a heading for each side over two graphs or one. */

#pragma once

#include "gui/model/navigator.h"

#include <gtk/gtk.h>

#define TF_TYPE_GRAPHS (tf_graphs_get_type ())
G_DECLARE_FINAL_TYPE (TfGraphs, tf_graphs, TF, GRAPHS, GtkBox)

/* Call it once. */
void tf_graphs_set_navigator (TfGraphs *self, TfNavigator *navigator);

/* Gives it to the only graph, or to side B. */
void tf_graphs_take_focus (TfGraphs *self);
