#include "gui/application.h"

#include "gui/compat.h"
#include "gui/dialogs/preferences-dialog.h"
#include "gui/invocation.h"
#include "gui/out-of-memory.h"
#include "gui/settings.h"
#include "gui/widgets/relayout.h"
#include "gui/window/window.h"

#include <glib-unix.h>

struct _TfApplication {
  AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE (TfApplication, tf_application, ADW_TYPE_APPLICATION)

static void
tell_of_lack_of_memory (GtkWindow *window)
{
  GtkWidget *alert = tf_alert_new (
      _ ("Tailfire Ran Out of Memory"),
      _ ("A profile needed more memory than there is, so Tailfire had to start again. Your files and recordings are unharmed. Try fewer tabs, or a smaller profile."));

  tf_alert_add_response (alert, "close", _ ("_Close"), false);
  tf_dialog_present (alert, window, NULL);
}

static void
remember_tabs (void *application)
{
  GtkWindow *window = gtk_application_get_active_window (application);

  if (TF_IS_WINDOW (window))
    tf_window_remember_open_tabs (TF_WINDOW (window));
  g_settings_sync ();
}

static TfWindow *
present_window (GApplication *application)
{
  GtkWindow *window = gtk_application_get_active_window (GTK_APPLICATION (application));

  if (!TF_IS_WINDOW (window))
    window = GTK_WINDOW (tf_window_new (GTK_APPLICATION (application)));
  gtk_window_present (window);
  if (tf_out_of_memory_take_notice ())
    tell_of_lack_of_memory (window);
  return TF_WINDOW (window);
}

static void
activate (GApplication *application)
{
  present_window (application);
}

static const TfOption path_options[] = { TF_OPTION_BASE_INPUT, TF_OPTION_SYSROOT,
                                         TF_OPTION_SYMBOLS };

/* The running instance has another working directory. */
static void
anchor_paths (TfOptions *options, TfOption option, const char *directory)
{
  g_auto (GStrv) paths = g_strdupv ((GStrv) tf_options_get_all (options, option));

  tf_options_remove (options, option, NULL);
  for (size_t i = 0; paths[i] != NULL; i++)
    {
      g_autoptr (TfInput) input = tf_input_new_for_argument (paths[i], directory, NULL);

      tf_options_add (options, option, input->path != NULL ? input->path : paths[i], NULL);
    }
}

static void
open_invocation (TfWindow *window, GPtrArray *inputs, const TfInvocation *invocation)
{
  TfLoaderSettings settings = {
    .example = invocation->example != NULL ? invocation->example->name : NULL,
    .follows = invocation->following.follows,
    .duration = invocation->duration,
  };
  TfInitialView initial = { .kind = invocation->view_kind, .function = invocation->function };
  g_autoptr (TfLoader) loader = tf_loader_new (inputs, settings);

  tf_window_open (window, loader, invocation->options, initial);
}

static int
handle_command_line (GApplication *application, GApplicationCommandLine *command_line)
{
  g_auto (GStrv) arguments = g_application_command_line_get_arguments (command_line, NULL);
  g_autoptr (GInputStream) standard_input = g_application_command_line_get_stdin (command_line);
  g_autoptr (GPtrArray) inputs = tf_input_array_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (TfInvocation) invocation = tf_invocation_parse (arguments, &error);
  TfWindow *window;

  if (invocation == NULL)
    {
      g_application_command_line_printerr (command_line, "tailfire: %s\n", error->message);
      return EXIT_FAILURE;
    }

  if (invocation->example != NULL)
    tf_example_open (invocation->example, inputs, invocation->options);
  for (size_t i = 0; invocation->inputs != NULL && invocation->inputs[i] != NULL; i++)
    g_ptr_array_add (inputs,
                     tf_input_new_for_argument (invocation->inputs[i],
                                                g_application_command_line_get_cwd (command_line),
                                                standard_input));

  for (size_t i = 0; i < G_N_ELEMENTS (path_options); i++)
    anchor_paths (invocation->options, path_options[i],
                  g_application_command_line_get_cwd (command_line));

  window = present_window (application);
  if (inputs->len > 0)
    open_invocation (window, inputs, invocation);
  if (invocation->receives)
    tf_window_receive (window, invocation->listening, invocation->duration, invocation->options);
  return EXIT_SUCCESS;
}

static void
show_about (GSimpleAction *action, GVariant *parameter, void *data)
{
  GtkWidget *dialog = tf_about_dialog_new ();

  g_object_set (dialog, "application-name", "Tailfire", "application-icon", TF_APP_ID, "version",
                TF_VERSION, "developer-name", _ ("The Tailfire authors"), "comments",
                _ ("Find out why P99 is slower than P50"),
                /* Translators: say here who or what made the translation. */
                "translator-credits", _ ("translator-credits"), "license-type", GTK_LICENSE_MIT_X11,
                NULL);
  tf_dialog_present (dialog, gtk_application_get_active_window (data), NULL);
}

static void
show_preferences (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_preferences_show (gtk_application_get_active_window (data));
}

static void
apply_style (GSettings *settings)
{
  static const AdwColorScheme schemes[] = { ADW_COLOR_SCHEME_DEFAULT, ADW_COLOR_SCHEME_FORCE_LIGHT,
                                            ADW_COLOR_SCHEME_FORCE_DARK };

  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      schemes[g_settings_get_enum (settings, "style")]);
}

