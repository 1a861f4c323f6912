/* The graph's picture is a texture that is painted only when the boxes change. Hover and selection
 * are drawn over it, so moving the pointer repaints nothing. */

#include "graph/graph-private.h"

#include "query/describe.h"
#include "query/quantity.h"
#include "widgets.h"

#include <math.h>

#define ROW_PADDING 3
#define TALL_ROW_PADDING 6
#define MIN_ROW_HEIGHT 20

/* cairo's limit for an image. */
#define MAX_PIXELS 32767

#if G_BYTE_ORDER == G_LITTLE_ENDIAN
#define CAIRO_MEMORY_FORMAT GDK_MEMORY_B8G8R8A8_PREMULTIPLIED
#else
#define CAIRO_MEMORY_FORMAT GDK_MEMORY_A8R8G8B8_PREMULTIPLIED
#endif

static void
update_font (TfGraph *self)
{
  PangoContext *context = gtk_widget_get_pango_context (GTK_WIDGET (self));

  if (self->labels != NULL && self->font_serial == pango_context_get_serial (context))
    return;

  g_clear_pointer (&self->labels, tf_labels_free);
  self->labels = tf_labels_new (context);
  self->font_serial = pango_context_get_serial (context);
  g_clear_object (&self->texture);
}

void
tf_graph_update_rows (TfGraph *self)
{
  double line;
  double tall;

  update_font (self);
  line = ceil (tf_labels_get_height (self->labels));
  tall = 2 * (line + TALL_ROW_PADDING);
  self->has_tall_rows = self->scene != NULL &&
                        (self->scene->height + 2) * tall <= self->rows.height;
  self->rows.row_height = self->has_tall_rows ? tall : MAX (line + ROW_PADDING, MIN_ROW_HEIGHT);
}

static double
get_zoomed_amount (TfGraph *self, TfPart part)
{
  const TfWeights *weights = self->scene->arrangements[part]->weights;

  return tf_weights_get_amount (weights,
                                weights->total[tf_document_get_zoom (self->document).node]);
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
    .search = self->scene->search,
    .viewport = viewport,
    .width = tf_graph_get_extent (self),
    .min_width = 1.0 / gtk_widget_get_scale_factor (GTK_WIDGET (self)),
    .first_row = (uint32_t) (self->rows.scroll / self->rows.row_height),
    .end_row = (uint32_t) ceil ((self->rows.scroll + self->rows.height) / self->rows.row_height),
  };
}

static GdkTexture *
wrap_surface (cairo_surface_t *surface)
{
  size_t stride = (size_t) cairo_image_surface_get_stride (surface);
  int height = cairo_image_surface_get_height (surface);
  g_autoptr (GBytes) pixels = g_bytes_new_with_free_func (cairo_image_surface_get_data (surface),
                                                          stride * (size_t) height,
                                                          (GDestroyNotify) cairo_surface_destroy,
                                                          surface);

  if (cairo_surface_status (surface) != CAIRO_STATUS_SUCCESS)
    return NULL;
  return gdk_memory_texture_new (cairo_image_surface_get_width (surface), height,
                                 CAIRO_MEMORY_FORMAT, pixels, stride);
}

static char *
label_root (TfGraph *self)
{
  const TfWeights *weights = self->arrangement->weights;
  g_autofree char *name = tf_text_abridge (tf_describe_node (self->scene->view, TF_ROOT));
  g_autofree char *amount = tf_format_amount (tf_weights_get_amount (weights,
                                                                     weights->total[TF_ROOT]),
                                              tf_view_get_metric (self->scene->view));

  /* A merged graph has no one total. */
  if (self->scene->view->is_comparison && self->part == TF_PART_WHOLE)
    return g_steal_pointer (&name);
  return g_strdup_printf ("%s · %s", name, amount);
}

static void
paint (TfGraph *self, int width, int height)
{
  int scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32,
                                                         MIN (width * scale, MAX_PIXELS),
                                                         MIN (height * scale, MAX_PIXELS));
  TfLayout layout = tf_graph_get_layout (self, self->viewport);
  g_autofree char *root_label = label_root (self);
  TfPicture picture = {
    .shape = self->arrangement->shape,
    .search = self->scene->search,
    .difference = self->scene->view->is_comparison ? &self->scene->difference : NULL,
    .palette = &self->palette,
    .rows = self->rows,
    .zoomed_row = self->zoomed_row,
    .root_label = root_label,
    .weights = self->has_tall_rows
                   ? self->scene
                         ->arrangements[self->part == TF_PART_BASE ? TF_PART_BASE : TF_PART_OTHER]
                         ->weights
                   : NULL,
    .metric = tf_view_get_metric (self->scene->view),
  };

  cairo_surface_set_device_scale (surface, scale, scale);
  tf_layout_run (&layout, &self->boxes);
  tf_picture_paint (&picture, &self->boxes, self->labels, surface);
  self->texture = wrap_surface (surface);
}

