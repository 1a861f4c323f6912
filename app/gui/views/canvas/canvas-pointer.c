/* The canvas under a mouse, a touchpad or fingers. */

#include "gui/views/canvas/canvas-private.h"

#include "gui/widgets/helpers.h"

#include <math.h>

#define ZOOM_PER_NOTCH 1.3
#define PAN_PER_NOTCH 0.1
#define PIXELS_PER_NOTCH 30

/* A click on frames that are too narrow to tell apart magnifies them this much. */
#define RUN_ZOOM 8

#define TOOLTIP_CHARACTERS 70

static graphene_point_t
make_point (double x, double y)
{
  return GRAPHENE_POINT_INIT ((float) x, (float) y);
}

static void
transform (TfCanvas *self, double factor, double x, double shift)
{
  if (self->scene != NULL && gtk_widget_get_width (GTK_WIDGET (self)) > 0)
    TF_CANVAS_GET_CLASS (self)->transform (self, factor, x, shift);
}

static void
update_hover (TfCanvas *self)
{
  const TfBox *box = self->has_pointer && !self->is_dragging ? tf_canvas_pick (self, self->pointer)
                                                             : NULL;

  if (self->scene != NULL)
    tf_navigator_set_hovered (self->navigator,
                              box != NULL && box->kind == TF_BOX_FRAME ? box->node : TF_NONE);
}

static gboolean
on_frame_after_scene (GtkWidget *widget, GdkFrameClock *clock, void *data)
{
  TfCanvas *self = TF_CANVAS (widget);

  if (self->has_pointer && self->scene != NULL && self->picture == NULL)
    return G_SOURCE_CONTINUE;
  if (self->has_pointer)
    update_hover (self);
  return G_SOURCE_REMOVE;
}

void
tf_canvas_hover_again (TfCanvas *self)
{
  if (self->has_pointer)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), on_frame_after_scene, NULL, NULL);
}

static void
on_motion (TfCanvas *self, double x, double y)
{
  self->pointer = make_point (x, y);
  self->has_pointer = true;
  update_hover (self);
}

static void
on_leave (TfCanvas *self)
{
  self->has_pointer = false;
  update_hover (self);
}

/* Where a double click means something, the first click must not move the box away. */
static void
click_frame (TfCanvas *self, uint32_t id, int n_presses)
{
  if (self->click == TF_CLICK_ZOOMS ||
      (self->click == TF_CLICK_SELECTS_THEN_ZOOMS && n_presses == 2))
    {
      tf_navigator_zoom_to (self->navigator, id);
      return;
    }
  tf_navigator_select (self->navigator, id);
  if (n_presses == 2)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.show-callers", NULL);
}

static void
on_click (TfCanvas *self, int n_presses, double x, double y)
{
  const TfCanvasClass *klass = TF_CANVAS_GET_CLASS (self);
  const TfBox *box = tf_canvas_pick (self, make_point (x, y));

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (self->is_dragging || self->scene == NULL)
    return;

  if (box == NULL && klass->click_background != NULL &&
      klass->click_background (self, make_point (x, y)))
    return;
  if (box == NULL)
    tf_navigator_select (self->navigator, TF_NONE);
  else if (box->kind == TF_BOX_FRAME)
    click_frame (self, box->node, n_presses);
  else
    transform (self, RUN_ZOOM, x, 0);
}

static void
open_menu_at (TfCanvas *self, double x, double y)
{
  const TfBox *box = tf_canvas_pick (self, make_point (x, y));

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (box == NULL || box->kind != TF_BOX_FRAME)
    return;
  tf_navigator_select (self->navigator, box->node);
  tf_canvas_show_menu (self, &(GdkRectangle){ (int) x, (int) y, 1, 1 });
}

static void
on_secondary_press (TfCanvas *self, int n_presses, double x, double y)
{
  open_menu_at (self, x, y);
}

static void
on_drag_update (TfCanvas *self, double x, double y, GtkGesture *gesture)
{
  GtkAdjustment *adjustment = self->adjustments[GTK_ORIENTATION_VERTICAL];

  if (!self->is_dragging)
    {
      if (!gtk_drag_check_threshold (GTK_WIDGET (self), 0, 0, (int) x, (int) y))
        return;
      self->is_dragging = true;
      self->dragged = make_point (0, 0);
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
      gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "grabbing");
    }

  if (x != (double) self->dragged.x)
    transform (self, 1, 0, (double) self->dragged.x - x);
  gtk_adjustment_set_value (adjustment,
                            gtk_adjustment_get_value (adjustment) + (double) self->dragged.y - y);
  self->dragged = make_point (x, y);
}

