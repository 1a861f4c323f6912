/* The graph's picture. */

#include "gui/views/graph/graph-private.h"

#include "gui/compat.h"
#include "gui/model/scene-facts.h"

#include <math.h>

/* Rows with two lines take the room that there is, with this much padding for each line. */
#define MIN_TALL_ROW_PADDING 2
#define MAX_TALL_ROW_PADDING 14

void
tf_graph_update_rows (TfGraph *self)
{
  double line = ceil (tf_labels_get_height (self->canvas.labels));
  double room = floor (self->canvas.rows.height / (self->canvas.scene->height + 2));

  self->has_tall_rows = room >= 2 * (line + MIN_TALL_ROW_PADDING);
  self->canvas.rows.row_height = self->has_tall_rows ? MIN (room, 2 * (line + MAX_TALL_ROW_PADDING))
                                                     : tf_canvas_get_row_height (&self->canvas);
}

static double
get_zoomed_amount (TfGraph *self, TfPart part)
{
  const TfWeights *weights = tf_scene_get_weights (self->canvas.scene, part);

  return tf_weights_get_amount (
      weights, weights->total[tf_navigator_get_zoom (self->canvas.navigator).node]);
}

double
tf_graph_get_extent (TfGraph *self)
{
  double width = gtk_widget_get_width (GTK_WIDGET (self));
  double larger;

  if (!self->shares_scale || self->part == TF_PART_WHOLE)
    return width;
  larger = fmax (get_zoomed_amount (self, TF_PART_BASE), get_zoomed_amount (self, TF_PART_OTHER));
  return larger > 0 ? MAX (width * get_zoomed_amount (self, self->part) / larger, 1) : width;
}

TfLayout
tf_graph_get_layout (TfGraph *self, TfViewport viewport)
{
  return (TfLayout){
    .arrangement = self->arrangement,
    .search = self->canvas.scene->search,
    .viewport = viewport,
    .width = tf_graph_get_extent (self),
    .min_width = 1.0 / gtk_widget_get_scale_factor (GTK_WIDGET (self)),
    .first_row = (uint32_t) (self->canvas.rows.scroll / self->canvas.rows.row_height),
    .end_row = (uint32_t) ceil ((self->canvas.rows.scroll + self->canvas.rows.height) /
                                self->canvas.rows.row_height),
  };
}

void
tf_graph_paint (TfCanvas *canvas, cairo_surface_t *surface)
{
  TfGraph *self = TF_GRAPH (canvas);
  const TfScene *scene = canvas->scene;
  TfPart labelled_side = self->part == TF_PART_BASE ? TF_PART_BASE : TF_PART_OTHER;
  TfLayout layout = tf_graph_get_layout (self, canvas->viewport);
  g_autofree char *root_label = tf_scene_label_root (scene, self->part);
  TfPicture picture = {
    .shape = self->arrangement->shape,
    .search = scene->search,
    .difference = tf_scene_is_comparison (scene) ? &scene->difference : NULL,
    .palette = &canvas->palette,
    .is_base = self->part == TF_PART_BASE,
    .rows = canvas->rows,
    .zoomed_row = self->zoomed_row,
    .root_label = root_label,
    .shares = tf_scene_is_comparison (scene) && self->part == TF_PART_WHOLE
                  ? NULL
                  : self->arrangement->weights,
    .weights = self->has_tall_rows ? tf_scene_get_weights (scene, labelled_side) : NULL,
    .metric = tf_view_get_metric (scene->view),
  };

  tf_layout_run (&layout, &canvas->boxes);
  tf_picture_paint (&picture, &canvas->boxes, canvas->labels, surface);
}

/* One side may lack the call path that both are zoomed to. */
void
tf_graph_draw_absence (TfGraph *self, GtkSnapshot *snapshot)
{
  g_autoptr (PangoLayout) layout =
      gtk_widget_create_pango_layout (GTK_WIDGET (self),
                                      self->part == TF_PART_BASE
                                          ? _ ("This call path does not occur in A")
                                          : _ ("This call path does not occur in B"));
  GdkRGBA color;

  tf_widget_get_color (GTK_WIDGET (self), &color);
  pango_layout_set_width (layout, gtk_widget_get_width (GTK_WIDGET (self)) * PANGO_SCALE);
  pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (0, (float) self->canvas.rows.height / 2));
  gtk_snapshot_append_layout (snapshot, layout, &color);
}
