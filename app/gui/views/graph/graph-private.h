#pragma once

#include "gui/views/graph/graph.h"

struct _TfGraph {
  TfCanvas canvas;

  TfPart part;
  const TfArrangement *arrangement; /* the scene's, for that part */
  bool has_fixed_orientation;
  bool shares_scale;
  TfZoom zoom; /* the one that is shown */
  uint32_t zoomed_row;

  bool has_tall_rows;
  uint32_t n_rows;
  int counted_width; /* the width for which @n_rows holds, or 0 */
  guint recount_source;
  bool has_shown_comparison;
};

/* graph-draw.c */
void tf_graph_update_rows (TfGraph *self);
/* How much of the widget's width the graph fills, in pixels. */
double tf_graph_get_extent (TfGraph *self);
TfLayout tf_graph_get_layout (TfGraph *self, TfViewport viewport);
void tf_graph_paint (TfCanvas *canvas, cairo_surface_t *surface);
void tf_graph_draw_absence (TfGraph *self, GtkSnapshot *snapshot);

/* graph-scroll.c */
void tf_graph_scrolled (TfCanvas *canvas, double value);
void tf_graph_update_scroll (TfGraph *self);
void tf_graph_recount_rows (TfGraph *self, bool is_gradual);
void tf_graph_scroll_to_node (TfGraph *self, uint32_t node);
