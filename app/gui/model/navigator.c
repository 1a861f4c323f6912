#include "gui/model/navigator.h"

#include "gui/model/boxed-types.h"
#include "gui/model/graph-geometry.h"
#include "gui/model/properties.h"
#include "gui/model/scene-facts.h"
#include "gui/model/timeline-geometry.h"
#include "query/path.h"

/* A frame under this share of the view is too narrow to find by eye. */
#define MIN_VISIBLE_SHARE 0.004

/* Revealing such a frame gives it at least this share. */
#define REVEALED_SHARE 0.05

/* What the position and the pointer come to in the current scene. */
typedef struct {
  TfZoom zoom;
  TfTimeRange time_zoom;
  uint32_t selected;
  uint32_t hovered;
  double scroll;
} Values;

struct _TfNavigator {
  GObject parent_instance;

  TfScene *scene;
  TfPosition position;
  Values now;
  bool is_zoom_gradual;
};

enum {
  PROP_SCENE = 1,
  PROP_ZOOM,
  PROP_TIME_ZOOM,
  PROP_SELECTED,
  PROP_HOVERED,
  PROP_SCROLL,
  N_PROPERTIES,
};

enum {
  SIGNAL_ZOOMING,
  SIGNAL_PICKED,
  SIGNAL_REVEAL,
  N_SIGNALS,
};

static GParamSpec *properties[N_PROPERTIES];
static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (TfNavigator, tf_navigator, G_TYPE_OBJECT)

static const TfTimeline *
get_timeline (TfNavigator *self)
{
  return self->scene != NULL ? self->scene->timeline : NULL;
}

static void
notify (TfNavigator *self, guint property)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[property]);
}

static void
notify_changes_since (TfNavigator *self, const Values *old)
{
  if (!tf_zooms_equal (old->zoom, self->now.zoom))
    notify (self, PROP_ZOOM);
  if (!tf_time_ranges_equal (old->time_zoom, self->now.time_zoom))
    notify (self, PROP_TIME_ZOOM);
  if (old->selected != self->now.selected)
    notify (self, PROP_SELECTED);
  if (old->hovered != self->now.hovered)
    notify (self, PROP_HOVERED);
  if (old->scroll != self->now.scroll)
    notify (self, PROP_SCROLL);
}

static void
ask_to_reveal (TfNavigator *self)
{
  if (self->now.selected != TF_NONE)
    g_signal_emit (self, signals[SIGNAL_REVEAL], 0);
}

/* A path names no single block, so a timeline's selection stays as it is. */
static void
resolve_position (TfNavigator *self)
{
  self->is_zoom_gradual = false;
  if (get_timeline (self) != NULL)
    self->now.time_zoom = tf_timeline_resolve_zoom (get_timeline (self), &self->position);
  else
    {
      self->now.zoom = tf_graph_resolve_zoom (self->scene, &self->position);
      self->now.selected = tf_graph_resolve_selection (self->scene, &self->position);
    }
}

static void
set_graph_zoom (TfNavigator *self, TfZoom zoom, TfGesture gesture)
{
  if (tf_zooms_equal (zoom, self->now.zoom))
    return;
  g_signal_emit (self, signals[SIGNAL_ZOOMING], 0, gesture);

  g_clear_pointer (&self->position.zoom_path, g_bytes_unref);
  self->position.zoom_path = tf_path_new (tf_scene_get_shape (self->scene), zoom.node);
  self->position.zoom_from = zoom.from;
  self->position.zoom_to = zoom.to;
  self->now.zoom = zoom;
  notify (self, PROP_ZOOM);
}

static void
set_time_zoom (TfNavigator *self, TfTimeRange zoom, TfGesture gesture)
{
  TfTimeRange home = get_timeline (self)->home;

  if (tf_time_ranges_equal (zoom, self->now.time_zoom))
    return;
  g_signal_emit (self, signals[SIGNAL_ZOOMING], 0, gesture);

  self->position.time_zoom = tf_time_ranges_equal (zoom, home) ? (TfTimeRange){ 0 } : zoom;
  self->position.time_home = home;
  self->now.time_zoom = zoom;
  notify (self, PROP_TIME_ZOOM);
}

