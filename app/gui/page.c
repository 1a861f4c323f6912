#include "page.h"

#include "graph/graph.h"
#include "query/quantity.h"
#include "search-bar.h"
#include "settings.h"
#include "status-line.h"
#include "toolbar.h"
#include "warning-bar.h"
#include "widgets.h"

#define PROGRESS_MILLISECONDS 100

struct _TfPage {
  AdwBin parent_instance;

  GtkStack *states;
  AdwStatusPage *loading;
  GtkProgressBar *progress;
  AdwStatusPage *failure;
  TfWarningBar *warning_bar;
  TfToolbar *toolbar;
  TfSearchBar *search_bar;
  GtkPaned *paned;
  TfThreadsPane *threads_pane;
  GtkStack *views;
  AdwStatusPage *empty;
  TfGraph *graph;
  TfStatusLine *status_line;

  TfDocument *document;
  guint progress_source;
};

G_DEFINE_FINAL_TYPE (TfPage, tf_page, ADW_TYPE_BIN)

static gboolean
update_progress (void *data)
{
  TfPage *self = data;
  TfProgress *progress = tf_document_get_progress (self->document);
  double fraction = tf_progress_get_fraction (progress);
  g_autofree char *text = tf_format_amount ((double) progress->bytes_read,
                                            &(TfMetric){ .measure = TF_MEASURE_BYTES });

  if (fraction >= 0)
    gtk_progress_bar_set_fraction (self->progress, fraction);
  else
    gtk_progress_bar_pulse (self->progress);
  gtk_progress_bar_set_text (self->progress, text);
  return G_SOURCE_CONTINUE;
}

static void
update_threads_pane (TfPage *self)
{
  const TfRecording *recording = tf_document_get_recording (self->document);

  gtk_widget_set_visible (GTK_WIDGET (self->threads_pane),
                          recording != NULL && recording->threads.length > 0 &&
                              g_settings_get_boolean (tf_settings_get (), "show-threads"));
}

static void
show_content (TfPage *self)
{
  const char *why_empty = tf_document_get_why_empty (self->document);
  bool is_new = tf_stack_show (self->states, "content");

  if (why_empty != NULL)
    tf_status_page_set_text (self->empty, why_empty);
  tf_stack_show (self->views, why_empty != NULL ? "empty" : "graph");

  update_threads_pane (self);

  if (is_new && gtk_widget_get_child_visible (gtk_widget_get_parent (GTK_WIDGET (self))))
    gtk_widget_grab_focus (GTK_WIDGET (self->graph));
}

static void
on_document_changed (void *object, TfChange changes)
{
  TfPage *self = object;
  const char *error = tf_document_get_load_error (self->document);
  g_auto (GStrv) warnings = NULL;

  if (!(changes & TF_CHANGE_STATUS))
    return;

  warnings = tf_document_list_warnings (self->document);
  tf_warning_bar_set_warnings (self->warning_bar, warnings);

  g_clear_handle_id (&self->progress_source, g_source_remove);
  if (tf_document_get_scene (self->document) != NULL ||
      tf_document_get_why_empty (self->document) != NULL)
    show_content (self);
  else if (tf_document_is_working (self->document) || error == NULL)
    {
      tf_stack_show (self->states, "loading");
      self->progress_source = g_timeout_add (PROGRESS_MILLISECONDS, update_progress, self);
      update_progress (self);
    }
  else
    {
      tf_status_page_set_text (self->failure, error);
      tf_stack_show (self->states, "failure");
    }
}

TfPage *
tf_page_new (TfDocument *document)
{
  TfPage *self = g_object_new (TF_TYPE_PAGE, NULL);

  self->document = g_object_ref (document);
  tf_status_page_set_text (self->loading, tf_document_get_title (document));

  tf_toolbar_set_document (self->toolbar, document);
  tf_search_bar_set_document (self->search_bar, document, GTK_WIDGET (self->views));
  tf_threads_pane_set_document (self->threads_pane, document);
  tf_graph_set_document (self->graph, document);
  tf_status_line_set_document (self->status_line, document);
  tf_document_watch (document, on_document_changed, self);

  g_signal_connect_object (tf_settings_get (), "changed::show-threads",
                           G_CALLBACK (update_threads_pane), self, G_CONNECT_SWAPPED);
  g_settings_bind (tf_settings_get (), "threads-width", self->paned, "position",
                   G_SETTINGS_BIND_DEFAULT | G_SETTINGS_BIND_GET_NO_CHANGES);
  return self;
}

TfDocument *
tf_page_get_document (TfPage *self)
{
  return self->document;
}

TfThreadsPane *
tf_page_get_threads_pane (TfPage *self)
{
  return self->threads_pane;
}

void
tf_page_start_search (TfPage *self)
{
  tf_search_bar_start (self->search_bar);
}

static void
dispose (GObject *object)
{
  TfPage *self = TF_PAGE (object);

  if (self->document != NULL)
    tf_document_close (self->document);
  g_clear_object (&self->document);
  g_clear_handle_id (&self->progress_source, g_source_remove);

  G_OBJECT_CLASS (tf_page_parent_class)->dispose (object);
}

static void
tf_page_class_init (TfPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = dispose;

  g_type_ensure (TF_TYPE_GRAPH);
  g_type_ensure (TF_TYPE_SEARCH_BAR);
  g_type_ensure (TF_TYPE_STATUS_LINE);
  g_type_ensure (TF_TYPE_THREADS_PANE);
  g_type_ensure (TF_TYPE_TOOLBAR);
  g_type_ensure (TF_TYPE_WARNING_BAR);

  gtk_widget_class_set_template_from_resource (widget_class, TF_RESOURCE_PATH "/page.ui");
  gtk_widget_class_bind_template_child (widget_class, TfPage, states);
  gtk_widget_class_bind_template_child (widget_class, TfPage, loading);
  gtk_widget_class_bind_template_child (widget_class, TfPage, progress);
  gtk_widget_class_bind_template_child (widget_class, TfPage, failure);
  gtk_widget_class_bind_template_child (widget_class, TfPage, warning_bar);
  gtk_widget_class_bind_template_child (widget_class, TfPage, toolbar);
  gtk_widget_class_bind_template_child (widget_class, TfPage, search_bar);
  gtk_widget_class_bind_template_child (widget_class, TfPage, paned);
  gtk_widget_class_bind_template_child (widget_class, TfPage, threads_pane);
  gtk_widget_class_bind_template_child (widget_class, TfPage, views);
  gtk_widget_class_bind_template_child (widget_class, TfPage, empty);
  gtk_widget_class_bind_template_child (widget_class, TfPage, graph);
  gtk_widget_class_bind_template_child (widget_class, TfPage, status_line);
}

static void
tf_page_init (TfPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
