#include "gui/panes/activity/activity-pane.h"

#include "gui/model/comparing.h"
#include "gui/model/properties.h"
#include "gui/model/scene-facts.h"
#include "gui/panes/activity/activity-draw.h"
#include "gui/panes/activity/activity-strip.h"
#include "gui/panes/activity/subsecond-map.h"
#include "gui/widgets/helpers.h"

#define BUTTON_FACTOR 3
#define WHEEL_FACTOR 1.3
#define WHEEL_SHIFT 0.1

/* In a longer recording, the strip would hide a hiccup. */
#define MIN_DURATION_FOR_MAP (120 * (int64_t) TF_NANOSECONDS_PER_SECOND)

struct _TfActivityPane {
  GtkBox parent_instance;

  GtkStack *pictures;
  TfActivityStrip *strip;
  TfSubsecondMap *map;
  GtkAdjustment *zoom; /* in nanoseconds */
  GtkWidget *scrollbar;
  GtkWidget *zoom_out_button;
  GtkToggleButton *map_button;
  GtkWidget *rest_button;

  TfViewState *state;
  bool has_had_activity;
  double pointer_x;
};

G_DEFINE_FINAL_TYPE (TfActivityPane, tf_activity_pane, GTK_TYPE_BOX)

static bool
is_zoomed (TfActivityPane *self)
{
  return gtk_adjustment_get_page_size (self->zoom) < gtk_adjustment_get_upper (self->zoom);
}

static void
show_stretch (TfActivityPane *self, double from, double length)
{
  const TfActivity *activity = tf_get_activity (self->state);
  double duration = (double) activity->duration;

  length = MIN (MAX (length, (double) activity->curve->round), duration);
  gtk_adjustment_configure (self->zoom, CLAMP (from, 0, duration - length), 0, duration,
                            length * WHEEL_SHIFT, length, length);
  gtk_widget_set_visible (self->scrollbar, is_zoomed (self));
  gtk_widget_set_sensitive (self->zoom_out_button, is_zoomed (self));
}

/* The moment at @pivot, which goes from 0 to 1, stays where it is. */
static void
magnify (TfActivityPane *self, double factor, double pivot)
{
  const TfActivity *activity = tf_get_activity (self->state);
  double old = gtk_adjustment_get_page_size (self->zoom);
  double length;

  if (activity == NULL)
    return;
  length = MAX (old / factor, (double) activity->curve->round);
  show_stretch (self, gtk_adjustment_get_value (self->zoom) + pivot * (old - length), length);
}

/* Towards the chosen range, if that is in view. */
static void
zoom_in (TfActivityPane *self)
{
  TfTimeRange range = tf_get_time_range (self->state, TF_PART_OTHER);
  double pivot = ((double) range.from / 2 + (double) range.to / 2 -
                  gtk_adjustment_get_value (self->zoom)) /
                 gtk_adjustment_get_page_size (self->zoom);

  magnify (self, BUTTON_FACTOR,
           !tf_time_range_is_empty (range) && pivot >= 0 && pivot <= 1 ? pivot : 0.5);
}

static void
zoom_out (TfActivityPane *self)
{
  magnify (self, 1.0 / BUTTON_FACTOR, 0.5);
}

static void
on_motion (TfActivityPane *self, double x)
{
  self->pointer_x = x;
}

static gboolean
on_scroll (TfActivityPane *self, double dx, double dy, GtkEventController *controller)
{
  bool pans = fabs (dx) > fabs (dy) ||
              (gtk_event_controller_get_current_event_state (controller) & GDK_SHIFT_MASK);
  double steps = fabs (dx) > fabs (dy) ? dx : dy;

  /* A touchpad counts in pixels. */
  if (gtk_event_controller_scroll_get_unit (GTK_EVENT_CONTROLLER_SCROLL (controller)) ==
      GDK_SCROLL_UNIT_SURFACE)
    steps /= 20;
  if (pans)
    gtk_adjustment_set_value (self->zoom,
                              gtk_adjustment_get_value (self->zoom) +
                                  steps * gtk_adjustment_get_step_increment (self->zoom));
  else
    magnify (self, pow (WHEEL_FACTOR, -steps),
             self->pointer_x / MAX (gtk_widget_get_width (GTK_WIDGET (self->pictures)), 1));
  return GDK_EVENT_STOP;
}

static void
on_map_toggled (TfActivityPane *self)
{
  bool shows_map = gtk_toggle_button_get_active (self->map_button);

  tf_stack_show (self->pictures, shows_map ? "map" : "strip");
}

static void
compare_with_rest (TfActivityPane *self)
{
  tf_compare_with_rest (self->state);
}

/* A recording that grows stays wholly in view, unless it is zoomed into. */
static void
update (TfActivityPane *self)
{
  const TfActivity *activity = tf_get_activity (self->state);

  if (activity == NULL)
    return;
  if (!self->has_had_activity)
    gtk_toggle_button_set_active (self->map_button,
                                  activity->duration >= MIN_DURATION_FOR_MAP &&
                                      tf_scene_get_recording (tf_view_state_get_scene (self->state))
                                              ->requests.length == 0);
  self->has_had_activity = true;

  show_stretch (self, gtk_adjustment_get_value (self->zoom),
                is_zoomed (self) ? gtk_adjustment_get_page_size (self->zoom) : G_MAXDOUBLE);
  gtk_widget_set_sensitive (self->rest_button, tf_can_compare_with_rest (self->state));
}

void
tf_activity_pane_set_state (TfActivityPane *self, TfViewState *state)
{
  self->state = g_object_ref (state);
  tf_object_watch (state, G_CALLBACK (update), self, "options", "scene", NULL);
  tf_activity_strip_set_state (self->strip, state, self->zoom);
  tf_subsecond_map_set_state (self->map, state, self->zoom);
  on_map_toggled (self);
}

static void
finalize (GObject *object)
{
  g_clear_object (&TF_ACTIVITY_PANE (object)->state);
  G_OBJECT_CLASS (tf_activity_pane_parent_class)->finalize (object);
}

static void
tf_activity_pane_class_init (TfActivityPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;

  g_type_ensure (TF_TYPE_ACTIVITY_STRIP);
  g_type_ensure (TF_TYPE_SUBSECOND_MAP);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/panes/activity/activity-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, TfActivityPane, pictures);
  gtk_widget_class_bind_template_child (widget_class, TfActivityPane, strip);
  gtk_widget_class_bind_template_child (widget_class, TfActivityPane, map);
  gtk_widget_class_bind_template_child (widget_class, TfActivityPane, zoom);
  gtk_widget_class_bind_template_child (widget_class, TfActivityPane, scrollbar);
  gtk_widget_class_bind_template_child (widget_class, TfActivityPane, zoom_out_button);
  gtk_widget_class_bind_template_child (widget_class, TfActivityPane, map_button);
  gtk_widget_class_bind_template_child (widget_class, TfActivityPane, rest_button);
  gtk_widget_class_bind_template_callback (widget_class, zoom_in);
  gtk_widget_class_bind_template_callback (widget_class, zoom_out);
  gtk_widget_class_bind_template_callback (widget_class, on_motion);
  gtk_widget_class_bind_template_callback (widget_class, on_scroll);
  gtk_widget_class_bind_template_callback (widget_class, on_map_toggled);
  gtk_widget_class_bind_template_callback (widget_class, compare_with_rest);
}

static void
tf_activity_pane_init (TfActivityPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