static void
pan_or_magnify (TfNavigator *self, TfPart part, double factor, double pivot, double shift)
{
  const TfTimeline *timeline = get_timeline (self);

  if (timeline != NULL)
    set_time_zoom (self,
                   tf_timeline_transform_zoom (timeline, self->now.time_zoom, factor, pivot, shift),
                   TF_GESTURE_PAN_OR_MAGNIFY);
  else
    set_graph_zoom (self,
                    tf_graph_transform_zoom (self->scene, part, self->now.zoom, factor, pivot,
                                             shift),
                    TF_GESTURE_PAN_OR_MAGNIFY);
}

/* Finds the part of the view, between 0 and 1, that @id covers. */
static void
locate (TfNavigator *self, TfPart part, uint32_t id, double *left, double *right)
{
  if (get_timeline (self) != NULL)
    tf_timeline_locate_block (get_timeline (self), self->now.time_zoom, id, left, right);
  else
    tf_graph_locate_node (self->scene, part, self->now.zoom, id, left, right);
  *left = CLAMP (*left, 0, 1);
  *right = CLAMP (*right, 0, 1);
}

static void
zoom_around (TfNavigator *self, TfPart part, uint32_t id)
{
  const TfTimeline *timeline = get_timeline (self);

  self->is_zoom_gradual = false;
  if (timeline != NULL)
    set_time_zoom (self,
                   tf_timeline_zoom_around (timeline, self->now.time_zoom, id, REVEALED_SHARE),
                   TF_GESTURE_REVEAL);
  else
    set_graph_zoom (self, tf_graph_zoom_around (self->scene, part, id, REVEALED_SHARE),
                    TF_GESTURE_REVEAL);
}

TfNavigator *
tf_navigator_new (void)
{
  return g_object_new (TF_TYPE_NAVIGATOR, NULL);
}

TfScene *
tf_navigator_get_scene (TfNavigator *self)
{
  g_return_val_if_fail (TF_IS_NAVIGATOR (self), NULL);

  return self->scene;
}

/* The block of @timeline that is selected now, or TF_NONE. */
static uint32_t
find_selected_block (TfNavigator *self, const TfTimeline *timeline)
{
  const TfTimeline *old = get_timeline (self);

  if (old == timeline)
    return self->now.selected;
  if (old == NULL || self->now.selected == TF_NONE)
    return TF_NONE;
  return tf_timeline_find_same_block (timeline, old, self->now.selected);
}

void
tf_navigator_set_scene (TfNavigator *self, TfScene *scene)
{
  TfScene *old_scene;
  Values old;

  g_return_if_fail (TF_IS_NAVIGATOR (self));
  g_return_if_fail (scene != NULL);

  if (scene == self->scene)
    return;

  old = self->now;
  self->now.hovered = TF_NONE;
  if (scene->timeline != NULL)
    self->now.selected = find_selected_block (self, scene->timeline);
  if ((get_timeline (self) != NULL) != (scene->timeline != NULL))
    self->now.scroll = 0;

  old_scene = self->scene;
  self->scene = tf_scene_ref (scene);
  resolve_position (self);

  notify (self, PROP_SCENE);
  notify_changes_since (self, &old);

  /* Until they are notified, widgets may still draw it. */
  g_clear_pointer (&old_scene, tf_scene_unref);
}

const TfPosition *
tf_navigator_get_position (TfNavigator *self)
{
  g_return_val_if_fail (TF_IS_NAVIGATOR (self), NULL);

  return &self->position;
}

void
tf_navigator_go_to (TfNavigator *self, const TfPosition *position)
{
  Values old;

  g_return_if_fail (TF_IS_NAVIGATOR (self));
  g_return_if_fail (position != NULL);

  tf_position_assign (&self->position, position);
  if (self->scene == NULL)
    return;

  old = self->now;
  resolve_position (self);
  notify_changes_since (self, &old);
  ask_to_reveal (self);
}

void
tf_navigator_go_to_in_next_scene (TfNavigator *self, const TfPosition *position)
{
  g_return_if_fail (TF_IS_NAVIGATOR (self));
  g_return_if_fail (position != NULL);

  tf_position_assign (&self->position, position);
}

