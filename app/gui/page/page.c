#include "gui/page/page-private.h"

#include "gui/compat.h"
#include "gui/model/properties.h"
#include "gui/model/scene-facts.h"
#include "gui/settings.h"
#include "gui/widgets/helpers.h"
#include "remote/go-profile.h"

G_DEFINE_FINAL_TYPE (TfPage, tf_page, ADW_TYPE_BIN)

static const char *
explain_emptiness (TfPage *self)
{
  const TfOptions *options = tf_view_state_get_options (self->state);
  TfEmptyReason reason = tf_view_state_get_empty_reason (self->state);

  if (reason == TF_EMPTY_ONE_UNIT)
    return _ (
        "Percentiles need several requests, files or slices of time. This profile can be compared with another.");
  if (reason == TF_EMPTY_NOTHING_LEFT && tf_options_has (options, TF_OPTION_EXCLUDE_THREAD, "*"))
    return _ ("Check a thread in the Threads pane.");
  return tf_view_state_get_empty_message (self->state);
}

/* Returns the name of the page of the stack of views to show, whose text it has filled in. */
static const char *
prepare_view (TfPage *self)
{
  TfEmptyReason reason = tf_view_state_get_empty_reason (self->state);

  if (reason == TF_EMPTY_NOTHING_LEFT)
    {
      tf_status_page_set_text (self->empty, explain_emptiness (self));
      return "empty";
    }
  if (reason != TF_EMPTY_NONE)
    {
      tf_status_page_set_text (self->no_base, explain_emptiness (self));
      return "no-base";
    }
  if (tf_view_state_get_mode (self->state) == TF_MODE_CALLERS)
    return "callers";
  if (tf_view_state_get_scene (self->state)->timeline == NULL)
    return "graphs";
  return tf_view_state_get_scene (self->state)->timeline->is_waterfall ? "waterfall" : "timeline";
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
  bool is_other_view = tf_stack_show (self->views, prepare_view (self));

  tf_load_progress_set_loader (self->progress, NULL);
  tf_page_update_panes (self);
  if ((is_new || (is_other_view && had_focus)) &&
      gtk_widget_get_child_visible (gtk_widget_get_parent (GTK_WIDGET (self))))
    focus_view (GTK_WIDGET (self), NULL, NULL);
}

static void
show_loading (TfPage *self)
{
  TfLoader *loader = tf_view_state_get_loader (self->state);
  TfLoader *base = tf_view_state_get_base_loader (self->state);
  bool is_waiting = tf_loader_is_following (loader) && !tf_view_state_is_working (self->state);
  const TfInput *input;

  if (tf_loader_get_receiver (loader) != NULL && tf_loader_is_following (loader))
    {
      tf_stack_show (self->states, "receiving");
      return;
    }

  if (base != NULL && !tf_loader_is_loading (loader))
    loader = base;
  input = tf_loader_get_inputs (loader)->pdata[0];

  if (is_waiting)
    adw_status_page_set_title (self->loading, _ ("Waiting for Samples…"));
  else if (input->address != NULL && tf_is_go_address (input->address))
    adw_status_page_set_title (self->loading, _ ("Profiling…"));
  else if (input->address != NULL)
    adw_status_page_set_title (self->loading, _ ("Downloading…"));
  else
    adw_status_page_set_title (self->loading, _ ("Reading…"));
  tf_status_page_set_text (self->loading, tf_loader_get_title (loader));
  tf_load_progress_set_loader (self->progress, loader);
  gtk_widget_set_visible (self->loading_controls, !is_waiting);
  tf_stack_show (self->states, "loading");
}

static void
show_failure (TfPage *self)
{
  TfLoader *loader = tf_view_state_get_loader (self->state);
  TfRecorder *recorder = tf_loader_get_recorder (loader);
  bool has_recorder_failed = recorder != NULL &&
                             tf_recorder_get_state (recorder) == TF_RECORDER_FAILED;

  if (has_recorder_failed && tf_loader_get_receiver (loader) != NULL)
    adw_status_page_set_title (self->failure, _ ("Could Not Receive Traces"));
  else if (has_recorder_failed)
    adw_status_page_set_title (self->failure, _ ("Could Not Record"));
  else
    adw_status_page_set_title (self->failure, _ ("Could Not Open the Profile"));
  tf_status_page_set_text (self->failure, tf_loader_get_error (loader));
  tf_stack_show (self->states, "failure");
}

