/* The canvas by keyboard, and its context menu. */

#include "gui/views/canvas/canvas-private.h"

#include "gui/views/canvas/frame-menu.h"

static gboolean
walk (GtkWidget *widget, GVariant *direction, void *data)
{
  TfCanvas *self = TF_CANVAS (widget);

  if (self->scene == NULL)
    return FALSE;

  /* The status line follows the keys now, not a pointer that was left somewhere. */
  tf_navigator_set_hovered (self->navigator, TF_NONE);
  if (!TF_CANVAS_GET_CLASS (self)->walk (self, (GtkDirectionType) g_variant_get_int32 (direction)))
    gtk_widget_error_bell (widget);
  return TRUE;
}

static gboolean
zoom_to_selected (GtkWidget *widget, GVariant *arguments, void *data)
{
  return gtk_widget_activate_action (widget, "win.zoom-to-frame", NULL);
}

void
tf_canvas_show_menu (TfCanvas *self, const GdkRectangle *area)
{
  tf_frame_menu_show (&self->menu, GTK_WIDGET (self), area, self->scene->view);
}

static gboolean
show_menu_for_selected (GtkWidget *widget, GVariant *arguments, void *data)
{
  TfCanvas *self = TF_CANVAS (widget);
  GdkRectangle area = { 0, 0, 1, 1 };

  if (self->scene == NULL || tf_navigator_get_selected (self->navigator) == TF_NONE)
    return FALSE;
  tf_canvas_locate (self, tf_navigator_get_selected (self->navigator), &area);
  tf_canvas_show_menu (self, &area);
  return TRUE;
}

void
tf_canvas_class_init_keys (GtkWidgetClass *widget_class)
{
  static const struct {
    guint keys[2];
    GtkDirectionType direction;
  } arrows[] = {
    { { GDK_KEY_Up, GDK_KEY_KP_Up }, GTK_DIR_UP },
    { { GDK_KEY_Down, GDK_KEY_KP_Down }, GTK_DIR_DOWN },
    { { GDK_KEY_Left, GDK_KEY_KP_Left }, GTK_DIR_LEFT },
    { { GDK_KEY_Right, GDK_KEY_KP_Right }, GTK_DIR_RIGHT },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (arrows); i++)
    for (size_t key = 0; key < G_N_ELEMENTS (arrows[i].keys); key++)
      gtk_widget_class_add_binding (widget_class, arrows[i].keys[key], 0, walk, "i",
                                    arrows[i].direction);

  gtk_widget_class_add_binding (widget_class, GDK_KEY_Return, 0, zoom_to_selected, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_KP_Enter, 0, zoom_to_selected, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Menu, 0, show_menu_for_selected, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_F10, GDK_SHIFT_MASK, show_menu_for_selected,
                                NULL);
}