TfZoom
tf_navigator_get_zoom (TfNavigator *self)
{
  g_return_val_if_fail (TF_IS_NAVIGATOR (self), TF_ZOOM_TO (TF_ROOT));

  return self->now.zoom;
}

TfTimeRange
tf_navigator_get_time_zoom (TfNavigator *self)
{
  g_return_val_if_fail (TF_IS_NAVIGATOR (self), (TfTimeRange){ 0 });

  return self->now.time_zoom;
}

bool
tf_navigator_is_zoom_gradual (TfNavigator *self)
{
  g_return_val_if_fail (TF_IS_NAVIGATOR (self), false);

  return self->is_zoom_gradual;
}

void
tf_navigator_zoom_to (TfNavigator *self, uint32_t id)
{
  g_return_if_fail (TF_IS_NAVIGATOR (self));
  g_return_if_fail (self->scene != NULL && id != TF_NONE);

  self->is_zoom_gradual = false;
  if (get_timeline (self) != NULL)
    set_time_zoom (self, tf_timeline_zoom_to (get_timeline (self), id), TF_GESTURE_NONE);
  else
    set_graph_zoom (self, TF_ZOOM_TO (id), TF_GESTURE_NONE);
  tf_navigator_select (self, id);
  ask_to_reveal (self);
}

bool
tf_navigator_reset_zoom (TfNavigator *self)
{
  bool was_zoomed;

  g_return_val_if_fail (TF_IS_NAVIGATOR (self), false);
  g_return_val_if_fail (self->scene != NULL, false);

  self->is_zoom_gradual = false;
  if (get_timeline (self) != NULL)
    {
      was_zoomed = !tf_time_ranges_equal (self->now.time_zoom, get_timeline (self)->home);
      set_time_zoom (self, get_timeline (self)->home, TF_GESTURE_NONE);
    }
  else
    {
      was_zoomed = !tf_zooms_equal (self->now.zoom, TF_ZOOM_TO (TF_ROOT));
      set_graph_zoom (self, TF_ZOOM_TO (TF_ROOT), TF_GESTURE_NONE);
      tf_navigator_set_scroll (self, 0);
    }
  return was_zoomed;
}

void
tf_navigator_transform (TfNavigator *self, TfPart part, double factor, double pivot, double shift)
{
  g_return_if_fail (TF_IS_NAVIGATOR (self));
  g_return_if_fail (self->scene != NULL && factor > 0);

  self->is_zoom_gradual = true;
  pan_or_magnify (self, part, factor, pivot, shift);
}

void
tf_navigator_magnify (TfNavigator *self, double factor)
{
  double left = 0;
  double right = 1;

  g_return_if_fail (TF_IS_NAVIGATOR (self));
  g_return_if_fail (self->scene != NULL && factor > 0);

  if (self->now.selected != TF_NONE)
    locate (self, TF_PART_WHOLE, self->now.selected, &left, &right);
  self->is_zoom_gradual = false;
  pan_or_magnify (self, TF_PART_WHOLE, factor, (left + right) / 2, 0);
}

uint32_t
tf_navigator_get_selected (TfNavigator *self)
{
  g_return_val_if_fail (TF_IS_NAVIGATOR (self), TF_NONE);

  return self->now.selected;
}

/* The position gets the path of a block too, so that it stays selected in the graph. */
void
tf_navigator_select (TfNavigator *self, uint32_t id)
{
  bool is_change;
  uint32_t node;

  g_return_if_fail (TF_IS_NAVIGATOR (self));
  g_return_if_fail (self->scene != NULL || id == TF_NONE);

  is_change = id != self->now.selected;
  self->now.selected = id;
  node = tf_navigator_get_selected_node (self);
  self->position.has_selection = node != TF_NONE;
  g_clear_pointer (&self->position.selected_path, g_bytes_unref);
  if (node != TF_NONE)
    self->position.selected_path = tf_path_new (tf_scene_get_shape (self->scene), node);

  if (id != TF_NONE)
    g_signal_emit (self, signals[SIGNAL_PICKED], 0);
  if (is_change)
    notify (self, PROP_SELECTED);
}