/* A remedy is often a command. */
static void
copy_failure (TfPage *self)
{
  tf_widget_copy_text (GTK_WIDGET (self),
                       tf_loader_get_error (tf_view_state_get_loader (self->state)));
}

static bool
has_answer (TfPage *self)
{
  return tf_view_state_get_scene (self->state) != NULL ||
         tf_view_state_get_empty_reason (self->state) != TF_EMPTY_NONE;
}

static void
show_answer (TfPage *self)
{
  if (has_answer (self))
    show_content (self);
}

static void
show_wait (TfPage *self)
{
  if (has_answer (self))
    return;
  if (tf_loader_get_error (tf_view_state_get_loader (self->state)) == NULL ||
      tf_view_state_is_working (self->state))
    show_loading (self);
  else
    show_failure (self);
}

static void
offer_waiting (TfPage *self)
{
  tf_waiting_bar_set_scene (self->waiting_bar, tf_view_state_get_scene (self->state));
}

static void
show_warnings (TfPage *self)
{
  g_auto (GStrv) warnings = tf_view_state_list_warnings (self->state);
  const TfScene *scene = tf_view_state_get_scene (self->state);

  tf_warning_bar_set_warnings (self->warning_bar, warnings);
  tf_warning_bar_offer_symbols (self->warning_bar,
                                scene != NULL && tf_modules_are_missed (
                                                     &tf_scene_get_recording (scene)->modules));
}

static void
apply_preferences (TfPage *self)
{
  TfSceneSettings preferences = tf_settings_get_scene ();

  if (self->state == NULL)
    return;
  preferences.has_no_finding = tf_investigation_is_calm (self->investigation);
  tf_view_state_set_preferences (self->state, preferences);
}

static void
show_mood (TfPage *self)
{
  const TfScene *scene = tf_view_state_get_scene (self->state);

  tf_widget_set_class (GTK_WIDGET (self), "calm", scene != NULL && tf_scene_is_calm (scene));
}

static void
list_matching_requests (GtkWidget *widget, const char *name, GVariant *parameter)
{
  TfPage *self = TF_PAGE (widget);

  if (tf_search_term_is_empty (tf_view_state_get_search (self->state)))
    return;
  tf_page_set_shows (self, TF_PANE_TABLES, true);
  tf_tables_pane_show_requests (self->tables_pane, tf_view_state_get_search (self->state));
}

TfPage *
tf_page_new (void)
{
  return g_object_new (TF_TYPE_PAGE, NULL);
}

void
tf_page_set_state (TfPage *self, TfViewState *state, TfInitialView initial)
{
  TfLoader *loader = tf_view_state_get_loader (state);
  TfNavigator *navigator = tf_view_state_get_navigator (state);
  TfCallers *callers = tf_view_state_get_callers (state);

  g_return_if_fail (self->state == NULL);

  self->state = g_object_ref (state);
  self->investigation = tf_investigation_new (state, initial);
  tf_settings_watch_scene (G_CALLBACK (apply_preferences), self);
  tf_object_watch (self->investigation, G_CALLBACK (apply_preferences), self, "calm", NULL);

  if (tf_loader_get_receiver (loader) != NULL)
    tf_receiver_status_set_receiver (self->receiver_status, tf_loader_get_receiver (loader));
  tf_live_bar_set_loader (self->live_bar, loader);
  tf_download_bar_set_state (self->download_bar, state);
  tf_graphs_set_navigator (self->graphs, navigator);
  tf_timeline_view_set_navigator (self->timeline, navigator);
  tf_waterfall_view_set_navigator (self->waterfall, navigator);
  tf_graph_set_callers (self->callers, callers, TF_HALF_CALLERS);
  tf_graph_set_callers (self->callees, callers, TF_HALF_CALLEES);
  tf_toolbar_set_state (self->toolbar, state);
  tf_base_bar_set_state (self->base_bar, state);
  tf_search_bar_set_state (self->search_bar, state);
  tf_activity_pane_set_state (self->activity_pane, state);
  tf_tables_pane_set_investigation (self->tables_pane, self->investigation);
  tf_threads_pane_set_state (self->threads_pane, state);
  tf_percentile_pane_set_state (self->percentile_pane, state);
  tf_details_pane_set_investigation (self->details_pane, self->investigation);
  tf_status_line_set_state (self->status_line, state);

  tf_object_watch (state, G_CALLBACK (show_answer), self, "scene", "mode", "empty-reason",
                   "empty-message", NULL);
  tf_object_watch (state, G_CALLBACK (show_wait), self, "working", "base-loader", "empty-reason",
                   NULL);
  tf_object_watch (loader, G_CALLBACK (show_wait), self, "error", "following", NULL);
  tf_object_watch (state, G_CALLBACK (show_warnings), self, "warnings", "scene", NULL);
  tf_object_watch (state, G_CALLBACK (show_mood), self, "scene", NULL);
  tf_object_watch (state, G_CALLBACK (offer_waiting), self, "scene", NULL);
  tf_page_init_panes (self);
}

