#include "gui/views/graph/graph-private.h"

#include "gui/settings.h"

G_DEFINE_FINAL_TYPE (TfGraph, tf_graph, TF_TYPE_CANVAS)

static void
arrange (TfCanvas *canvas)
{
  TfGraph *self = TF_GRAPH (canvas);
  g_autofree char *orientation = g_settings_get_string (tf_settings_get (), "orientation");
  TfHalf half;

  self->canvas.rows.is_icicle = tf_document_is_half (canvas->document, &half)
                                    ? half == TF_HALF_CALLEES
                                    : g_str_equal (orientation, "icicle");
  self->shares_scale = g_settings_get_boolean (tf_settings_get (), "shared-scale");
  tf_graph_update_rows (self);
  tf_graph_update_scroll (self);
}

static void
follow_zoom (TfGraph *self, TfChange changes)
{
  TfZoom zoom = tf_document_get_zoom (self->canvas.document);

  self->zoomed_row = tf_tree_get_depth (self->arrangement->shape->tree, zoom.node);
  tf_graph_recount_rows (self, (changes & TF_CHANGE_GRADUAL) != 0);
  tf_canvas_go_to (&self->canvas, tf_arrangement_get_viewport (self->arrangement, zoom), changes);
}

static void
on_document_changed (void *object, TfChange changes)
{
  TfGraph *self = object;
  TfScene *scene = tf_document_get_scene (self->canvas.document);
  uint32_t selected = tf_document_get_selected (self->canvas.document);

  if (changes & TF_CHANGE_SCENE)
    tf_canvas_set_scene (&self->canvas, scene != NULL && scene->timeline == NULL ? scene : NULL);
  if (scene == NULL || self->canvas.scene == NULL)
    return;

  if (changes & TF_CHANGE_SCENE)
    {
      self->arrangement = scene->arrangements[self->part];
      self->counted_width = 0;
      arrange (&self->canvas);
    }
  if (changes & TF_CHANGE_ZOOM)
    follow_zoom (self, changes);
  if (changes & TF_CHANGE_SCROLL)
    tf_graph_update_scroll (self);
  if ((changes & TF_CHANGE_REVEAL) && selected != TF_NONE)
    tf_graph_scroll_to_node (self, selected);
  tf_canvas_show_selection (&self->canvas, changes, selected != TF_NONE ? selected : TF_ROOT);
}

void
tf_graph_set_document (TfGraph *self, TfDocument *document, TfPart part)
{
  self->canvas.document = g_object_ref (document);
  self->part = part;
  tf_document_watch (document, on_document_changed, self);
}

static uint32_t
get_function (TfCanvas *canvas, uint32_t node)
{
  return tf_tree_get_key (canvas->scene->view->shape->tree, node);
}

static TfCaption
describe (TfCanvas *canvas, uint32_t node, const char *separator)
{
  return tf_describe_frame (canvas->scene->view, node, separator);
}

static void
transform (TfCanvas *canvas, double factor, double x, double shift)
{
  double width = tf_graph_get_extent (TF_GRAPH (canvas));

  tf_document_transform (canvas->document, TF_GRAPH (canvas)->arrangement, factor,
                         MIN (x / width, 1), shift / width);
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
  uint32_t node = tf_document_get_selected (canvas->document);

  node = node != TF_NONE ? find_next (self, node, direction)
                         : tf_document_get_zoom (canvas->document).node;
  if (node != TF_NONE)
    tf_document_reveal (canvas->document, self->arrangement, node);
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
  canvas_class->describe = describe;
  canvas_class->transform = transform;
  canvas_class->walk = walk;
}

static void
tf_graph_init (TfGraph *self)
{
}
