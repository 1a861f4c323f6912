#include "gui/page/legend.h"

#include "gui/settings.h"
#include "render/painter.h"

#define SWATCH_WIDTH 14
#define SWATCH_HEIGHT 14

struct _TfLegend {
  GtkBox parent_instance;
  bool is_calm;
};

G_DEFINE_FINAL_TYPE (TfLegend, tf_legend, GTK_TYPE_BOX)

static void
draw_swatch (GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data)
{
  int scale = gtk_widget_get_scale_factor (GTK_WIDGET (area));
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width * scale,
                                                         height * scale);

  cairo_surface_set_device_scale (surface, scale, scale);
  tf_swatch_fill (*(const TfSwatch *) data, (cairo_rectangle_t){ 0, 0, width, height }, surface,
                  scale);
  cairo_surface_mark_dirty (surface);
  cairo_set_source_surface (cr, surface, 0, 0);
  cairo_paint (cr);
  cairo_surface_destroy (surface);
}

static void
add_item (TfLegend *self, TfLegendItem item)
{
  GtkWidget *swatch = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", SWATCH_WIDTH,
                                    "content-height", SWATCH_HEIGHT, "valign", GTK_ALIGN_CENTER,
                                    "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (swatch), draw_swatch,
                                  g_memdup2 (&item.swatch, sizeof item.swatch), g_free);
  gtk_box_append (GTK_BOX (self), swatch);
  gtk_box_append (GTK_BOX (self), g_object_new (GTK_TYPE_LABEL, "label", item.label, "ellipsize",
                                                PANGO_ELLIPSIZE_END, "margin-end", 4, NULL));
}

static void
update_legend (TfLegend *self)
{
  TfPalette palette;
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self))) != NULL)
    gtk_box_remove (GTK_BOX (self), child);

  tf_palette_init (&palette, tf_settings_get_style ());
  for (size_t i = 0; i < TF_N_LEGEND_ITEMS; i++)
    {
      TfLegendItem item = tf_palette_get_legend_item (&palette, i, self->is_calm);

      if (palette.style.shows_change || item.swatch.stripes != TF_STRIPES_NONE)
        add_item (self, item);
    }
}

void
tf_legend_set_calm (TfLegend *self, bool is_calm)
{
  if (self->is_calm == is_calm)
    return;
  self->is_calm = is_calm;
  update_legend (self);
}

static void
tf_legend_class_init (TfLegendClass *klass)
{
}

static void
tf_legend_init (TfLegend *self)
{
  tf_settings_watch_appearance (G_CALLBACK (update_legend), self);
  update_legend (self);
}
