#include "gui/page/toolbar.h"

#include "gui/model/properties.h"
#include "gui/page/chips.h"
#include "gui/page/endpoint-chooser.h"
#include "gui/widgets/helpers.h"
#include "model/quantity.h"
#include "options/comparison.h"
#include "requests/operations.h"

/* A menu builds a widget for every item. */
#define MAX_METRICS 200

struct _TfToolbar {
  GtkBox parent_instance;

  GtkWidget *threads_button;
  GtkWidget *percentiles_button;
  GtkWidget *details_button;
  GtkMenuButton *metric_button;
  GtkLabel *metric_label;
  GMenu *metric_menu;
  GtkMenuButton *endpoint_button;
  TfEndpointChooser *endpoint_chooser;
  GtkWidget *invert_button;
  GtkWidget *difference_button;
  GtkWidget *chips_window;
  GtkBox *chips;
  GtkSpinner *spinner;

  TfViewState *state;
};

G_DEFINE_FINAL_TYPE (TfToolbar, tf_toolbar, GTK_TYPE_BOX)

static void
add_metric (TfToolbar *self, const TfRecording *recording, uint32_t id)
{
  const TfMetric *metric = &recording->metrics.items[id];
  g_autofree char *selector = tf_metric_get_selector (recording, id);
  g_autofree char *total = tf_metric_format (metric, metric->total);
  g_autofree char *label = g_strdup_printf ("%s · %s", selector, total);
  g_autoptr (GMenuItem) item = tf_menu_item_new (label, "win.metric", selector);

  g_menu_append_item (self->metric_menu, item);
}

/* This is done as the menu opens, so it holds still while the input grows. */
static void
list_metrics (GtkMenuButton *button, void *data)
{
  TfToolbar *self = data;
  const TfRecording *recording = tf_view_state_get_recording (self->state);
  size_t count = recording != NULL ? recording->metrics.length : 0;

  g_menu_remove_all (self->metric_menu);
  for (uint32_t i = 0; i < MIN (count, MAX_METRICS); i++)
    add_metric (self, recording, i);

  /* There is no such action, which greys the item. */
  if (count > MAX_METRICS)
    g_menu_append (self->metric_menu, _ ("For the others, start with --metric"), "win.none");
}

/* A comparison may weigh by another than the recording's, as both inputs must have it. */
static const char *
get_default_metric (TfToolbar *self, const TfRecording *recording)
{
  const TfScene *scene = tf_view_state_get_scene (self->state);

  if (scene != NULL)
    return tf_view_get_metric (scene->view)->name;
  return recording->metrics.items[recording->default_metric].name;
}

static void
show_metric (TfToolbar *self)
{
  const TfRecording *recording = tf_view_state_get_recording (self->state);
  const char *chosen = tf_options_get (tf_view_state_get_options (self->state), TF_OPTION_METRIC);
  g_autofree char *name = NULL;
  g_autofree char *abridged = NULL;

  if (recording == NULL)
    return;
  name = tf_text_repair (tf_text (chosen != NULL ? chosen : get_default_metric (self, recording)));
  abridged = tf_text_abridge (name);
  gtk_label_set_text (self->metric_label, abridged);
  gtk_widget_set_visible (GTK_WIDGET (self->metric_button),
                          recording->metrics.length > 1 || chosen != NULL);
}

static void
show_chips (TfToolbar *self)
{
  tf_chips_fill (self->chips, self->state);

  /* Without chips, it would be a stop for Tab that shows nothing. */
  gtk_widget_set_can_focus (self->chips_window,
                            gtk_widget_get_first_child (GTK_WIDGET (self->chips)) != NULL);
}

/* Chips name threads of the recording. They hold still while it grows, so that they can be clicked.
 */
static void
on_recording_changed (TfToolbar *self)
{
  const TfRecording *recording = tf_view_state_get_recording (self->state);

  if (recording == NULL)
    return;
  gtk_widget_set_visible (self->threads_button, recording->threads.length > 0);
  if (!tf_loader_is_following (tf_view_state_get_loader (self->state)))
    show_chips (self);
}