uint32_t
tf_navigator_get_selected_node (TfNavigator *self)
{
  g_return_val_if_fail (TF_IS_NAVIGATOR (self), TF_NONE);

  if (get_timeline (self) != NULL && self->now.selected != TF_NONE)
    return get_timeline (self)->blocks[self->now.selected].node;
  return self->now.selected;
}

const TfFunction *
tf_navigator_get_selected_function (TfNavigator *self)
{
  const TfShape *shape;
  uint32_t selected;

  g_return_val_if_fail (TF_IS_NAVIGATOR (self), NULL);

  if (self->scene == NULL)
    return NULL;

  shape = tf_scene_get_shape (self->scene);
  selected = self->now.selected;
  if (selected != TF_NONE && get_timeline (self) != NULL)
    return tf_functions_get (shape->functions, get_timeline (self)->blocks[selected].function);
  if (selected != TF_NONE && selected != TF_ROOT)
    return tf_shape_get_function (shape, selected);
  return shape->subject;
}

uint32_t
tf_navigator_get_selected_match (TfNavigator *self)
{
  g_return_val_if_fail (TF_IS_NAVIGATOR (self), TF_NONE);

  if (self->scene == NULL || get_timeline (self) != NULL)
    return TF_NONE;
  return tf_graph_find_match_index (self->scene, self->now.selected);
}

void
tf_navigator_reveal (TfNavigator *self, TfPart part, uint32_t id)
{
  double left;
  double right;

  g_return_if_fail (TF_IS_NAVIGATOR (self));
  g_return_if_fail (self->scene != NULL && id != TF_NONE);

  locate (self, part, id, &left, &right);
  if (right - left < MIN_VISIBLE_SHARE)
    zoom_around (self, part, id);
  tf_navigator_select (self, id);
  ask_to_reveal (self);
}

void
tf_navigator_reveal_function (TfNavigator *self, const TfFunction *function)
{
  uint32_t function_id;
  uint32_t id;

  g_return_if_fail (TF_IS_NAVIGATOR (self));
  g_return_if_fail (self->scene != NULL && function != NULL);

  function_id = tf_scene_find_function (self->scene, function);
  if (get_timeline (self) != NULL)
    id = tf_timeline_find_longest (get_timeline (self), function_id);
  else
    id = tf_graph_find_widest (self->scene, function_id);

  if (id == TF_NONE)
    return;
  tf_navigator_reveal (self, TF_PART_WHOLE, id);
  tf_navigator_set_hovered (self, id);
}

void
tf_navigator_reveal_match (TfNavigator *self, int step)
{
  uint32_t id;

  g_return_if_fail (TF_IS_NAVIGATOR (self));
  g_return_if_fail (self->scene != NULL && self->scene->search != NULL);

  if (get_timeline (self) != NULL)
    id = tf_timeline_find_match (get_timeline (self), self->scene->search->is_match,
                                 self->now.selected, self->now.time_zoom.from, step);
  else
    id = tf_graph_find_next_match (self->scene, self->now.selected, step);

  if (id != TF_NONE)
    tf_navigator_reveal (self, TF_PART_WHOLE, id);
}

TfCaption
tf_navigator_describe (TfNavigator *self, uint32_t id, const char *separator)
{
  g_return_val_if_fail (TF_IS_NAVIGATOR (self), (TfCaption){ 0 });
  g_return_val_if_fail (self->scene != NULL, (TfCaption){ 0 });

  if (get_timeline (self) == NULL)
    return tf_describe_frame (self->scene->view, id != TF_NONE ? id : TF_ROOT, separator);
  if (id != TF_NONE)
    return tf_describe_block (get_timeline (self), id, separator);
  return (TfCaption){
    .name = _ ("In view"),
    .origin = "",
    .amounts = tf_describe_time (self->now.time_zoom),
  };
}

uint32_t
tf_navigator_get_hovered (TfNavigator *self)
{
  g_return_val_if_fail (TF_IS_NAVIGATOR (self), TF_NONE);

  return self->now.hovered;
}

void
tf_navigator_set_hovered (TfNavigator *self, uint32_t id)
{
  g_return_if_fail (TF_IS_NAVIGATOR (self));

  if (self->now.hovered == id)
    return;
  self->now.hovered = id;
  notify (self, PROP_HOVERED);
}