static graphene_rect_t
place (TfGraph *self, const TfBox *box)
{
  cairo_rectangle_t area = tf_grid_place (&self->rows, box,
                                          gtk_widget_get_scale_factor (GTK_WIDGET (self)));

  return GRAPHENE_RECT_INIT ((float) area.x, (float) area.y, (float) area.width,
                             (float) area.height);
}

static void
outline (GtkSnapshot *snapshot, graphene_rect_t area, float width, GdkRGBA color)
{
  GskRoundedRect border;

  if (area.size.width <= 2 * width)
    {
      gtk_snapshot_append_color (snapshot, &color, &area);
      return;
    }
  gsk_rounded_rect_init_from_rect (&border, &area, 0);
  gtk_snapshot_append_border (snapshot, &border, (float[]){ width, width, width, width },
                              (GdkRGBA[]){ color, color, color, color });
}

static void
draw_highlights (TfGraph *self, GtkSnapshot *snapshot)
{
  const TfTree *tree = self->arrangement->shape->tree;
  uint32_t hovered = tf_document_get_hovered (self->document);
  uint32_t selected = tf_document_get_selected (self->document);
  float ink = self->palette.style.is_dark ? 1 : 0;

  for (size_t i = 0; i < self->boxes.length; i++)
    {
      const TfBox *box = &self->boxes.items[i];

      if (box->kind != TF_BOX_FRAME)
        continue;
      if (hovered != TF_NONE &&
          tf_tree_get_key (tree, box->node) == tf_tree_get_key (tree, hovered))
        {
          graphene_rect_t area = place (self, box);

          gtk_snapshot_append_color (snapshot,
                                     &(GdkRGBA){ 1, 1, 1,
                                                 self->palette.style.is_dark ? 0.12F : 0.2F },
                                     &area);
          outline (snapshot, area, 1, (GdkRGBA){ ink, ink, ink, 0.65F });
        }
      if (box->node == selected)
        outline (snapshot, place (self, box), 2, (GdkRGBA){ ink, ink, ink, 0.85F });
    }
}

/* One side may lack the call path that both are zoomed to. */
static void
draw_absence (TfGraph *self, GtkSnapshot *snapshot, int width, int height)
{
  g_autoptr (PangoLayout) layout =
      gtk_widget_create_pango_layout (GTK_WIDGET (self),
                                      self->part == TF_PART_BASE
                                          ? _ ("This call path does not occur in A")
                                          : _ ("This call path does not occur in B"));
  GdkRGBA color;

  gtk_style_context_get_color (gtk_widget_get_style_context (GTK_WIDGET (self)), &color);
  pango_layout_set_width (layout, width * PANGO_SCALE);
  pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (0, (float) height / 2));
  gtk_snapshot_append_layout (snapshot, layout, &color);
}

void
tf_graph_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TfGraph *self = TF_GRAPH (widget);
  int width = gtk_widget_get_width (widget);
  int height = gtk_widget_get_height (widget);

  if (self->scene == NULL || width == 0 || height == 0)
    return;

  tf_graph_update_rows (self);
  if (self->texture == NULL)
    paint (self, width, height);
  if (self->texture != NULL)
    gtk_snapshot_append_texture (snapshot, self->texture,
                                 &GRAPHENE_RECT_INIT (0, 0, (float) width, (float) height));
  draw_highlights (self, snapshot);
  if (self->viewport_to.width == 0 && self->part != TF_PART_WHOLE)
    draw_absence (self, snapshot, width, height);
}

const TfBox *
tf_graph_pick (TfGraph *self, graphene_point_t point)
{
  uint32_t row = tf_grid_find_row (&self->rows, (double) point.y);

  for (size_t i = 0; i < self->boxes.length; i++)
    {
      const TfBox *box = &self->boxes.items[i];

      if (box->row == row && box->kind != TF_BOX_MARK && point.x >= roundf (box->left) &&
          point.x < MAX (roundf (box->right), roundf (box->left) + 1))
        return box;
    }
  return NULL;
}

bool
tf_graph_locate (TfGraph *self, uint32_t node, GdkRectangle *area)
{
  for (size_t i = 0; i < self->boxes.length; i++)
    if (self->boxes.items[i].kind == TF_BOX_FRAME && self->boxes.items[i].node == node)
      {
        graphene_rect_t found = place (self, &self->boxes.items[i]);

        *area = (GdkRectangle){ (int) found.origin.x, (int) found.origin.y,
                                (int) ceilf (found.size.width), (int) ceilf (found.size.height) };
        return true;
      }
  return false;
}
