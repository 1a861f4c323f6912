#include "gui/views/graph/graphs.h"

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

  TfDocument *document;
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
  const TfScene *scene = tf_document_get_scene (self->document);
  bool is_comparison = scene != NULL && scene->view->is_comparison;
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
on_document_changed (void *object, TfChange changes)
{
  TfGraphs *self = object;
  const TfScene *scene = tf_document_get_scene (self->document);

  if (scene == NULL || !(changes & TF_CHANGE_SCENE))
    return;

  update_layout (self);
  if (scene->view->is_comparison)
    {
      tf_side_heading_fill (self->base_heading, scene->view, &scene->view->base);
      tf_side_heading_fill (self->other_heading, scene->view, &scene->view->other);
    }
}

void
tf_graphs_set_document (TfGraphs *self, TfDocument *document)
{
  self->document = g_object_ref (document);
  tf_graph_set_document (self->whole, document, TF_PART_WHOLE);
  tf_graph_set_document (self->base, document, TF_PART_BASE);
  tf_graph_set_document (self->other, document, TF_PART_OTHER);
  tf_document_watch (document, on_document_changed, self);
  g_signal_connect_object (tf_settings_get (), "changed::merge-sides", G_CALLBACK (update_layout),
                           self, G_CONNECT_SWAPPED);
}

static void
finalize (GObject *object)
{
  g_clear_object (&TF_GRAPHS (object)->document);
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
