#include "gui/panes/percentiles/histogram.h"

#include "analysis/describe.h"
#include "gui/model/comparing.h"
#include "gui/model/properties.h"
#include "gui/model/scene-facts.h"
#include "gui/panes/percentiles/histogram-draw.h"
#include "gui/widgets/helpers.h"

/* How near to an edge, in pixels, the pointer takes hold of it. */
#define REACH 9

typedef enum {
  GRIP_FROM,
  GRIP_TO,
  GRIP_BODY,
  GRIP_NEW, /* outside the bands: the drag spans a new one */
} Grip;

struct _TfHistogram {
  GtkWidget parent_instance;

  TfViewState *state;
  TfPart part; /* the band that was touched last */
  Grip grip;
  TfRankRange range; /* when the drag began */
  TfBand band;
  double start;
};

G_DEFINE_FINAL_TYPE (TfHistogram, tf_histogram, GTK_TYPE_WIDGET)

static bool
get_axis (TfHistogram *self, TfAxis *axis)
{
  const TfScene *scene = self->state != NULL ? tf_view_state_get_scene (self->state) : NULL;

  if (scene != NULL && !tf_scene_is_comparison (scene))
    self->part = TF_PART_OTHER;
  return scene != NULL && tf_axis_init (axis, scene, GTK_WIDGET (self));
}

static void
draw (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TfHistogram *self = TF_HISTOGRAM (widget);
  TfAxis axis;
  cairo_t *cr;

  if (!get_axis (self, &axis))
    return;
  cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, (float) axis.width,
                                                                 (float) axis.height));
  tf_histogram_draw (&axis, widget, cr,
                     gtk_widget_has_visible_focus (widget) ? self->part : TF_N_PARTS);
  cairo_destroy (cr);
}

static Grip
find_grip (const TfAxis *axis, TfPart part, double x)
{
  const TfSide *side = tf_view_get_side (axis->view, part);
  double from = tf_axis_locate (axis, side->ranking, side->band_range.first);
  double to = tf_axis_locate (axis, side->ranking, side->band_range.end);

  if (MIN (fabs (x - from), fabs (x - to)) <= REACH)
    return x < (from + to) / 2 ? GRIP_FROM : GRIP_TO;
  return x > from && x < to && tf_range_count (side->band_range) < side->ranking->n_units
             ? GRIP_BODY
             : GRIP_NEW;
}

/* In a lane, that lane's band; above the lanes, the one with the better grip. */
static TfPart
find_part (const TfAxis *axis, double x, double y)
{
  double base_lane = tf_axis_get_lane (axis, TF_PART_BASE);
  double other_lane = tf_axis_get_lane (axis, TF_PART_OTHER);

  if (!axis->view->is_comparison)
    return TF_PART_OTHER;
  if (y > base_lane - (other_lane - base_lane) / 2)
    return y < (base_lane + other_lane) / 2 ? TF_PART_BASE : TF_PART_OTHER;
  return MAX (find_grip (axis, TF_PART_BASE, x), GRIP_TO) <
                 MAX (find_grip (axis, TF_PART_OTHER, x), GRIP_TO)
             ? TF_PART_BASE
             : TF_PART_OTHER;
}

static void
on_motion (TfHistogram *self, double x, double y)
{
  static const char *const cursors[] = { "ew-resize", "ew-resize", "grab", "crosshair" };
  TfAxis axis;

  if (get_axis (self, &axis))
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self),
                                     cursors[find_grip (&axis, find_part (&axis, x, y), x)]);
}

static void
take_hold (TfHistogram *self, const TfAxis *axis)
{
  const TfSide *side = tf_view_get_side (axis->view, self->part);

  self->range = side->band_range;
  self->band = tf_side_get_shown_band (side);
}

/* An edge that has not moved keeps its percentile. */
static void
move_to (TfHistogram *self, TfRankRange range, size_t n_units, bool is_dragging)
{
  TfBand band = {
    range.first == self->range.first ? self->band.from : tf_band_find_edge (range.first, n_units),
    range.end == self->range.end ? self->band.to : tf_band_find_edge (range.end, n_units),
  };

  if (band.from >= band.to)
    return;
  if (is_dragging)
    tf_view_state_begin_drag (self->state);
  tf_move_band (self->state, self->part, band);
}

/* Moves the edges that @grip holds by @shift ranks, as far as they can go. */
static TfRankRange
shift_range (TfRankRange range, Grip grip, int64_t shift, size_t n_units)
{
  int64_t least = grip == GRIP_TO ? 1 - (int64_t) tf_range_count (range) : -(int64_t) range.first;
  int64_t most = grip == GRIP_FROM ? (int64_t) tf_range_count (range) - 1
                                   : (int64_t) (n_units - range.end);

  shift = CLAMP (shift, least, most);
  range.first += grip != GRIP_TO ? (size_t) shift : 0;
  range.end += grip != GRIP_FROM ? (size_t) shift : 0;
  return range;
}