double
tf_navigator_get_scroll (TfNavigator *self)
{
  g_return_val_if_fail (TF_IS_NAVIGATOR (self), 0);

  return self->now.scroll;
}

void
tf_navigator_set_scroll (TfNavigator *self, double rows)
{
  g_return_if_fail (TF_IS_NAVIGATOR (self));

  if (self->now.scroll == rows)
    return;
  self->now.scroll = rows;
  notify (self, PROP_SCROLL);
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  TfNavigator *self = TF_NAVIGATOR (object);

  switch (id)
    {
    case PROP_SCENE:
      g_value_set_boxed (value, self->scene);
      break;
    case PROP_ZOOM:
      g_value_set_boxed (value, &self->now.zoom);
      break;
    case PROP_TIME_ZOOM:
      g_value_set_boxed (value, &self->now.time_zoom);
      break;
    case PROP_SELECTED:
      g_value_set_uint (value, self->now.selected);
      break;
    case PROP_HOVERED:
      g_value_set_uint (value, self->now.hovered);
      break;
    case PROP_SCROLL:
      g_value_set_double (value, self->now.scroll);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
    }
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  TfNavigator *self = TF_NAVIGATOR (object);

  switch (id)
    {
    case PROP_SELECTED:
      tf_navigator_select (self, g_value_get_uint (value));
      break;
    case PROP_HOVERED:
      tf_navigator_set_hovered (self, g_value_get_uint (value));
      break;
    case PROP_SCROLL:
      tf_navigator_set_scroll (self, g_value_get_double (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
    }
}

static void
finalize (GObject *object)
{
  TfNavigator *self = TF_NAVIGATOR (object);

  g_clear_pointer (&self->scene, tf_scene_unref);
  tf_position_clear (&self->position);

  G_OBJECT_CLASS (tf_navigator_parent_class)->finalize (object);
}

static void
tf_navigator_class_init (TfNavigatorClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = get_property;
  object_class->set_property = set_property;
  object_class->finalize = finalize;

  properties[PROP_SCENE] = g_param_spec_boxed ("scene", NULL, NULL, TF_TYPE_SCENE,
                                               TF_PARAM_READABLE);
  properties[PROP_ZOOM] = g_param_spec_boxed ("zoom", NULL, NULL, TF_TYPE_ZOOM, TF_PARAM_READABLE);
  properties[PROP_TIME_ZOOM] = g_param_spec_boxed ("time-zoom", NULL, NULL, TF_TYPE_TIME_RANGE,
                                                   TF_PARAM_READABLE);
  properties[PROP_SELECTED] = g_param_spec_uint ("selected", NULL, NULL, 0, TF_NONE, TF_NONE,
                                                 TF_PARAM_READWRITE);
  properties[PROP_HOVERED] = g_param_spec_uint ("hovered", NULL, NULL, 0, TF_NONE, TF_NONE,
                                                TF_PARAM_READWRITE);
  properties[PROP_SCROLL] = g_param_spec_double ("scroll", NULL, NULL, 0, G_MAXDOUBLE, 0,
                                                 TF_PARAM_READWRITE);
  g_object_class_install_properties (object_class, N_PROPERTIES, properties);

  signals[SIGNAL_ZOOMING] = g_signal_new ("zooming", TF_TYPE_NAVIGATOR, G_SIGNAL_RUN_LAST, 0, NULL,
                                          NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[SIGNAL_PICKED] = g_signal_new ("picked", TF_TYPE_NAVIGATOR, G_SIGNAL_RUN_LAST, 0, NULL,
                                         NULL, NULL, G_TYPE_NONE, 0);
  signals[SIGNAL_REVEAL] = g_signal_new ("reveal", TF_TYPE_NAVIGATOR, G_SIGNAL_RUN_LAST, 0, NULL,
                                         NULL, NULL, G_TYPE_NONE, 0);
}

static void
tf_navigator_init (TfNavigator *self)
{
  self->position = TF_POSITION_HOME;
  self->now = (Values){ .zoom = TF_ZOOM_TO (TF_ROOT), .selected = TF_NONE, .hovered = TF_NONE };
}
