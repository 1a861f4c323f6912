#include "gui/views/graph/graphs.h"

#include "gui/model/properties.h"
#include "gui/model/scene-facts.h"
#include "gui/settings.h"
#include "gui/views/graph/graph.h"
#include "gui/views/graph/side-heading.h"

struct _TfGraphs {
  GtkBox parent_instance;

  GtkWidget *headings;
  TfSideHeading *base_heading;
  TfSideHeading *other_heading;
  TfGraph *whole;
  TfGraph *base;
  TfGraph *other;

  TfNavigator *navigator;
};

G_DEFINE_FINAL_TYPE (TfGraphs, tf_graphs, GTK_TYPE_BOX)

static void
show_graph (TfGraph *graph, bool is_shown)
{
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (graph)), is_shown);
}

void
tf_graphs_take_focus (TfGraphs *self)
{
  gtk_widget_grab_focus (
      GTK_WIDGET (gtk_widget_is_visible (GTK_WIDGET (self->other)) ? self->other : self->whole));
}

static void
update_layout (TfGraphs *self)
{
  const TfScene *scene = tf_navigator_get_scene (self->navigator);
  bool is_comparison = scene != NULL && tf_scene_is_comparison (scene);
  bool is_split = is_comparison && !g_settings_get_boolean (tf_settings_get (), "merge-sides");
  bool had_focus = gtk_widget_get_state_flags (GTK_WIDGET (self)) & GTK_STATE_FLAG_FOCUS_WITHIN;

  gtk_widget_set_visible (self->headings, is_comparison);
  if (is_split == gtk_widget_get_visible (gtk_widget_get_parent (GTK_WIDGET (self->other))))
    return;

  show_graph (self->whole, !is_split);
  show_graph (self->base, is_split);
  show_graph (self->other, is_split);
  if (had_focus)
    tf_graphs_take_focus (self);
}

static void
on_scene_changed (TfGraphs *self)
{
  const TfScene *scene = tf_navigator_get_scene (self->navigator);

  if (scene == NULL)
    return;

  update_layout (self);
  if (tf_scene_is_comparison (scene))
    {
      tf_side_heading_fill (self->base_heading, scene->view, &scene->view->base);
      tf_side_heading_fill (self->other_heading, scene->view, &scene->view->other);
    }
}

void
tf_graphs_set_navigator (TfGraphs *self, TfNavigator *navigator)
{
  self->navigator = g_object_ref (navigator);
  tf_graph_set_navigator (self->whole, navigator, TF_PART_WHOLE);
  tf_graph_set_navigator (self->base, navigator, TF_PART_BASE);
  tf_graph_set_navigator (self->other, navigator, TF_PART_OTHER);
  tf_object_watch (navigator, G_CALLBACK (on_scene_changed), self, "scene", NULL);
  g_signal_connect_object (tf_settings_get (), "changed::merge-sides", G_CALLBACK (update_layout),
                           self, G_CONNECT_SWAPPED);
}

static void
finalize (GObject *object)
{
  g_clear_object (&TF_GRAPHS (object)->navigator);
  G_OBJECT_CLASS (tf_graphs_parent_class)->finalize (object);
}

static void
tf_graphs_class_init (TfGraphsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;

  g_type_ensure (TF_TYPE_GRAPH);
  g_type_ensure (TF_TYPE_SIDE_HEADING);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/views/graph/graphs.ui");
  gtk_widget_class_bind_template_child (widget_class, TfGraphs, headings);
  gtk_widget_class_bind_template_child (widget_class, TfGraphs, base_heading);
  gtk_widget_class_bind_template_child (widget_class, TfGraphs, other_heading);
  gtk_widget_class_bind_template_child (widget_class, TfGraphs, whole);
  gtk_widget_class_bind_template_child (widget_class, TfGraphs, base);
  gtk_widget_class_bind_template_child (widget_class, TfGraphs, other);
}

static void
tf_graphs_init (TfGraphs *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
