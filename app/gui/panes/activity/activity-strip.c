#include "gui/panes/activity/activity-strip.h"

#include "gui/model/comparing.h"
#include "gui/model/properties.h"
#include "gui/panes/activity/activity-draw.h"
#include "gui/widgets/helpers.h"

/* How near an edge the pointer takes hold of it, in pixels. */
#define REACH 5

/* How many presses of a key cross the strip. */
#define KEY_STEPS 50

typedef enum {
  GRIP_NONE,
  GRIP_START,
  GRIP_END,
  GRIP_WHOLE,
} Grip;

struct _TfActivityStrip {
  GtkWidget parent_instance;

  TfViewState *state;
  GtkAdjustment *zoom;
  TfPart part; /* the range that is dragged, or that keys move */
  Grip grip;
  TfTimeRange held; /* as it was when the drag began */
  bool is_dragging;
};

G_DEFINE_FINAL_TYPE (TfActivityStrip, tf_activity_strip, GTK_TYPE_WIDGET)

static double
get_pixel_length (TfActivityStrip *self)
{
  return MAX (gtk_adjustment_get_page_size (self->zoom), 1) /
         MAX (gtk_widget_get_width (GTK_WIDGET (self)), 1);
}

/* Rounds the ends to no more digits than a pixel is worth. The last sample stays within reach. */
static void
set_range (TfActivityStrip *self, double from, double to)
{
  double grain = pow (10, MAX (floor (log10 (get_pixel_length (self))), 0));
  double end = (floor ((double) tf_get_activity (self->state)->duration / grain) + 1) * grain;
  double low = CLAMP (round (MIN (from, to) / grain) * grain, 0, end - grain);
  double high = CLAMP (round (MAX (from, to) / grain) * grain, low + grain, end);

  if (self->is_dragging)
    tf_view_state_begin_drag (self->state);
  tf_move_time_range (self->state, self->part,
                      (TfTimeRange){ tf_weight_from_double (low), tf_weight_from_double (high) });
}

static void
move_range (TfActivityStrip *self, TfTimeRange range, Grip grip, double distance)
{
  if (grip == GRIP_WHOLE)
    distance = CLAMP (distance, (double) -range.from,
                      (double) MAX (tf_get_activity (self->state)->duration - range.to, 0));
  set_range (self, (double) range.from + (grip != GRIP_END ? distance : 0),
             (double) range.to + (grip != GRIP_START ? distance : 0));
}

static Grip
find_grip (TfActivityStrip *self, double x, TfPart *part)
{
  for (*part = TF_PART_OTHER; *part >= TF_PART_BASE; --*part)
    {
      TfTimeRange range = tf_get_time_range (self->state, *part);
      double start = gtk_adjustment_get_value (self->zoom);
      double left = ((double) range.from - start) / get_pixel_length (self);
      double right = ((double) range.to - start) / get_pixel_length (self);

      if (tf_time_range_is_empty (range) || x < left - REACH || x > right + REACH)
        continue;
      if (MIN (x - left, right - x) > REACH)
        return GRIP_WHOLE;
      return x - left < right - x ? GRIP_START : GRIP_END;
    }
  *part = TF_PART_OTHER;
  return GRIP_NONE;
}

static void
on_motion (TfActivityStrip *self, double x)
{
  static const char *const cursors[] = { [GRIP_NONE] = "text",
                                         [GRIP_START] = "ew-resize",
                                         [GRIP_END] = "ew-resize",
                                         [GRIP_WHOLE] = "grab" };
  TfPart part;

  if (!self->is_dragging && tf_get_activity (self->state) != NULL)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), cursors[find_grip (self, x, &part)]);
}

