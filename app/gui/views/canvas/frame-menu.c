#include "gui/views/canvas/frame-menu.h"

void
tf_frame_menu_show (GtkWidget **menu, GtkWidget *parent, const GdkRectangle *area,
                    const TfView *view)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (TF_RESOURCE_PATH
                                                                  "/views/canvas/frame-menu.ui");
  GObject *model = gtk_builder_get_object (builder,
                                           tf_view_shows_spans (view) ? "span_menu" : "menu");

  g_clear_pointer (menu, gtk_widget_unparent);
  *menu = gtk_popover_menu_new_from_model (G_MENU_MODEL (model));
  gtk_popover_set_has_arrow (GTK_POPOVER (*menu), FALSE);
  gtk_widget_set_halign (*menu, GTK_ALIGN_START);
  gtk_widget_set_parent (*menu, parent);
  gtk_popover_set_pointing_to (GTK_POPOVER (*menu), area);
  gtk_popover_popup (GTK_POPOVER (*menu));
}
