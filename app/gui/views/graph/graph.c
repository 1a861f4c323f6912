#include "gui/views/graph/graph-private.h"

#include "gui/model/properties.h"
#include "gui/model/scene-facts.h"
#include "gui/settings.h"

G_DEFINE_FINAL_TYPE (TfGraph, tf_graph, TF_TYPE_CANVAS)

static void
arrange (TfCanvas *canvas)
{
  TfGraph *self = TF_GRAPH (canvas);
  g_autofree char *orientation = g_settings_get_string (tf_settings_get (), "orientation");

  if (!self->has_fixed_orientation)
    canvas->rows.is_icicle = g_str_equal (orientation, "icicle");
  self->shares_scale = g_settings_get_boolean (tf_settings_get (), "shared-scale");
  tf_graph_update_rows (self);
  tf_graph_update_scroll (self);
}

static void
show_zoom (TfGraph *self, bool is_animated)
{
  TfNavigator *navigator = self->canvas.navigator;

  self->zoom = tf_navigator_get_zoom (navigator);
  self->zoomed_row = tf_tree_get_depth (self->arrangement->shape->tree, self->zoom.node);
  tf_graph_recount_rows (self, tf_navigator_is_zoom_gradual (navigator));
  tf_canvas_go_to (&self->canvas, tf_arrangement_get_viewport (self->arrangement, self->zoom),
                   is_animated);
}

/* A zoom that came with a new scene has been shown already. */
static void
on_zoom_changed (TfGraph *self)
{
  TfNavigator *navigator = self->canvas.navigator;

  if (self->canvas.scene != NULL && !tf_zooms_equal (self->zoom, tf_navigator_get_zoom (navigator)))
    show_zoom (self, !tf_navigator_is_zoom_gradual (navigator));
}

/* Unless the user is already somewhere, the first cause is brought out from behind its callers. */
static gboolean
scroll_to_cause (GtkWidget *widget, GdkFrameClock *clock, void *data)
{
  TfGraph *self = TF_GRAPH (widget);
  const TfScene *scene = self->canvas.scene;
  const TfCause *cause;

  if (scene == NULL || scene->explanation == NULL || scene->explanation->causes.length == 0 ||
      tf_navigator_get_selected (self->canvas.navigator) != TF_NONE)
    return G_SOURCE_REMOVE;
  if (gtk_widget_get_mapped (widget) && self->canvas.rows.height == 0)
    return G_SOURCE_CONTINUE;

  cause = &scene->explanation->causes.items[0];
  if (!cause->is_remainder && !tf_cause_may_be_chance (cause))
    tf_graph_scroll_to_node (self, cause->node);
  return G_SOURCE_REMOVE;
}

static void
on_scene_changed (TfGraph *self)
{
  TfScene *scene = tf_navigator_get_scene (self->canvas.navigator);
  bool is_graph = scene != NULL && scene->timeline == NULL;

  tf_canvas_set_scene (&self->canvas, is_graph ? scene : NULL);
  if (!is_graph)
    return;

  self->arrangement = scene->arrangements[self->part];
  self->counted_width = 0;
  arrange (&self->canvas);
  show_zoom (self, false);

  if (tf_scene_is_comparison (scene) && !self->has_shown_comparison && !self->has_fixed_orientation)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_cause, NULL, NULL);
  self->has_shown_comparison = tf_scene_is_comparison (scene);
}

void
tf_graph_set_navigator (TfGraph *self, TfNavigator *navigator, TfPart part)
{
  self->part = part;
  tf_canvas_set_navigator (&self->canvas, navigator);
  tf_object_watch (navigator, G_CALLBACK (on_scene_changed), self, "scene", NULL);
  tf_object_watch (navigator, G_CALLBACK (on_zoom_changed), self, "zoom", NULL);
}

void
tf_graph_set_callers (TfGraph *self, TfCallers *callers, TfHalf half)
{
  self->has_fixed_orientation = true;
  self->canvas.rows.is_icicle = half == TF_HALF_CALLEES;
  self->canvas.click = TF_CLICK_SELECTS_THEN_SHOWS_CALLERS;
  tf_graph_set_navigator (self, tf_callers_get_navigator (callers, half), TF_PART_WHOLE);
}

static void
update_scroll (TfCanvas *canvas)
{
  tf_graph_update_scroll (TF_GRAPH (canvas));
}

static void
reveal (TfCanvas *canvas, uint32_t node)
{
  tf_graph_scroll_to_node (TF_GRAPH (canvas), node);
}

static uint32_t
get_function (TfCanvas *canvas, uint32_t node)
{
  return tf_tree_get_key (tf_scene_get_tree (canvas->scene), node);
}

static void
transform (TfCanvas *canvas, double factor, double x, double shift)
{
  double width = tf_graph_get_extent (TF_GRAPH (canvas));

  tf_navigator_transform (canvas->navigator, TF_GRAPH (canvas)->part, factor, MIN (x / width, 1),
                          shift / width);
}

static uint32_t
find_next (TfGraph *self, uint32_t node, GtkDirectionType direction)
{
  if (direction == GTK_DIR_LEFT || direction == GTK_DIR_RIGHT)
    return tf_arrangement_find_neighbor (self->arrangement, node,
                                         direction == GTK_DIR_RIGHT ? 1 : -1);
  if ((direction == GTK_DIR_DOWN) == self->canvas.rows.is_icicle)
    return tf_arrangement_find_callee (self->arrangement, node);
  return node != TF_ROOT ? tf_tree_get_parent (self->arrangement->shape->tree, node) : TF_NONE;
}

static bool
walk (TfCanvas *canvas, GtkDirectionType direction)
{
  TfGraph *self = TF_GRAPH (canvas);
  uint32_t node = tf_navigator_get_selected (canvas->navigator);

  node = node != TF_NONE ? find_next (self, node, direction)
                         : tf_navigator_get_zoom (canvas->navigator).node;
  if (node != TF_NONE)
    tf_navigator_reveal (canvas->navigator, self->part, node);
  return node != TF_NONE;
}

static void
draw (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TfGraph *self = TF_GRAPH (widget);

  GTK_WIDGET_CLASS (tf_graph_parent_class)->snapshot (widget, snapshot);
  if (self->canvas.scene != NULL && self->canvas.viewport_to.width == 0 &&
      self->part != TF_PART_WHOLE)
    tf_graph_draw_absence (self, snapshot);
}

static void
dispose (GObject *object)
{
  g_clear_handle_id (&TF_GRAPH (object)->recount_source, g_source_remove);
  G_OBJECT_CLASS (tf_graph_parent_class)->dispose (object);
}

static void
tf_graph_class_init (TfGraphClass *klass)
{
  TfCanvasClass *canvas_class = &klass->parent_class;

  G_OBJECT_CLASS (klass)->dispose = dispose;
  GTK_WIDGET_CLASS (klass)->snapshot = draw;
  canvas_class->arrange = arrange;
  canvas_class->scrolled = tf_graph_scrolled;
  canvas_class->paint = tf_graph_paint;
  canvas_class->get_function = get_function;
  canvas_class->update_scroll = update_scroll;
  canvas_class->reveal = reveal;
  canvas_class->transform = transform;
  canvas_class->walk = walk;
}

static void
tf_graph_init (TfGraph *self)
{
}
