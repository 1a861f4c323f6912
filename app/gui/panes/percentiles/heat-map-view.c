#include "gui/panes/percentiles/heat-map-view.h"

#include "gui/model/comparing.h"
#include "gui/model/job.h"
#include "gui/model/properties.h"
#include "gui/model/scene-facts.h"
#include "gui/panes/percentiles/heat-map-draw.h"
#include "gui/widgets/helpers.h"

#define COLUMNS_PER_KEY 3

/* The box that the keys start with: the slower half of the first sixth. */
#define FIRST_BOX ((TfHeatBox){ { 0, TF_HEAT_COLUMNS / 6 }, { TF_HEAT_ROWS / 2, TF_HEAT_ROWS } })

typedef struct {
  TfView *view;
  TfHeatMap *previous;
  TfHeatMap *map;
} Work;

struct _TfHeatMapView {
  GtkWidget parent_instance;

  TfViewState *state;
  TfJob *job;
  TfHeatMap *map;

  bool has_box;
  TfHeatBox box;
  bool is_choosing; /* the options are changing because of the box */
  graphene_point_t drag_start;
};

G_DEFINE_FINAL_TYPE (TfHeatMapView, tf_heat_map_view, GTK_TYPE_WIDGET)

static void
show (TfHeatMapView *self)
{
  TfHeatBox all = { { 0, TF_HEAT_COLUMNS }, { 0, TF_HEAT_ROWS } };
  g_autofree char *description = self->map != NULL
                                     ? tf_heat_map_describe (self->map,
                                                             self->has_box ? self->box : all)
                                     : g_strdup ("");

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
run_work (void *data, GCancellable *cancellable)
{
  Work *work = data;

  work->map = tf_heat_map_new (work->view, work->previous, cancellable);
}

/* Other requests have other axes, on which the box would mean something else. */
static void
finish_work (void *owner, void *data)
{
  TfHeatMapView *self = owner;
  Work *work = data;

  if (self->map == NULL || work->map == NULL ||
      work->map->column_length != self->map->column_length ||
      work->map->slowest != self->map->slowest)
    self->has_box = false;
  g_clear_pointer (&self->map, tf_heat_map_unref);
  self->map = g_steal_pointer (&work->map);
  show (self);
}

static void
free_work (void *data)
{
  Work *work = data;

  tf_view_unref (work->view);
  g_clear_pointer (&work->previous, tf_heat_map_unref);
  g_clear_pointer (&work->map, tf_heat_map_unref);
  g_free (work);
}

static const TfJobFuncs job_funcs = { .run = run_work,
                                      .finish = finish_work,
                                      .free_work = free_work };

static void
refresh (TfHeatMapView *self)
{
  const TfScene *scene = self->state != NULL ? tf_view_state_get_scene (self->state) : NULL;
  Work *work;

  if (scene == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  work = g_new0 (Work, 1);
  work->view = tf_view_ref (scene->view);
  work->previous = self->map != NULL ? tf_heat_map_ref (self->map) : NULL;
  tf_job_request (self->job, work);
}

static void
on_options_changed (TfHeatMapView *self)
{
  self->has_box &= self->is_choosing;
  show (self);
}

static void
set_box (TfHeatMapView *self, TfHeatBox box)
{
  self->box = box;
  self->has_box = true;
  self->is_choosing = true;
  tf_choose_heat_box (self->state, self->map, box);
  self->is_choosing = false;
  show (self);
}

static TfRankRange
span_cells (size_t a, size_t b)
{
  return (TfRankRange){ MIN (a, b), MAX (a, b) + 1 };
}

static void
on_drag_begin (TfHeatMapView *self, double x, double y)
{
  self->drag_start = GRAPHENE_POINT_INIT ((float) x, (float) y);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
on_drag_update (TfHeatMapView *self, double x, double y)
{
  GtkWidget *widget = GTK_WIDGET (self);
  TfHeatPlace from = tf_heat_map_find_place (widget, (double) self->drag_start.x,
                                             (double) self->drag_start.y);
  TfHeatPlace to = tf_heat_map_find_place (widget, (double) self->drag_start.x + x,
                                           (double) self->drag_start.y + y);

  if (self->map == NULL || (x == 0 && y == 0))
    return;
  tf_view_state_begin_drag (self->state);
  set_box (self, (TfHeatBox){ span_cells (from.column, to.column), span_cells (from.row, to.row) });
}

static void
on_drag_end (TfHeatMapView *self)
{
  tf_view_state_end_drag (self->state);
}

/* As in the histogram, Shift moves only the end and Ctrl only the start. */
static TfRankRange
move_cells (TfRankRange range, int64_t step, GdkModifierType modifiers, size_t count)
{
  bool moves_first = (modifiers & GDK_SHIFT_MASK) == 0;
  bool moves_end = !moves_first || (modifiers & GDK_CONTROL_MASK) == 0;
  int64_t slack = (int64_t) tf_range_count (range) - 1;

  step = CLAMP (step, moves_first ? -(int64_t) range.first : -slack,
                moves_end ? (int64_t) (count - range.end) : slack);
  if (moves_first)
    range.first += (size_t) step;
  if (moves_end)
    range.end += (size_t) step;
  return range;
}

static gboolean
on_key_pressed (TfHeatMapView *self, guint key, guint code, GdkModifierType modifiers)
{
  bool is_horizontal = key == GDK_KEY_Left || key == GDK_KEY_Right;
  bool is_vertical = key == GDK_KEY_Up || key == GDK_KEY_Down;
  int64_t step = key == GDK_KEY_Right || key == GDK_KEY_Up ? 1 : -1;
  TfHeatBox box = self->box;

  if (self->map == NULL || (modifiers & GDK_ALT_MASK) || (!is_horizontal && !is_vertical))
    return GDK_EVENT_PROPAGATE;

  if (!self->has_box)
    box = FIRST_BOX;
  else if (is_horizontal)
    box.columns = move_cells (box.columns, step * COLUMNS_PER_KEY, modifiers, TF_HEAT_COLUMNS);
  else
    box.rows = move_cells (box.rows, step, modifiers, TF_HEAT_ROWS);
  set_box (self, box);
  return GDK_EVENT_STOP;
}

static gboolean
query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  TfHeatMapView *self = TF_HEAT_MAP_VIEW (widget);
  TfHeatPlace place = tf_heat_map_find_place (widget, x, y);
  g_autofree char *cell = NULL;
  g_autofree char *text = NULL;

  if (self->map == NULL || by_keyboard)
    return FALSE;
  cell = tf_heat_map_describe (self->map, (TfHeatBox){ span_cells (place.column, place.column),
                                                       span_cells (place.row, place.row) });
  text = g_strjoin ("\n", cell, _ ("Drag a box to compare its requests with typical ones"), NULL);
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
draw (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TfHeatMapView *self = TF_HEAT_MAP_VIEW (widget);
  TfHeatPicture picture = { .map = self->map, .box = self->has_box ? &self->box : NULL };
  cairo_t *cr;

  if (self->map == NULL)
    return;
  picture.chosen_color = tf_scene_get_other_color (tf_view_state_get_scene (self->state));
  cr = gtk_snapshot_append_cairo (snapshot,
                                  &GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget),
                                                       (float) gtk_widget_get_height (widget)));
  tf_heat_map_draw (&picture, widget, cr);
  cairo_destroy (cr);
}

void
tf_heat_map_view_set_state (TfHeatMapView *self, TfViewState *state)
{
  self->state = g_object_ref (state);
  tf_object_watch (state, G_CALLBACK (refresh), self, "scene", NULL);
  tf_object_watch (state, G_CALLBACK (on_options_changed), self, "options", NULL);
}

static void
dispose (GObject *object)
{
  TfHeatMapView *self = TF_HEAT_MAP_VIEW (object);

  g_clear_pointer (&self->job, tf_job_free);

  G_OBJECT_CLASS (tf_heat_map_view_parent_class)->dispose (object);
}

static void
finalize (GObject *object)
{
  TfHeatMapView *self = TF_HEAT_MAP_VIEW (object);

  g_clear_object (&self->state);
  g_clear_pointer (&self->map, tf_heat_map_unref);

  G_OBJECT_CLASS (tf_heat_map_view_parent_class)->finalize (object);
}

static void
tf_heat_map_view_class_init (TfHeatMapViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = dispose;
  G_OBJECT_CLASS (klass)->finalize = finalize;

  widget_class->snapshot = draw;
  widget_class->query_tooltip = query_tooltip;
  gtk_widget_class_set_css_name (widget_class, "heatmap");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
tf_heat_map_view_init (TfHeatMapView *self)
{
  void *drag = tf_widget_listen (self, gtk_gesture_drag_new (), "drag-begin",
                                 G_CALLBACK (on_drag_begin));

  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  tf_widget_listen (self, gtk_event_controller_key_new (), "key-pressed",
                    G_CALLBACK (on_key_pressed));
  g_signal_connect (self, "map", G_CALLBACK (refresh), NULL);

  self->job = tf_job_new (&job_funcs, self);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "crosshair");
}
