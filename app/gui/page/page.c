#include "gui/page/page-private.h"

#include "gui/panes/difference-bar.h"
#include "gui/widgets/helpers.h"
#include "model/quantity.h"

#define PROGRESS_MILLISECONDS 100

G_DEFINE_FINAL_TYPE (TfPage, tf_page, ADW_TYPE_BIN)

static gboolean
update_progress (void *data)
{
  TfPage *self = data;
  TfProgress *progress = tf_document_get_progress (self->document);
  double fraction = tf_progress_get_fraction (progress);
  g_autofree char *text = tf_format_amount ((double) progress->bytes_read,
                                            &(TfMetric){ .unit = &tf_unit_bytes });

  if (fraction >= 0)
    gtk_progress_bar_set_fraction (self->progress, fraction);
  else
    gtk_progress_bar_pulse (self->progress);
  gtk_progress_bar_set_text (self->progress, text);
  return G_SOURCE_CONTINUE;
}

static const char *
choose_view (TfPage *self)
{
  const TfScene *scene = tf_document_get_scene (self->document);
  const char *why_empty = tf_document_get_why_empty (self->document);

  if (why_empty == NULL && tf_document_get_mode (self->document) == TF_MODE_CALLERS)
    return "callers";
  if (why_empty == NULL)
    return scene->timeline != NULL ? "timeline" : "graphs";
  if (tf_document_lacks_base (self->document))
    {
      tf_status_page_set_text (self->no_base, why_empty);
      return "no-base";
    }
  if (tf_document_lacks_units (self->document))
    {
      tf_status_page_set_text (
          self->no_base,
          _ ("Percentiles need several requests, files or slices of time. This profile can be compared with another."));
      return "no-base";
    }
  if (tf_options_has (tf_document_get_options (self->document), TF_OPTION_EXCLUDE_THREAD, "*"))
    why_empty = _ ("Check a thread in the Threads pane.");
  tf_status_page_set_text (self->empty, why_empty);
  return "empty";
}

/* This is not the page's grab_focus(), which GTK 4.8 also calls when Tab enters the page: that
 * would skip all that stands before the graph. */
static void
focus_view (GtkWidget *widget, const char *name, GVariant *parameter)
{
  GtkWidget *view = gtk_stack_get_visible_child (TF_PAGE (widget)->views);

  if (!gtk_widget_is_visible (view))
    return;
  if (GTK_IS_PANED (view))
    view = gtk_paned_get_start_child (GTK_PANED (view));
  if (GTK_IS_SCROLLED_WINDOW (view))
    view = gtk_scrolled_window_get_child (GTK_SCROLLED_WINDOW (view));
  if (TF_IS_GRAPHS (view))
    tf_graphs_take_focus (TF_GRAPHS (view));
  else
    gtk_widget_grab_focus (view);
}

static void
show_content (TfPage *self)
{
  bool is_new = tf_stack_show (self->states, "content");
  bool had_focus = gtk_widget_get_state_flags (GTK_WIDGET (self->views)) &
                   GTK_STATE_FLAG_FOCUS_WITHIN;
  bool is_other_view = tf_stack_show (self->views, choose_view (self));

  tf_page_update_panes (self);
  if ((is_new || (is_other_view && had_focus)) &&
      gtk_widget_get_child_visible (gtk_widget_get_parent (GTK_WIDGET (self))))
    focus_view (GTK_WIDGET (self), NULL, NULL);
}

static void
show_loading (TfPage *self)
{
  const TfInput *input = tf_document_get_inputs (self->document)->pdata[0];
  bool is_waiting = tf_document_is_following (self->document) &&
                    !tf_document_is_working (self->document);
  const char *title = input->address != NULL ? _ ("Downloading…") : _ ("Reading…");

  adw_status_page_set_title (self->loading, is_waiting ? _ ("Waiting for Samples…") : title);
  gtk_widget_set_visible (self->loading_controls, !is_waiting);
  tf_stack_show (self->states, "loading");
  if (is_waiting || tf_document_get_progress (self->document) == NULL)
    return;
  self->progress_source = g_timeout_add (PROGRESS_MILLISECONDS, update_progress, self);
  update_progress (self);
}

/* A remedy is often a command. */
static void
copy_failure (TfPage *self)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)),
                          tf_document_get_load_error (self->document));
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
    show_loading (self);
  else
    {
      adw_status_page_set_title (self->failure,
                                 tf_document_get_take (self->document) == TF_TAKE_FAILED
                                     ? _ ("Could Not Record")
                                     : _ ("Could Not Open the Profile"));
      tf_status_page_set_text (self->failure, error);
      tf_stack_show (self->states, "failure");
    }
}

TfPage *
tf_page_new (void)
{
  return g_object_new (TF_TYPE_PAGE, NULL);
}

