/* The window's actions that record a program, or receive traces. */

#include "gui/window/window-private.h"

#include "gui/dialogs/record-dialog.h"
#include "gui/settings.h"

#define OUTPUT_HEIGHT 240

static void
release_application (GApplication *application, GParamSpec *spec, TfRecorder *recorder)
{
  if (tf_recorder_has_ended (recorder))
    g_application_release (application);
}

static GtkWidget *
create_output_view (const char *output)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", output, "wrap", TRUE, "wrap-mode",
                                   PANGO_WRAP_WORD_CHAR, "xalign", 0.0F, "selectable", TRUE,
                                   "can-focus", FALSE, "width-chars", 40, NULL);

  gtk_widget_add_css_class (label, "monospace");
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", label, "hscrollbar-policy",
                       GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "min-content-height",
                       OUTPUT_HEIGHT / 2, "max-content-height", OUTPUT_HEIGHT, NULL);
}

/* Its graph would look like any other, though it is only of a program that gave up. */
static void
report_failed_command (TfWindow *self, GParamSpec *spec, TfRecorder *recorder)
{
  const TfRecordOutcome *outcome = tf_recorder_get_outcome (recorder);
  GtkWidget *alert;

  if (outcome->failure == NULL || !gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  alert = tf_alert_new (_ ("The Command Failed"), outcome->failure);
  if (outcome->output != NULL && outcome->output[0] != '\0')
    g_object_set (alert, "extra-child", create_output_view (outcome->output), NULL);
  tf_alert_add_response (alert, "close", _ ("_Close"), false);
  g_object_set (alert, "default-response", "close", NULL);
  tf_dialog_present (alert, GTK_WINDOW (self), NULL);
}

static char *
get_folder (void)
{
  return g_build_filename (g_get_user_data_dir (), "tailfire", "recordings", NULL);
}

/* The application stays until the file is complete, even if its window is closed. */
static void
open_recorder (TfWindow *self, TfRecorder *recorder, int64_t duration, const TfOptions *options)
{
  GApplication *application = g_application_get_default ();
  g_autoptr (TfLoader) loader = NULL;

  g_application_hold (application);
  g_signal_connect_swapped (recorder, "notify::state", G_CALLBACK (release_application),
                            application);
  g_signal_connect_object (recorder, "notify::state", G_CALLBACK (report_failed_command), self,
                           G_CONNECT_SWAPPED);

  loader = tf_loader_new_for_recorder (recorder, duration);
  tf_window_open (self, loader, options, (TfInitialView){ 0 });
}

static void
start (TfWindow *self, const TfRecordSettings *settings, const char *program,
       const TfOptions *options)
{
  g_autofree char *folder = get_folder ();
  g_autoptr (GError) error = NULL;
  g_autoptr (TfRecorder) recorder = tf_recorder_new (settings, folder, program, &error);

  if (recorder != NULL)
    open_recorder (self, recorder, 0, options);
  else
    tf_window_show_failure (self, _ ("Could Not Record"), error);
}

void
tf_window_receive (TfWindow *self, TfListenSettings settings, int64_t duration,
                   const TfOptions *options)
{
  g_autofree char *folder = get_folder ();
  g_autoptr (GError) error = NULL;
  g_autoptr (TfReceiver) receiver = tf_receiver_new (settings, &error);
  g_autoptr (TfRecorder) recorder = NULL;

  if (receiver != NULL)
    recorder = tf_recorder_new_for_receiver (receiver, folder, &error);
  if (recorder != NULL)
    open_recorder (self, recorder, duration, options);
  else
    tf_window_show_failure (self, _ ("Could Not Receive Traces"), error);
}

static void
receive (GSimpleAction *action, GVariant *parameter, void *data)
{
  TfListenSettings settings = {
    .port = (uint16_t) g_settings_get_int (tf_settings_get (), "receive-port"),
  };

  tf_window_receive (data, settings, 0, NULL);
}

static void
start_first_run (GtkWindow *window, const TfRecordSettings *settings, const char *program)
{
  start (TF_WINDOW (window), settings, program, NULL);
}

static void
record (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_record_dialog_show (data, start_first_run);
}

/* Two runs of a command do the same work, so it is what each costs in all that differs. */
static void
record_again (GSimpleAction *action, GVariant *parameter, void *data)
{
  TfRecorder *last = tf_loader_get_recorder (tf_window_get_loader (data));
  const TfRecordSettings *settings = tf_recorder_get_settings (last);
  g_autoptr (TfOptions) options = tf_options_new ();

  tf_options_add (options, TF_OPTION_BASE_INPUT, tf_recorder_get_path (last), NULL);
  if (settings->command != NULL && settings->timed_function == NULL)
    tf_options_add (options, TF_OPTION_NORMALIZE, "none", NULL);
  start (data, settings, tf_recorder_get_program (last), options);
}

static void
update_actions (TfWindow *self)
{
  TfLoader *loader = tf_window_get_loader (self);
  TfRecorder *recorder = loader != NULL ? tf_loader_get_recorder (loader) : NULL;

  tf_window_enable_action (self, "record-again",
                           recorder != NULL && tf_recorder_get_settings (recorder) != NULL &&
                               tf_recorder_get_state (recorder) == TF_RECORDER_FINISHED);
}

void
tf_window_init_record_actions (TfWindow *self)
{
  static const GActionEntry actions[] = {
    { "receive", receive },
    { "record", record },
    { "record-again", record_again },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  tf_signal_group_watch (self->loader_signals, G_CALLBACK (update_actions), self, "following",
                         "loading", NULL);
  update_actions (self);
}