static void
on_drag_begin (TfActivityStrip *self, double x, double y, GtkEventController *gesture)
{
  int64_t time;

  if (tf_get_activity (self->state) == NULL)
    return;
  time = tf_weight_from_double (gtk_adjustment_get_value (self->zoom) +
                                x * get_pixel_length (self));
  self->grip = find_grip (self, x, &self->part);
  if (gtk_event_controller_get_current_event_state (gesture) & GDK_SHIFT_MASK)
    {
      self->part = TF_PART_BASE;
      self->grip = GRIP_NONE;
    }
  self->held = self->grip != GRIP_NONE ? tf_get_time_range (self->state, self->part)
                                       : (TfTimeRange){ time, time };
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
on_drag_update (TfActivityStrip *self, double x)
{
  self->is_dragging |= fabs (x) >= REACH / 2.0;
  if (self->is_dragging && tf_get_activity (self->state) != NULL)
    move_range (self, self->held, self->grip != GRIP_NONE ? self->grip : GRIP_END,
                x * get_pixel_length (self));
}

static void
on_drag_end (TfActivityStrip *self)
{
  self->is_dragging = false;
  tf_view_state_end_drag (self->state);
}

static Grip
choose_grip (GdkModifierType modifiers)
{
  if (modifiers & GDK_CONTROL_MASK)
    return GRIP_START;
  return modifiers & GDK_SHIFT_MASK ? GRIP_END : GRIP_WHOLE;
}

static gboolean
on_key_pressed (TfActivityStrip *self, guint key, guint code, GdkModifierType modifiers)
{
  const TfActivity *activity = tf_get_activity (self->state);
  double start = gtk_adjustment_get_value (self->zoom);
  double length = gtk_adjustment_get_page_size (self->zoom);
  double step = length / KEY_STEPS;

  if (activity == NULL || (modifiers & GDK_ALT_MASK))
    return GDK_EVENT_PROPAGATE;

  if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    self->part = key == GDK_KEY_Up ? TF_PART_BASE : TF_PART_OTHER;
  else if (key != GDK_KEY_Left && key != GDK_KEY_Right)
    return GDK_EVENT_PROPAGATE;

  if (tf_time_range_is_empty (tf_get_time_range (self->state, self->part)))
    set_range (self, start, start + length / 5);
  else if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    move_range (self, tf_get_time_range (self->state, self->part), choose_grip (modifiers),
                key == GDK_KEY_Left ? -step : step);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  return GDK_EVENT_STOP;
}

static void
draw (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TfActivityStrip *self = TF_ACTIVITY_STRIP (widget);
  TfActivityPicture picture;

  if (tf_get_activity (self->state) == NULL)
    return;
  picture = tf_activity_picture_new (self->state, self->zoom);
  if (gtk_widget_has_visible_focus (widget))
    picture.focused = self->part;
  tf_activity_draw (&picture, widget, snapshot);
}

static void
describe (TfActivityStrip *self)
{
  TfTimeRange range = tf_get_time_range (self->state, self->part);
  g_autofree char *text = tf_describe_time (
      tf_time_range_is_empty (range) ? (TfTimeRange){ 0, tf_get_activity (self->state)->duration }
                                     : range);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                  -1);
}

static void
update (TfActivityStrip *self)
{
  if (tf_get_activity (self->state) == NULL)
    return;
  if (!self->is_dragging && tf_time_range_is_empty (tf_get_time_range (self->state, TF_PART_BASE)))
    self->part = TF_PART_OTHER;
  describe (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
tf_activity_strip_set_state (TfActivityStrip *self, TfViewState *state, GtkAdjustment *zoom)
{
  self->state = g_object_ref (state);
  self->zoom = g_object_ref (zoom);
  tf_object_watch (zoom, G_CALLBACK (gtk_widget_queue_draw), self, "value", "page-size", NULL);
  tf_object_watch (state, G_CALLBACK (update), self, "options", "scene", NULL);
  tf_object_watch (tf_view_state_get_navigator (state), G_CALLBACK (gtk_widget_queue_draw), self,
                   "time-zoom", NULL);
}

static void
finalize (GObject *object)
{
  g_clear_object (&TF_ACTIVITY_STRIP (object)->state);
  g_clear_object (&TF_ACTIVITY_STRIP (object)->zoom);
  G_OBJECT_CLASS (tf_activity_strip_parent_class)->finalize (object);
}

static void
tf_activity_strip_class_init (TfActivityStripClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;
  widget_class->snapshot = draw;
  gtk_widget_class_set_css_name (widget_class, "activitystrip");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
tf_activity_strip_init (TfActivityStrip *self)
{
  void *drag = tf_widget_listen (self, gtk_gesture_drag_new (), "drag-begin",
                                 G_CALLBACK (on_drag_begin));

  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  tf_widget_listen (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));
  tf_widget_listen (self, gtk_event_controller_key_new (), "key-pressed",
                    G_CALLBACK (on_key_pressed));
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}