static void
quit (GSimpleAction *action, GVariant *parameter, void *data)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (data));

  for (const GList *window = windows; window != NULL; window = window->next)
    {
      tf_dialog_close_all (window->data);
      gtk_window_close (window->data);
    }
}

/* Ctrl+C closes the windows, so that a recording is completed. A second one does not wait. */
static gboolean
on_interruption (void *application)
{
  quit (NULL, NULL, application);
  return G_SOURCE_REMOVE;
}

static void
start_up (GApplication *application)
{
  static const GActionEntry actions[] = {
    { "about", show_about },
    { "preferences", show_preferences },
    { "quit", quit },
  };
  static const struct {
    const char *action;
    const char *keys[3];
  } accelerators[] = {
    { "app.quit", { "<Control>q" } },
    { "app.preferences", { "<Control>comma" } },
    { "win.show-help-overlay", { "<Control>question" } },
    { "win.help", { "F1" } },
    { "win.open", { "<Control>o" } },
    { "win.open-folder", { "<Control><Shift>o" } },
    { "win.reload", { "<Control>r", "F5" } },
    { "win.record", { "<Control><Shift>r" } },
    { "win.open-jaeger", { "<Control>j" } },
    { "win.follow", { "<Control>l" } },
    { "win.pause", { "<Control>p" } },
    { "win.snapshot", { "<Control>t" } },
    { "win.close-tab", { "<Control>w" } },
    { "win.reopen-tab", { "<Control><Shift>t" } },
    { "win.save-view", { "<Control>s" } },
    { "win.back", { "<Alt>Left", "Back" } },
    { "win.forward", { "<Alt>Right", "Forward" } },
    { "win.search", { "<Control>f" } },
    { "win.next-match", { "<Control>g" } },
    { "win.previous-match", { "<Control><Shift>g" } },
    { "win.show-threads", { "F9" } },
    { "win.show-details", { "<Control>F9" } },
    { "win.view::graph", { "<Control>1" } },
    { "win.view::compare", { "<Control>2" } },
    { "win.view::callers", { "<Control>3" } },
    { "win.export::svg", { "<Control>e" } },
    { "win.view::timeline", { "<Control>4" } },
    { "win.show-tables", { "<Shift>F9" } },
  };

  G_APPLICATION_CLASS (tf_application_parent_class)->startup (application);

  g_set_application_name ("Tailfire");
  g_unix_signal_add (SIGINT, on_interruption, application);
  g_unix_signal_add (SIGTERM, on_interruption, application);
  tf_compat_init ();
  tf_relayout_init ();
  gtk_window_set_default_icon_name (TF_APP_ID);
  g_signal_connect (tf_settings_get (), "changed::style", G_CALLBACK (apply_style), NULL);
  apply_style (tf_settings_get ());
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
  for (size_t i = 0; i < G_N_ELEMENTS (accelerators); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (application), accelerators[i].action,
                                           accelerators[i].keys);
}

static void
tf_application_class_init (TfApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->startup = start_up;
  application_class->activate = activate;
  application_class->command_line = handle_command_line;
}

static void
tf_application_init (TfApplication *self)
{
  tf_out_of_memory_watch (remember_tabs, self);
}

TfApplication *
tf_application_new (void)
{
  return g_object_new (TF_TYPE_APPLICATION, "application-id", TF_APP_ID, "flags",
                       G_APPLICATION_HANDLES_COMMAND_LINE, NULL);
}
