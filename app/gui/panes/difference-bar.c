#include "gui/panes/difference-bar.h"

#include "gui/settings.h"
#include "render/painter.h"

#define SWATCH_WIDTH 18
#define SWATCH_HEIGHT 14

struct _TfDifferenceBar {
  GtkBox parent_instance;
  GtkBox *legend;
};

G_DEFINE_FINAL_TYPE (TfDifferenceBar, tf_difference_bar, GTK_TYPE_BOX)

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
add_item (TfDifferenceBar *self, TfLegendItem item)
{
  GtkWidget *swatch = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", SWATCH_WIDTH,
                                    "content-height", SWATCH_HEIGHT, "valign", GTK_ALIGN_CENTER,
                                    "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (swatch), draw_swatch,
                                  g_memdup2 (&item.swatch, sizeof item.swatch), g_free);
  gtk_box_append (self->legend, swatch);
  gtk_box_append (self->legend, g_object_new (GTK_TYPE_LABEL, "label", item.label, "ellipsize",
                                              PANGO_ELLIPSIZE_END, "margin-end", 8, NULL));
}

static void
update_legend (TfDifferenceBar *self)
{
  TfPalette palette;
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self->legend))) != NULL)
    gtk_box_remove (self->legend, child);

  tf_palette_init (&palette, tf_settings_get_style ());
  for (size_t i = 0; i < TF_N_LEGEND_ITEMS; i++)
    {
      TfLegendItem item = tf_palette_get_legend_item (&palette, i);

      if (palette.style.shows_change || item.swatch.stripes != TF_STRIPES_NONE)
        add_item (self, item);
    }
}

static void
tf_difference_bar_class_init (TfDifferenceBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/panes/difference-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, TfDifferenceBar, legend);
}

static void
tf_difference_bar_init (TfDifferenceBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  tf_settings_watch_appearance (G_CALLBACK (update_legend), self);
  update_legend (self);
}
