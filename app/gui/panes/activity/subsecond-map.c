#include "gui/panes/activity/subsecond-map.h"

#include "gui/model/comparing.h"
#include "gui/model/properties.h"
#include "gui/panes/activity/subsecond-draw.h"
#include "gui/settings.h"
#include "gui/widgets/helpers.h"

/* In pixels. */
#define MIN_DRAG 2.5

/* How many cells the first key chooses. */
#define KEY_CELLS 5

struct _TfSubsecondMap {
  GtkWidget parent_instance;

  TfViewState *state;
  GtkAdjustment *zoom;
  TfPart part; /* the range that is dragged */
  graphene_point_t start;
  bool is_dragging;
};

G_DEFINE_FINAL_TYPE (TfSubsecondMap, tf_subsecond_map, GTK_TYPE_WIDGET)

static void
on_drag_begin (TfSubsecondMap *self, double x, double y, GtkEventController *gesture)
{
  self->part = gtk_event_controller_get_current_event_state (gesture) & GDK_SHIFT_MASK
                   ? TF_PART_BASE
                   : TF_PART_OTHER;
  self->start = GRAPHENE_POINT_INIT ((float) x, (float) y);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
on_drag_update (TfSubsecondMap *self, double dx, double dy)
{
  graphene_point_t end = GRAPHENE_POINT_INIT (self->start.x + (float) dx,
                                              self->start.y + (float) dy);
  TfActivityPicture picture;

  self->is_dragging |= hypot (dx, dy) >= MIN_DRAG;
  if (!self->is_dragging || tf_get_activity (self->state) == NULL)
    return;

  tf_view_state_begin_drag (self->state);
  picture = tf_activity_picture_new (self->state, self->zoom);
  tf_move_time_range (self->state, self->part,
                      tf_subsecond_find_range (&picture, GTK_WIDGET (self), self->start, end));
}

static void
on_drag_end (TfSubsecondMap *self)
{
  self->is_dragging = false;
  tf_view_state_end_drag (self->state);
}

/* Arrows move the range by a cell or a column, and with Shift, only its end. */
static gboolean
on_key_pressed (TfSubsecondMap *self, guint key, guint code, GdkModifierType modifiers)
{
  const TfActivity *activity = tf_get_activity (self->state);
  TfTimeRange range = tf_get_time_range (self->state, TF_PART_OTHER);
  bool is_vertical = key == GDK_KEY_Up || key == GDK_KEY_Down;
  int64_t cell;
  int64_t step;

  if (activity == NULL || (modifiers & GDK_ALT_MASK) ||
      !(is_vertical || key == GDK_KEY_Left || key == GDK_KEY_Right))
    return GDK_EVENT_PROPAGATE;

  cell = activity->curve->round / TF_SUBSECOND_ROWS;
  step = (is_vertical ? cell : activity->curve->round) *
         (key == GDK_KEY_Up || key == GDK_KEY_Left ? -1 : 1);
  if (tf_time_range_is_empty (range))
    {
      range.from = (int64_t) gtk_adjustment_get_value (self->zoom) / cell * cell;
      range.to = range.from + KEY_CELLS * cell;
    }
  else
    range = (TfTimeRange){ range.from + (modifiers & GDK_SHIFT_MASK ? 0 : step), range.to + step };

  if (range.from >= 0 && range.from < activity->duration && !tf_time_range_is_empty (range))
    tf_move_time_range (self->state, TF_PART_OTHER, range);
  return GDK_EVENT_STOP;
}

static void
draw (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TfSubsecondMap *self = TF_SUBSECOND_MAP (widget);
  TfActivityPicture picture;

  if (tf_get_activity (self->state) == NULL)
    return;
  picture = tf_activity_picture_new (self->state, self->zoom);
  tf_subsecond_draw (&picture, widget, snapshot);
}

static void
update (TfSubsecondMap *self)
{
  const TfActivity *activity = tf_get_activity (self->state);
  TfTimeRange range = tf_get_time_range (self->state, TF_PART_OTHER);
  g_autofree char *text = NULL;

  if (activity == NULL)
    return;
  text = tf_describe_time (tf_time_range_is_empty (range) ? (TfTimeRange){ 0, activity->duration }
                                                          : range);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                  -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
tf_subsecond_map_set_state (TfSubsecondMap *self, TfViewState *state, GtkAdjustment *zoom)
{
  self->state = g_object_ref (state);
  self->zoom = g_object_ref (zoom);
  tf_object_watch (state, G_CALLBACK (update), self, "options", "scene", NULL);
  tf_object_watch (zoom, G_CALLBACK (gtk_widget_queue_draw), self, "value", "page-size", NULL);
  tf_settings_watch_appearance (G_CALLBACK (gtk_widget_queue_draw), self);
}

static void
finalize (GObject *object)
{
  TfSubsecondMap *self = TF_SUBSECOND_MAP (object);

  g_clear_object (&self->state);
  g_clear_object (&self->zoom);

  G_OBJECT_CLASS (tf_subsecond_map_parent_class)->finalize (object);
}

static void
tf_subsecond_map_class_init (TfSubsecondMapClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;
  widget_class->snapshot = draw;
  gtk_widget_class_set_css_name (widget_class, "subsecondmap");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
tf_subsecond_map_init (TfSubsecondMap *self)
{
  void *drag = tf_widget_listen (self, gtk_gesture_drag_new (), "drag-begin",
                                 G_CALLBACK (on_drag_begin));

  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  tf_widget_listen (self, gtk_event_controller_key_new (), "key-pressed",
                    G_CALLBACK (on_key_pressed));
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "crosshair");
}