static const char *
name_endpoint (const TfScene *scene, const TfOptions *options)
{
  const TfFunctions *names = &scene->view->profile->endpoints.names;
  const char *const *chosen = tf_options_get_all (options, TF_OPTION_ENDPOINT);
  uint32_t count = tf_functions_get_count (names);

  if (chosen[0] == NULL)
    return count == 1 ? tf_function_get_operation (tf_functions_get (names, 0))
                      : _ ("All Endpoints");
  if (chosen[1] != NULL)
    return _ ("Several Endpoints");

  for (uint32_t i = 0; i < count; i++)
    if (g_str_equal (tf_functions_get (names, i)->name.data, chosen[0]))
      return tf_function_get_operation (tf_functions_get (names, i));
  return chosen[0];
}

static void
show_endpoint (TfToolbar *self)
{
  const TfScene *scene = tf_view_state_get_scene (self->state);
  bool has_traces = scene != NULL && scene->view->profile->traces != NULL;
  g_autofree char *name = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self->endpoint_button), has_traces);
  if (!has_traces)
    return;
  name = tf_text_repair (tf_text (name_endpoint (scene, tf_view_state_get_options (self->state))));
  tf_menu_button_set_text (self->endpoint_button, name);
}

static void
offer_buttons (TfToolbar *self)
{
  TfMode mode = tf_view_state_get_mode (self->state);

  gtk_widget_set_visible (self->invert_button, mode == TF_MODE_GRAPH);
  gtk_widget_set_visible (self->difference_button,
                          mode != TF_MODE_TIMELINE &&
                              tf_options_compare (tf_view_state_get_options (self->state)));
}

void
tf_toolbar_offer_panes (TfToolbar *self, bool has_percentiles, bool has_details)
{
  gtk_widget_set_visible (self->percentiles_button, has_percentiles);
  gtk_widget_set_visible (self->details_button, has_details);
}

void
tf_toolbar_set_state (TfToolbar *self, TfViewState *state)
{
  self->state = g_object_ref (state);
  g_object_bind_property (state, "working", self->spinner, "spinning", G_BINDING_SYNC_CREATE);
  tf_object_watch (state, G_CALLBACK (show_metric), self, "options", "recording", "scene", NULL);
  tf_object_watch (state, G_CALLBACK (show_chips), self, "options", NULL);
  tf_object_watch (state, G_CALLBACK (on_recording_changed), self, "recording", NULL);
  tf_object_watch (state, G_CALLBACK (show_endpoint), self, "options", "scene", NULL);
  tf_object_watch (state, G_CALLBACK (offer_buttons), self, "mode", "options", NULL);
  tf_endpoint_chooser_set_state (self->endpoint_chooser, state);
}

static void
finalize (GObject *object)
{
  TfToolbar *self = TF_TOOLBAR (object);

  g_clear_object (&self->state);

  G_OBJECT_CLASS (tf_toolbar_parent_class)->finalize (object);
}

static void
tf_toolbar_class_init (TfToolbarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;

  g_type_ensure (TF_TYPE_ENDPOINT_CHOOSER);
  gtk_widget_class_set_template_from_resource (widget_class, TF_RESOURCE_PATH "/page/toolbar.ui");
  gtk_widget_class_bind_template_child (widget_class, TfToolbar, threads_button);
  gtk_widget_class_bind_template_child (widget_class, TfToolbar, percentiles_button);
  gtk_widget_class_bind_template_child (widget_class, TfToolbar, details_button);
  gtk_widget_class_bind_template_child (widget_class, TfToolbar, metric_button);
  gtk_widget_class_bind_template_child (widget_class, TfToolbar, metric_label);
  gtk_widget_class_bind_template_child (widget_class, TfToolbar, metric_menu);
  gtk_widget_class_bind_template_child (widget_class, TfToolbar, endpoint_button);
  gtk_widget_class_bind_template_child (widget_class, TfToolbar, endpoint_chooser);
  gtk_widget_class_bind_template_child (widget_class, TfToolbar, invert_button);
  gtk_widget_class_bind_template_child (widget_class, TfToolbar, difference_button);
  gtk_widget_class_bind_template_child (widget_class, TfToolbar, chips_window);
  gtk_widget_class_bind_template_child (widget_class, TfToolbar, chips);
  gtk_widget_class_bind_template_child (widget_class, TfToolbar, spinner);
}

static void
tf_toolbar_init (TfToolbar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->metric_button, list_metrics, self, NULL);
}
