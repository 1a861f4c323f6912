#pragma once

#include "graph/graph.h"
#include "render/painter.h"

#include <adwaita.h>

struct _TfGraph {
  GtkWidget parent_instance;

  TfDocument *document;
  TfScene *scene;
  TfPart part;
  const TfArrangement *arrangement; /* the scene's, for that part */
  bool shares_scale;

  TfViewport viewport; /* what is on screen, on its way from the one to the other of these */
  TfViewport viewport_from;
  TfViewport viewport_to;
  AdwAnimation *animation;
  uint32_t zoomed_row;

  GtkAdjustment *adjustments[2]; /* by GtkOrientation */
  bool is_configuring;
  TfGrid rows;
  bool has_tall_rows;
  uint32_t n_rows;
  int counted_width; /* the width for which @n_rows holds, or 0 */
  guint recount_source;

  TfPalette palette;
  TfLabels *labels;
  guint font_serial;
  TfBoxes boxes;
  GdkTexture *texture; /* of @boxes; NULL once they are out of date */

  GtkWidget *menu;
  graphene_point_t pointer;
  bool has_pointer;
  graphene_point_t dragged; /* how far the current drag has been followed */
  bool is_dragging;
  double pinched;
};

/* Makes the boxes and the picture out of date. */
void tf_graph_invalidate (TfGraph *self);

/* graph-draw.c */
void tf_graph_update_rows (TfGraph *self);
/* How much of the widget's width the graph fills, in pixels. */
double tf_graph_get_extent (TfGraph *self);
TfLayout tf_graph_get_layout (TfGraph *self, TfViewport viewport);
void tf_graph_snapshot (GtkWidget *widget, GtkSnapshot *snapshot);

/* The frame, or run of frames, that is drawn at a point; or NULL. */
const TfBox *tf_graph_pick (TfGraph *self, graphene_point_t point);

/* Where @node is drawn, if it is. */
bool tf_graph_locate (TfGraph *self, uint32_t node, GdkRectangle *area);

/* graph-scroll.c */
void tf_graph_set_adjustment (TfGraph *self, GtkOrientation orientation, GtkAdjustment *adjustment);
void tf_graph_update_scroll (TfGraph *self);
void tf_graph_recount_rows (TfGraph *self, bool is_gradual);
void tf_graph_scroll_to_node (TfGraph *self, uint32_t node);

/* graph-pointer.c */
void tf_graph_init_pointer (TfGraph *self);
void tf_graph_update_hover (TfGraph *self);
gboolean tf_graph_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                 GtkTooltip *tooltip);

/* graph-keys.c */
void tf_graph_class_init_keys (GtkWidgetClass *widget_class);
void tf_graph_show_menu (TfGraph *self, const GdkRectangle *area);
