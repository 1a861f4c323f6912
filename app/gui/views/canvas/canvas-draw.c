#include "gui/views/canvas/canvas-private.h"

#include <math.h>

#define ROW_PADDING 3
#define MIN_ROW_HEIGHT 20

/* cairo's limit for an image. */
#define MAX_PIXELS 32767

#if G_BYTE_ORDER == G_LITTLE_ENDIAN
#define CAIRO_MEMORY_FORMAT GDK_MEMORY_B8G8R8A8_PREMULTIPLIED
#else
#define CAIRO_MEMORY_FORMAT GDK_MEMORY_A8R8G8B8_PREMULTIPLIED
#endif

void
tf_canvas_update_font (TfCanvas *self)
{
  PangoContext *context = gtk_widget_get_pango_context (GTK_WIDGET (self));

  if (self->labels != NULL && self->font_serial == pango_context_get_serial (context))
    return;

  g_clear_pointer (&self->labels, tf_labels_free);
  self->labels = tf_labels_new (context);
  self->font_serial = pango_context_get_serial (context);
  g_clear_pointer (&self->picture, gsk_render_node_unref);
}

double
tf_canvas_get_row_height (TfCanvas *self)
{
  return MAX (ceil (tf_labels_get_height (self->labels)) + ROW_PADDING, MIN_ROW_HEIGHT);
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

/* Without a GPU, GTK would convert each pixel of a texture at each frame, which takes three times
 * as long as painting it. This takes @surface. */
static GskRenderNode *
make_picture (TfCanvas *self, cairo_surface_t *surface, const graphene_rect_t *area)
{
  static const cairo_user_data_key_t surface_key;
  g_autoptr (GdkTexture) texture = NULL;
  GskRenderNode *node;
  cairo_t *cr;

  if (!GSK_IS_CAIRO_RENDERER (gtk_native_get_renderer (gtk_widget_get_native (GTK_WIDGET (self)))))
    {
      texture = wrap_surface (surface);
      return texture != NULL ? gsk_texture_node_new (texture, area) : NULL;
    }

  node = gsk_cairo_node_new (area);
  cr = gsk_cairo_node_get_draw_context (node);
  cairo_set_source_surface (cr, surface, 0, 0);
  cairo_paint (cr);

  /* The node refers to the surface for as long as that lives, and would copy it otherwise. */
  cairo_surface_set_user_data (cairo_get_target (cr), &surface_key, surface,
                               (cairo_destroy_func_t) cairo_surface_destroy);
  cairo_destroy (cr);
  return node;
}

static void
paint (TfCanvas *self, int width, int height)
{
  int scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  cairo_surface_t *surface = tf_picture_create_surface (MIN (width * scale, MAX_PIXELS),
                                                        MIN (height * scale, MAX_PIXELS));

  cairo_surface_set_device_scale (surface, scale, scale);
  TF_CANVAS_GET_CLASS (self)->paint (self, surface);
  self->picture = make_picture (self, surface,
                                &GRAPHENE_RECT_INIT (0, 0, (float) width, (float) height));
}

static graphene_rect_t
place (TfCanvas *self, const TfBox *box)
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
draw_highlights (TfCanvas *self, GtkSnapshot *snapshot)
{
  const TfCanvasClass *klass = TF_CANVAS_GET_CLASS (self);
  uint32_t hovered = tf_navigator_get_hovered (self->navigator);
  uint32_t selected = tf_navigator_get_selected (self->navigator);
  float ink = self->palette.style.is_dark ? 1 : 0;

  for (size_t i = 0; i < self->boxes.length; i++)
    {
      const TfBox *box = &self->boxes.items[i];

      if (box->kind != TF_BOX_FRAME)
        continue;
      if (hovered != TF_NONE &&
          klass->get_function (self, box->node) == klass->get_function (self, hovered))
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

static double
get_fixed_height (TfCanvas *self)
{
  return TF_CANVAS_GET_CLASS (self)->n_fixed_rows * self->rows.row_height;
}

void
tf_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TfCanvas *self = TF_CANVAS (widget);
  int width = gtk_widget_get_width (widget);
  int height = gtk_widget_get_height (widget);

  if (self->scene == NULL || width == 0 || height == 0)
    return;

  tf_canvas_update_font (self);
  if (self->picture == NULL)
    paint (self, width, height);
  if (self->picture != NULL)
    gtk_snapshot_append_node (snapshot, self->picture);

  gtk_snapshot_push_clip (snapshot, &GRAPHENE_RECT_INIT (0, (float) get_fixed_height (self),
                                                         (float) width, (float) height));
  draw_highlights (self, snapshot);
  gtk_snapshot_pop (snapshot);
}

const TfBox *
tf_canvas_pick (TfCanvas *self, graphene_point_t point)
{
  uint32_t row = tf_grid_find_row (&self->rows, (double) point.y);

  for (size_t i = 0; i < self->boxes.length && (double) point.y >= get_fixed_height (self); i++)
    {
      const TfBox *box = &self->boxes.items[i];

      if (box->row == row && point.x >= roundf (box->left) &&
          point.x < MAX (roundf (box->right), roundf (box->left) + 1))
        return box;
    }
  return NULL;
}

bool
tf_canvas_locate (TfCanvas *self, uint32_t node, GdkRectangle *area)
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