static void
on_drag_end (TfCanvas *self)
{
  self->is_dragging = false;
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
}

static void
on_pinch_begin (TfCanvas *self, GdkEventSequence *sequence, GtkGesture *gesture)
{
  self->pinched = 1;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
on_pinch (TfCanvas *self, double scale, GtkGesture *gesture)
{
  double x;
  double y;

  if (scale <= 0 || !gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    return;
  transform (self, scale / self->pinched, x, 0);
  self->pinched = scale;
}

static gboolean
on_scroll (TfCanvas *self, double x, double y, GtkEventControllerScroll *controller)
{
  GdkModifierType modifiers = gtk_event_controller_get_current_event_state (
      GTK_EVENT_CONTROLLER (controller));
  double notches = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL
                       ? 1
                       : 1.0 / PIXELS_PER_NOTCH;
  double width = gtk_widget_get_width (GTK_WIDGET (self));

  if (modifiers & GDK_CONTROL_MASK)
    transform (self, pow (ZOOM_PER_NOTCH, -y * notches),
               self->has_pointer ? (double) self->pointer.x : width / 2, 0);
  else if ((modifiers & GDK_SHIFT_MASK) || fabs (x) > fabs (y))
    transform (self, 1, 0, (fabs (x) > fabs (y) ? x : y) * notches * PAN_PER_NOTCH * width);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static GtkWidget *
make_tooltip (TfCanvas *self, uint32_t id)
{
  g_auto (TfCaption) caption = tf_navigator_describe (self->navigator, id, "\n");
  g_autofree char *name = tf_text_abridge (caption.name);
  g_autofree char *origin = tf_text_abridge (caption.origin);
  g_autofree char *markup = g_markup_printf_escaped (
      "<span weight='bold' insert_hyphens='false'>%s</span>\n<span alpha='70%%' size='small'>%s%s</span>%s",
      name, origin, origin[0] != '\0' ? "\n" : "", caption.amounts);

  return g_object_new (GTK_TYPE_LABEL, "label", markup, "use-markup", TRUE, "wrap", TRUE,
                       "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", TOOLTIP_CHARACTERS,
                       "xalign", 0.0, NULL);
}

gboolean
tf_canvas_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  TfCanvas *self = TF_CANVAS (widget);
  const TfBox *box = by_keyboard || self->is_dragging ? NULL
                                                      : tf_canvas_pick (self, make_point (x, y));
  GdkRectangle area = { x, y, 1, 1 };

  if (box == NULL || (self->menu != NULL && gtk_widget_get_visible (self->menu)))
    return FALSE;

  if (box->kind != TF_BOX_FRAME)
    gtk_tooltip_set_text (tooltip, _ ("Frames too narrow to draw; click to zoom in"));
  else
    {
      gtk_tooltip_set_custom (tooltip, make_tooltip (self, box->node));
      tf_canvas_locate (self, box->node, &area);
    }

  /* GTK centres the tooltip on this area, which for a wide box would be far from the pointer. */
  gdk_rectangle_intersect (&area, &(GdkRectangle){ x - 100, area.y, 200, area.height }, &area);
  gtk_tooltip_set_tip_area (tooltip, &area);
  return TRUE;
}

void
tf_canvas_init_pointer (TfCanvas *self)
{
  void *motion = tf_widget_listen (self, gtk_event_controller_motion_new (), "motion",
                                   G_CALLBACK (on_motion));
  void *drag = tf_widget_listen (self, gtk_gesture_drag_new (), "drag-update",
                                 G_CALLBACK (on_drag_update));
  void *pinch = tf_widget_listen (self, gtk_gesture_zoom_new (), "scale-changed",
                                  G_CALLBACK (on_pinch));

  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), self);

  tf_widget_listen (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_click));
  tf_widget_listen (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                    "scroll", G_CALLBACK (on_scroll));
  gtk_gesture_single_set_button (tf_widget_listen (self, gtk_gesture_click_new (), "pressed",
                                                   G_CALLBACK (on_secondary_press)),
                                 GDK_BUTTON_SECONDARY);
  gtk_gesture_single_set_touch_only (tf_widget_listen (self, gtk_gesture_long_press_new (),
                                                       "pressed", G_CALLBACK (open_menu_at)),
                                     TRUE);
}
