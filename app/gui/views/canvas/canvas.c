#include "gui/views/canvas/canvas-private.h"

#include "gui/model/properties.h"
#include "gui/model/scene-facts.h"
#include "gui/settings.h"
#include "gui/widgets/helpers.h"

#include <math.h>

#define ZOOM_MILLISECONDS 200

enum {
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

G_DEFINE_ABSTRACT_TYPE_WITH_CODE (TfCanvas, tf_canvas, GTK_TYPE_WIDGET,
                                  G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

void
tf_canvas_invalidate (TfCanvas *self)
{
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* The width changes by equal factors, and the point that both viewports share stays still. */
static void
animate (double progress, void *data)
{
  TfCanvas *self = data;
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
  tf_canvas_invalidate (self);
}

void
tf_canvas_go_to (TfCanvas *self, TfViewport viewport, bool is_animated)
{
  self->viewport_from = self->viewport;
  self->viewport_to = viewport;
  if (is_animated)
    adw_animation_play (self->animation);
  else
    {
      adw_animation_skip (self->animation);
      animate (1, self);
    }
}

static TfViewport
get_time_viewport (TfCanvas *self)
{
  TfTimeRange time = tf_navigator_get_time_zoom (self->navigator);

  return (TfViewport){ .origin = time.from, .width = (double) time.to - (double) time.from };
}

void
tf_canvas_go_to_time_zoom (TfCanvas *self)
{
  tf_canvas_go_to (self, get_time_viewport (self), false);
}

/* A zoom that came with a new scene has been shown already. */
void
tf_canvas_follow_time_zoom (TfCanvas *self)
{
  TfViewport viewport = get_time_viewport (self);
  bool is_shown = viewport.origin == self->viewport_to.origin &&
                  viewport.width == self->viewport_to.width;

  if (self->scene == NULL || is_shown)
    return;
  tf_canvas_go_to (self, viewport, !tf_navigator_is_zoom_gradual (self->navigator));
  tf_canvas_update_description (self);
}

void
tf_canvas_set_scene (TfCanvas *self, TfScene *scene)
{
  bool has_new_data = scene != NULL && self->scene != NULL &&
                      tf_scene_get_input (scene) != tf_scene_get_input (self->scene);

  if (scene != NULL)
    tf_scene_ref (scene);
  g_clear_pointer (&self->scene, tf_scene_unref);
  self->scene = scene;
  self->boxes.length = 0;
  tf_canvas_update_font (self);
  if (has_new_data)
    tf_canvas_hover_again (self);
  tf_canvas_update_description (self);
  tf_canvas_invalidate (self);
}

void
tf_canvas_update_description (TfCanvas *self)
{
  g_auto (TfCaption) caption = { 0 };
  g_autofree char *name = NULL;
  g_autofree char *description = NULL;

  if (self->scene == NULL)
    return;
  caption = tf_navigator_describe (self->navigator, tf_navigator_get_selected (self->navigator),
                                   ", ");
  name = tf_text_abridge (caption.name);
  description = g_strdup_printf ("%s: %s", name, caption.amounts);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description, -1);
}

static void
on_scroll_changed (TfCanvas *self)
{
  if (self->scene != NULL)
    TF_CANVAS_GET_CLASS (self)->update_scroll (self);
}

static void
on_reveal (TfCanvas *self)
{
  if (self->scene != NULL)
    TF_CANVAS_GET_CLASS (self)->reveal (self, tf_navigator_get_selected (self->navigator));
}

void
tf_canvas_set_navigator (TfCanvas *self, TfNavigator *navigator)
{
  g_return_if_fail (self->navigator == NULL);

  self->navigator = g_object_ref (navigator);
  tf_object_watch (navigator, G_CALLBACK (gtk_widget_queue_draw), self, "selected", "hovered",
                   NULL);
  tf_object_watch (navigator, G_CALLBACK (tf_canvas_update_description), self, "selected", NULL);
  tf_object_watch (navigator, G_CALLBACK (on_scroll_changed), self, "scroll", NULL);
  g_signal_connect_object (navigator, "reveal", G_CALLBACK (on_reveal), self, G_CONNECT_SWAPPED);
}

static void
rearrange (TfCanvas *self)
{
  tf_canvas_update_font (self);
  if (self->scene != NULL)
    TF_CANVAS_GET_CLASS (self)->arrange (self);
  tf_canvas_invalidate (self);
}

static void
on_appearance_changed (TfCanvas *self)
{
  tf_palette_init (&self->palette, tf_settings_get_style ());
  rearrange (self);
}

static void
allocate (GtkWidget *widget, int width, int height, int baseline)
{
  TfCanvas *self = TF_CANVAS (widget);

  self->rows.height = height;
  rearrange (self);
  if (self->menu != NULL)
    gtk_popover_present (GTK_POPOVER (self->menu));
}

void
tf_canvas_set_scroll (TfCanvas *self, double value, double range)
{
  GtkAdjustment *adjustment = self->adjustments[GTK_ORIENTATION_VERTICAL];
  double height = self->rows.height;

  self->is_configuring = true;
  if (adjustment != NULL)
    gtk_adjustment_configure (adjustment, value, 0, range + height, self->rows.row_height,
                              height * 0.9, height);
  self->is_configuring = false;
}

static void
on_value_changed (TfCanvas *self, GtkAdjustment *adjustment)
{
  if (!self->is_configuring && self->scene != NULL)
    TF_CANVAS_GET_CLASS (self)->scrolled (self, gtk_adjustment_get_value (adjustment));
}

static void
set_adjustment (TfCanvas *self, GtkOrientation orientation, GtkAdjustment *adjustment)
{
  if (self->adjustments[orientation] != NULL)
    g_signal_handlers_disconnect_by_data (self->adjustments[orientation], self);
  g_set_object (&self->adjustments[orientation], adjustment);
  if (adjustment != NULL && orientation == GTK_ORIENTATION_VERTICAL)
    g_signal_connect_swapped (adjustment, "value-changed", G_CALLBACK (on_value_changed), self);
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    g_value_set_object (value, TF_CANVAS (object)->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    set_adjustment (TF_CANVAS (object), id - PROP_HADJUSTMENT, g_value_get_object (value));
}

static void
dispose (GObject *object)
{
  TfCanvas *self = TF_CANVAS (object);

  if (self->navigator != NULL)
    g_signal_handlers_disconnect_by_data (self->navigator, self);
  g_clear_pointer (&self->menu, gtk_widget_unparent);
  g_clear_object (&self->animation);
  set_adjustment (self, GTK_ORIENTATION_HORIZONTAL, NULL);
  set_adjustment (self, GTK_ORIENTATION_VERTICAL, NULL);

  G_OBJECT_CLASS (tf_canvas_parent_class)->dispose (object);
}

static void
finalize (GObject *object)
{
  TfCanvas *self = TF_CANVAS (object);

  g_clear_object (&self->navigator);
  g_clear_pointer (&self->scene, tf_scene_unref);
  g_clear_pointer (&self->labels, tf_labels_free);
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  tf_boxes_clear (&self->boxes);

  G_OBJECT_CLASS (tf_canvas_parent_class)->finalize (object);
}

static void
tf_canvas_class_init (TfCanvasClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = get_property;
  object_class->set_property = set_property;
  object_class->dispose = dispose;
  object_class->finalize = finalize;
  widget_class->size_allocate = allocate;
  widget_class->snapshot = tf_canvas_snapshot;
  widget_class->query_tooltip = tf_canvas_query_tooltip;

  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");

  gtk_widget_class_set_css_name (widget_class, "flamegraph");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  tf_canvas_class_init_keys (widget_class);
}

static void
tf_canvas_init (TfCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->animation = adw_timed_animation_new (widget, 0, 1, ZOOM_MILLISECONDS,
                                             adw_callback_animation_target_new (animate, self,
                                                                                NULL));

  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_has_tooltip (widget, TRUE);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  tf_canvas_init_pointer (self);

  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (on_appearance_changed), NULL);
  tf_settings_watch_appearance (G_CALLBACK (on_appearance_changed), self);
  tf_palette_init (&self->palette, tf_settings_get_style ());
}