void
tf_page_set_document (TfPage *self, TfDocument *document)
{
  self->document = g_object_ref (document);
  tf_status_page_set_text (self->loading, tf_document_get_title (document));

  tf_live_bar_set_document (self->live_bar, document);
  tf_toolbar_set_document (self->toolbar, document);
  tf_search_bar_set_document (self->search_bar, document);
  tf_timeline_view_set_document (self->timeline, document);
  tf_activity_strip_set_document (self->activity_strip, document);
  tf_tables_pane_set_document (self->tables_pane, document);
  tf_threads_pane_set_document (self->threads_pane, document);
  tf_graphs_set_document (self->graphs, document);
  tf_graph_set_document (self->callers, tf_document_get_half (document, TF_HALF_CALLERS),
                         TF_PART_WHOLE);
  tf_graph_set_document (self->callees, tf_document_get_half (document, TF_HALF_CALLEES),
                         TF_PART_WHOLE);
  tf_percentile_pane_set_document (self->percentile_pane, document);
  tf_details_pane_set_document (self->details_pane, document);
  tf_status_line_set_document (self->status_line, document);
  tf_document_watch (document, on_document_changed, self);

  tf_page_init_panes (self);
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

TfTablesPane *
tf_page_get_tables_pane (TfPage *self)
{
  return self->tables_pane;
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
  g_clear_handle_id (&self->resize_source, g_source_remove);
  g_clear_handle_id (&self->progress_source, g_source_remove);

  G_OBJECT_CLASS (tf_page_parent_class)->dispose (object);
}

static void
tf_page_class_init (TfPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = dispose;
  g_signal_new ("panes-changed", TF_TYPE_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  gtk_widget_class_install_action (widget_class, "page.focus-view", NULL, focus_view);

  g_type_ensure (TF_TYPE_ACTIVITY_STRIP);
  g_type_ensure (TF_TYPE_DETAILS_PANE);
  g_type_ensure (TF_TYPE_DIFFERENCE_BAR);
  g_type_ensure (TF_TYPE_GRAPH);
  g_type_ensure (TF_TYPE_GRAPHS);
  g_type_ensure (TF_TYPE_LIVE_BAR);
  g_type_ensure (TF_TYPE_PERCENTILE_PANE);
  g_type_ensure (TF_TYPE_SEARCH_BAR);
  g_type_ensure (TF_TYPE_STATUS_LINE);
  g_type_ensure (TF_TYPE_TABLES_PANE);
  g_type_ensure (TF_TYPE_THREADS_PANE);
  g_type_ensure (TF_TYPE_TIMELINE_VIEW);
  g_type_ensure (TF_TYPE_TOOLBAR);
  g_type_ensure (TF_TYPE_WARNING_BAR);

  gtk_widget_class_set_template_from_resource (widget_class, TF_RESOURCE_PATH "/page/page.ui");
  gtk_widget_class_bind_template_child (widget_class, TfPage, states);
  gtk_widget_class_bind_template_child (widget_class, TfPage, loading);
  gtk_widget_class_bind_template_child (widget_class, TfPage, loading_controls);
  gtk_widget_class_bind_template_child (widget_class, TfPage, progress);
  gtk_widget_class_bind_template_child (widget_class, TfPage, live_bar);
  gtk_widget_class_bind_template_child (widget_class, TfPage, failure);
  gtk_widget_class_bind_template_child (widget_class, TfPage, warning_bar);
  gtk_widget_class_bind_template_child (widget_class, TfPage, toolbar);
  gtk_widget_class_bind_template_child (widget_class, TfPage, search_bar);
  gtk_widget_class_bind_template_child (widget_class, TfPage, paned);
  gtk_widget_class_bind_template_child (widget_class, TfPage, threads_pane);
  gtk_widget_class_bind_template_child (widget_class, TfPage, views);
  gtk_widget_class_bind_template_child (widget_class, TfPage, empty);
  gtk_widget_class_bind_template_child (widget_class, TfPage, no_base);
  gtk_widget_class_bind_template_child (widget_class, TfPage, graphs);
  gtk_widget_class_bind_template_child (widget_class, TfPage, callers);
  gtk_widget_class_bind_template_child (widget_class, TfPage, callees);
  gtk_widget_class_bind_template_child (widget_class, TfPage, timeline);
  gtk_widget_class_bind_template_child (widget_class, TfPage, activity_strip);
  gtk_widget_class_bind_template_child (widget_class, TfPage, tables_pane);
  gtk_widget_class_bind_template_child (widget_class, TfPage, percentile_pane);
  gtk_widget_class_bind_template_child (widget_class, TfPage, details_paned);
  gtk_widget_class_bind_template_child (widget_class, TfPage, details_pane);
  gtk_widget_class_bind_template_child (widget_class, TfPage, difference_bar);
  gtk_widget_class_bind_template_child (widget_class, TfPage, status_line);
  gtk_widget_class_bind_template_callback (widget_class, copy_failure);
}

static void
tf_page_init (TfPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