void
tf_page_close (TfPage *self)
{
  tf_investigation_close (self->investigation);
  tf_view_state_close (self->state);
}

TfViewState *
tf_page_get_state (TfPage *self)
{
  return self->state;
}

TfInvestigation *
tf_page_get_investigation (TfPage *self)
{
  return self->investigation;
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

  if (self->state != NULL)
    {
      g_signal_handlers_disconnect_by_data (tf_view_state_get_loader (self->state), self);
      tf_page_close (self);
    }
  g_clear_object (&self->investigation);
  g_clear_object (&self->state);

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
  gtk_widget_class_install_action (widget_class, "page.list-matching-requests", NULL,
                                   list_matching_requests);

  g_type_ensure (TF_TYPE_ACTIVITY_PANE);
  g_type_ensure (TF_TYPE_BASE_BAR);
  g_type_ensure (TF_TYPE_DETAILS_PANE);
  g_type_ensure (TF_TYPE_DOWNLOAD_BAR);
  g_type_ensure (TF_TYPE_GRAPH);
  g_type_ensure (TF_TYPE_GRAPHS);
  g_type_ensure (TF_TYPE_LIVE_BAR);
  g_type_ensure (TF_TYPE_LOAD_PROGRESS);
  g_type_ensure (TF_TYPE_PERCENTILE_PANE);
  g_type_ensure (TF_TYPE_RECEIVER_STATUS);
  g_type_ensure (TF_TYPE_SEARCH_BAR);
  g_type_ensure (TF_TYPE_STATUS_LINE);
  g_type_ensure (TF_TYPE_TABLES_PANE);
  g_type_ensure (TF_TYPE_THREADS_PANE);
  g_type_ensure (TF_TYPE_TIMELINE_VIEW);
  g_type_ensure (TF_TYPE_TOOLBAR);
  g_type_ensure (TF_TYPE_WAITING_BAR);
  g_type_ensure (TF_TYPE_WARNING_BAR);
  g_type_ensure (TF_TYPE_WATERFALL_VIEW);

  gtk_widget_class_set_template_from_resource (widget_class, TF_RESOURCE_PATH "/page/page.ui");
  gtk_widget_class_bind_template_child (widget_class, TfPage, states);
  gtk_widget_class_bind_template_child (widget_class, TfPage, loading);
  gtk_widget_class_bind_template_child (widget_class, TfPage, loading_controls);
  gtk_widget_class_bind_template_child (widget_class, TfPage, progress);
  gtk_widget_class_bind_template_child (widget_class, TfPage, live_bar);
  gtk_widget_class_bind_template_child (widget_class, TfPage, download_bar);
  gtk_widget_class_bind_template_child (widget_class, TfPage, receiver_status);
  gtk_widget_class_bind_template_child (widget_class, TfPage, failure);
  gtk_widget_class_bind_template_child (widget_class, TfPage, warning_bar);
  gtk_widget_class_bind_template_child (widget_class, TfPage, waiting_bar);
  gtk_widget_class_bind_template_child (widget_class, TfPage, toolbar);
  gtk_widget_class_bind_template_child (widget_class, TfPage, base_bar);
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
  gtk_widget_class_bind_template_child (widget_class, TfPage, activity_pane);
  gtk_widget_class_bind_template_child (widget_class, TfPage, tables_pane);
  gtk_widget_class_bind_template_child (widget_class, TfPage, percentile_pane);
  gtk_widget_class_bind_template_child (widget_class, TfPage, details_paned);
  gtk_widget_class_bind_template_child (widget_class, TfPage, details_pane);
  gtk_widget_class_bind_template_child (widget_class, TfPage, waterfall);
  gtk_widget_class_bind_template_child (widget_class, TfPage, status_line);
  gtk_widget_class_bind_template_callback (widget_class, copy_failure);
}

static void
tf_page_init (TfPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
