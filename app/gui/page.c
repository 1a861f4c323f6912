#include "page.h"

#include "graph/graphs.h"
#include "panes/details-pane.h"
#include "panes/difference-bar.h"
#include "panes/percentile-pane.h"
#include "query/quantity.h"
#include "search-bar.h"
#include "settings.h"
#include "status-line.h"
#include "toolbar.h"
#include "warning-bar.h"
#include "widgets.h"

#define PROGRESS_MILLISECONDS 100
#define MIN_DETAILS_WIDTH 220
#define MAX_DETAILS_WIDTH 500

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
  TfGraphs *graphs;
  TfPercentilePane *percentile_pane;
  GtkPaned *details_paned;
  TfDetailsPane *details_pane;
  GtkWidget *difference_bar;
  TfStatusLine *status_line;

  TfDocument *document;
  guint progress_source;
  bool has_chosen_percentiles; /* the user said whether to show them, in the next field */
  bool shows_percentiles;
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

/* Any timed recording has slices, so those alone do not bring up the pane. */
bool
tf_page_get_shows_percentiles (TfPage *self)
{
  const TfScene *scene = tf_document_get_scene (self->document);

  if (self->has_chosen_percentiles || scene == NULL)
    return self->shows_percentiles;
  return scene->view->other.ranking->rule.kind != TF_UNIT_SLICE ||
         tf_options_affect (scene->view->options, TF_STAGE_UNIT) ||
         tf_options_has (scene->view->options, TF_OPTION_BASE, NULL) ||
         tf_options_has (scene->view->options, TF_OPTION_PERCENTILE, NULL);
}

/* The pane also stays while it is the way back to more units. */
static bool
has_percentiles (const TfView *view)
{
  return view->other.ranking->n_units > 1 || view->recording->start_time != TF_NO_TIME ||
         view->profile->input->spans.length > 0;
}

static void
update_panes (TfPage *self)
{
  const TfScene *scene = tf_document_get_scene (self->document);
  const TfView *view = scene != NULL ? scene->view : NULL;
  GSettings *settings = tf_settings_get ();
  bool offers_percentiles = view != NULL && has_percentiles (view);
  bool shows_percentiles = offers_percentiles && tf_page_get_shows_percentiles (self);
  bool compares = view != NULL && view->is_comparison &&
                  tf_document_get_why_empty (self->document) == NULL;
  bool offers_details = compares || (shows_percentiles && view->other.ranking->n_units > 1 &&
                                     tf_document_get_why_empty (self->document) == NULL);

  gtk_widget_set_visible (GTK_WIDGET (self->threads_pane),
                          view != NULL && view->recording->threads.length > 0 &&
                              g_settings_get_boolean (settings, "show-threads"));
  gtk_widget_set_visible (GTK_WIDGET (self->percentile_pane), shows_percentiles);
  gtk_widget_set_visible (GTK_WIDGET (self->details_pane),
                          offers_details && g_settings_get_boolean (settings, "show-details"));
  gtk_widget_set_visible (self->difference_bar, compares);
  tf_toolbar_offer_panes (self->toolbar, offers_percentiles, offers_details);
}

void
tf_page_set_shows_percentiles (TfPage *self, bool is_shown)
{
  self->has_chosen_percentiles = true;
  self->shows_percentiles = is_shown;
  update_panes (self);
}

static const char *
choose_view (TfPage *self)
{
  const TfScene *scene = tf_document_get_scene (self->document);
  const char *why_empty = tf_document_get_why_empty (self->document);

  if (why_empty == NULL)
    return "graphs";
  if (scene != NULL && why_empty == scene->view->why_empty && scene->view->is_comparison &&
      tf_view_has_one_ranking (scene->view) && scene->view->other.ranking->n_units == 1)
    return "no-base";
  tf_status_page_set_text (self->empty, why_empty);
  return "empty";
}

static void
show_content (TfPage *self)
{
  bool is_new = tf_stack_show (self->states, "content");

  tf_stack_show (self->views, choose_view (self));
  update_panes (self);
  if (is_new && gtk_widget_get_child_visible (gtk_widget_get_parent (GTK_WIDGET (self))))
    gtk_widget_grab_focus (GTK_WIDGET (self->graphs));
}

/* A paned counts from its start, but it is the width of this pane, at its end, that is kept. */
static void
on_details_moved (TfPage *self)
{
  int position = gtk_paned_get_position (self->details_paned);
  int width = gtk_widget_get_width (GTK_WIDGET (self->details_paned));
  gboolean is_set;

  g_object_get (self->details_paned, "position-set", &is_set, NULL);
  if (!is_set || width <= position)
    return;
  gtk_widget_set_size_request (GTK_WIDGET (self->details_pane), MIN_DETAILS_WIDTH, -1);
  g_settings_set_int (tf_settings_get (), "details-width", width - position);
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
  tf_search_bar_set_document (self->search_bar, document, GTK_WIDGET (self->graphs));
  tf_threads_pane_set_document (self->threads_pane, document);
  tf_graphs_set_document (self->graphs, document);
  tf_percentile_pane_set_document (self->percentile_pane, document);
  tf_details_pane_set_document (self->details_pane, document);
  tf_status_line_set_document (self->status_line, document);
  tf_document_watch (document, on_document_changed, self);

  g_signal_connect_object (tf_settings_get (), "changed::show-threads", G_CALLBACK (update_panes),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (tf_settings_get (), "changed::show-details", G_CALLBACK (update_panes),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->details_paned, "notify::position", G_CALLBACK (on_details_moved),
                            self);
  gtk_widget_set_size_request (GTK_WIDGET (self->details_pane),
                               CLAMP (g_settings_get_int (tf_settings_get (), "details-width"),
                                      MIN_DETAILS_WIDTH, MAX_DETAILS_WIDTH),
                               -1);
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

  g_type_ensure (TF_TYPE_DETAILS_PANE);
  g_type_ensure (TF_TYPE_DIFFERENCE_BAR);
  g_type_ensure (TF_TYPE_GRAPHS);
  g_type_ensure (TF_TYPE_PERCENTILE_PANE);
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
  gtk_widget_class_bind_template_child (widget_class, TfPage, graphs);
  gtk_widget_class_bind_template_child (widget_class, TfPage, percentile_pane);
  gtk_widget_class_bind_template_child (widget_class, TfPage, details_paned);
  gtk_widget_class_bind_template_child (widget_class, TfPage, details_pane);
  gtk_widget_class_bind_template_child (widget_class, TfPage, difference_bar);
  gtk_widget_class_bind_template_child (widget_class, TfPage, status_line);
}

static void
tf_page_init (TfPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