static void
on_drag_begin (TfHistogram *self, double x, double y)
{
  TfAxis axis;

  if (!get_axis (self, &axis))
    return;
  self->part = find_part (&axis, x, y);
  self->grip = find_grip (&axis, self->part, x);
  self->start = x;
  take_hold (self, &axis);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
on_drag_update (TfHistogram *self, double offset)
{
  const TfRanking *ranking;
  TfAxis axis;
  size_t rank;
  size_t held;

  if (!get_axis (self, &axis) || (self->grip == GRIP_NEW && fabs (offset) < REACH))
    return;

  ranking = tf_view_get_side (axis.view, self->part)->ranking;
  rank = tf_axis_find_rank (&axis, ranking, self->start + offset);
  held = tf_axis_find_rank (&axis, ranking, self->start);
  if (self->grip == GRIP_FROM || self->grip == GRIP_TO)
    held = self->grip == GRIP_FROM ? self->range.first : self->range.end;

  if (self->grip == GRIP_NEW)
    move_to (self, (TfRankRange){ MIN (held, rank), MAX (held, rank) }, ranking->n_units, true);
  else if (self->range.end <= ranking->n_units)
    move_to (self,
             shift_range (self->range, self->grip, (int64_t) rank - (int64_t) held,
                          ranking->n_units),
             ranking->n_units, true);
}

static void
on_drag_end (TfHistogram *self)
{
  tf_view_state_end_drag (self->state);
}

/* Left and Right move the band by a percent, with Shift its upper edge and with Ctrl its lower. */
static gboolean
on_key_pressed (TfHistogram *self, guint key, guint code, GdkModifierType modifiers)
{
  Grip grip = modifiers & GDK_SHIFT_MASK ? GRIP_TO : GRIP_BODY;
  size_t n_units;
  TfAxis axis;

  if (!get_axis (self, &axis) || (modifiers & GDK_ALT_MASK))
    return GDK_EVENT_PROPAGATE;

  if (axis.view->is_comparison && (key == GDK_KEY_Up || key == GDK_KEY_Down))
    {
      self->part = key == GDK_KEY_Up ? TF_PART_BASE : TF_PART_OTHER;
      gtk_widget_queue_draw (GTK_WIDGET (self));
      return GDK_EVENT_STOP;
    }
  if (key != GDK_KEY_Left && key != GDK_KEY_Right)
    return GDK_EVENT_PROPAGATE;

  n_units = tf_view_get_side (axis.view, self->part)->ranking->n_units;
  take_hold (self, &axis);
  move_to (self,
           shift_range (self->range, modifiers & GDK_CONTROL_MASK ? GRIP_FROM : grip,
                        (int64_t) MAX (n_units / 100, 1) * (key == GDK_KEY_Left ? -1 : 1), n_units),
           n_units, false);
  return GDK_EVENT_STOP;
}

static void
on_scene_changed (TfHistogram *self)
{
  const TfScene *scene = tf_view_state_get_scene (self->state);
  g_autofree char *other = NULL;
  g_autofree char *base = NULL;
  g_autofree char *description = NULL;

  if (scene == NULL)
    return;

  other = tf_describe_side (scene->view, &scene->view->other);
  base = tf_scene_is_comparison (scene) ? tf_describe_side (scene->view, &scene->view->base) : NULL;
  description = base != NULL ? g_strdup_printf ("A: %s; B: %s", base, other) : g_strdup (other);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
tf_histogram_set_state (TfHistogram *self, TfViewState *state)
{
  self->state = g_object_ref (state);
  tf_object_watch (state, G_CALLBACK (on_scene_changed), self, "scene", NULL);
}

static void
finalize (GObject *object)
{
  g_clear_object (&TF_HISTOGRAM (object)->state);
  G_OBJECT_CLASS (tf_histogram_parent_class)->finalize (object);
}

static void
tf_histogram_class_init (TfHistogramClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;
  widget_class->snapshot = draw;
  gtk_widget_class_set_css_name (widget_class, "histogram");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
tf_histogram_init (TfHistogram *self)
{
  void *drag = tf_widget_listen (self, gtk_gesture_drag_new (), "drag-begin",
                                 G_CALLBACK (on_drag_begin));

  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  tf_widget_listen (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));
  tf_widget_listen (self, gtk_event_controller_key_new (), "key-pressed",
                    G_CALLBACK (on_key_pressed));

  self->part = TF_PART_OTHER;
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
}
