#include "graph/graph-private.h"

#include "query/describe.h"
#include "settings.h"
#include "widgets.h"

#include <math.h>

#define ZOOM_MILLISECONDS 200

enum {
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

G_DEFINE_FINAL_TYPE_WITH_CODE (TfGraph, tf_graph, GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

void
tf_graph_invalidate (TfGraph *self)
{
  g_clear_object (&self->texture);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* The width changes by equal factors, and the point that both viewports share stays still. */
static void
animate (double progress, void *data)
{
  TfGraph *self = data;
  TfViewport from = self->viewport_from;
  TfViewport to = self->viewport_to;

  self->viewport = to;
  if (progress < 1 && from.width > 0 && to.width > 0)
    {
      double start = tf_viewport_get_start (from, to.origin);

      self->viewport.width = from.width * pow (to.width / from.width, progress);
      if (fabs (to.width - from.width) > to.width * 0.001)
        progress = (self->viewport.width - from.width) / (to.width - from.width);
      self->viewport.start = start + (to.start - start) * progress;
    }
  tf_graph_invalidate (self);
}

static void
follow_zoom (TfGraph *self, TfChange changes)
{
  TfZoom zoom = tf_document_get_zoom (self->document);

  self->viewport_from = self->viewport;
  self->viewport_to = tf_arrangement_get_viewport (self->arrangement, zoom);
  self->zoomed_row = tf_tree_get_depth (self->arrangement->shape->tree, zoom.node);
  tf_graph_recount_rows (self, (changes & TF_CHANGE_GRADUAL) != 0);

  if ((changes & (TF_CHANGE_SCENE | TF_CHANGE_GRADUAL)) == 0)
    adw_animation_play (self->animation);
  else
    {
      adw_animation_skip (self->animation);
      animate (1, self);
    }
}

static void
describe_selection (TfGraph *self)
{
  uint32_t selected = tf_document_get_selected (self->document);
  uint32_t node = selected != TF_NONE ? selected : TF_ROOT;
  g_autofree char *name = tf_text_abridge (tf_describe_node (self->scene->view, node));
  g_autofree char *weights = tf_describe_weights (self->scene->view, node, ", ");
  g_autofree char *description = g_strdup_printf ("%s: %s", name, weights);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description, -1);
}

static void
on_document_changed (void *object, TfChange changes)
{
  TfGraph *self = object;
  TfScene *scene = tf_document_get_scene (self->document);

  if (scene == NULL)
    return;

  if (changes & TF_CHANGE_SCENE)
    {
      g_clear_pointer (&self->scene, tf_scene_unref);
      self->scene = tf_scene_ref (scene);
      self->arrangement = scene->arrangements[self->part];
      self->boxes.length = 0;
      if (self->labels != NULL)
        tf_graph_update_rows (self);
    }
  if (changes & TF_CHANGE_ZOOM)
    follow_zoom (self, changes);
  if (changes & TF_CHANGE_SCROLL)
    tf_graph_update_scroll (self);
  if (changes & TF_CHANGE_SELECTION)
    describe_selection (self);
  if ((changes & TF_CHANGE_REVEAL) && tf_document_get_selected (self->document) != TF_NONE)
    tf_graph_scroll_to_node (self, tf_document_get_selected (self->document));
  if (changes & (TF_CHANGE_SELECTION | TF_CHANGE_HOVER))
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
tf_graph_set_document (TfGraph *self, TfDocument *document, TfPart part)
{
  self->document = g_object_ref (document);
  self->part = part;
  tf_document_watch (document, on_document_changed, self);
}

static void
on_appearance_changed (TfGraph *self)
{
  g_autofree char *orientation = g_settings_get_string (tf_settings_get (), "orientation");

  self->rows.is_icicle = g_str_equal (orientation, "icicle");
  self->shares_scale = g_settings_get_boolean (tf_settings_get (), "shared-scale");
  tf_palette_init (&self->palette, tf_settings_get_style ());
  tf_graph_invalidate (self);
  tf_graph_update_scroll (self);
}

static void
allocate (GtkWidget *widget, int width, int height, int baseline)
{
  TfGraph *self = TF_GRAPH (widget);

  self->rows.height = height;
  tf_graph_update_rows (self);
  tf_graph_update_scroll (self);
  tf_graph_invalidate (self);
  if (self->menu != NULL)
    gtk_popover_present (GTK_POPOVER (self->menu));
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    g_value_set_object (value, TF_GRAPH (object)->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    tf_graph_set_adjustment (TF_GRAPH (object), id - PROP_HADJUSTMENT, g_value_get_object (value));
}

static void
dispose (GObject *object)
{
  TfGraph *self = TF_GRAPH (object);

  if (self->document != NULL)
    g_signal_handlers_disconnect_by_data (self->document, self);
  g_clear_handle_id (&self->recount_source, g_source_remove);
  g_clear_pointer (&self->menu, gtk_widget_unparent);
  g_clear_object (&self->animation);
  tf_graph_set_adjustment (self, GTK_ORIENTATION_HORIZONTAL, NULL);
  tf_graph_set_adjustment (self, GTK_ORIENTATION_VERTICAL, NULL);

  G_OBJECT_CLASS (tf_graph_parent_class)->dispose (object);
}

static void
finalize (GObject *object)
{
  TfGraph *self = TF_GRAPH (object);

  g_clear_object (&self->document);
  g_clear_pointer (&self->scene, tf_scene_unref);
  g_clear_pointer (&self->labels, tf_labels_free);
  g_clear_object (&self->texture);
  tf_boxes_clear (&self->boxes);

  G_OBJECT_CLASS (tf_graph_parent_class)->finalize (object);
}

static void
tf_graph_class_init (TfGraphClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = get_property;
  object_class->set_property = set_property;
  object_class->dispose = dispose;
  object_class->finalize = finalize;
  widget_class->size_allocate = allocate;
  widget_class->snapshot = tf_graph_snapshot;
  widget_class->query_tooltip = tf_graph_query_tooltip;

  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");

  gtk_widget_class_set_css_name (widget_class, "flamegraph");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  tf_graph_class_init_keys (widget_class);
}

static void
tf_graph_init (TfGraph *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->animation = adw_timed_animation_new (widget, 0, 1, ZOOM_MILLISECONDS,
                                             adw_callback_animation_target_new (animate, self,
                                                                                NULL));

  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_has_tooltip (widget, TRUE);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  tf_graph_init_pointer (self);

  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (on_appearance_changed), NULL);
  tf_settings_watch_appearance (G_CALLBACK (on_appearance_changed), self);
  on_appearance_changed (self);
}
