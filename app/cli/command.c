#include "command.h"

#include "import/load.h"
#include "meter.h"

#include <errno.h>
#include <gio/gunixinputstream.h>
#include <unistd.h>

#define OUTPUT_BUFFER_SIZE 65536

typedef struct {
  const TfCommand *command;
  TfOptions *options;
  GStrv inputs;
  gboolean is_strict;
  gboolean wants_help;
} Call;

static void
print_message (const char *kind, const char *message)
{
  g_autofree char *clean = tf_text_repair (tf_text (message));

  fprintf (stderr, "tailfire-cli: %s%s\n", kind, clean);
}

static void
print_warnings (const TfWarnings *warnings)
{
  g_auto (GStrv) messages = tf_warnings_list (warnings);

  for (size_t i = 0; messages[i] != NULL; i++)
    print_message (_ ("warning: "), messages[i]);
}

TfExitStatus
tf_command_report (const GError *error, const char *command_name)
{
  g_autofree char *help = g_strjoin (" ", "tailfire-cli", command_name, NULL);

  print_message ("", error->message);
  if (error->domain != G_OPTION_ERROR && !g_error_matches (error, TF_ERROR, TF_ERROR_USAGE))
    return TF_EXIT_UNUSABLE;
  fprintf (stderr, _ ("Try “%s --help”.\n"), help);
  return TF_EXIT_WRONG_CALL;
}

static bool
parse_call (Call *call, char **arguments, GError **error)
{
  g_autofree char *program = g_strconcat ("tailfire-cli ", call->command->name, NULL);
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_auto (GStrv) copy = g_strdupv (arguments);
  const GOptionEntry entries[] = {
    { "strict", 0, 0, G_OPTION_ARG_NONE, &call->is_strict, N_ ("Fail on any warning") },
    { "help", 'h', 0, G_OPTION_ARG_NONE, &call->wants_help, N_ ("Show this help") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &call->inputs, NULL, N_ ("INPUT…") },
    G_OPTION_ENTRY_NULL,
  };

  g_set_prgname (program);
  g_option_context_set_summary (context, _ (call->command->summary));
  g_option_context_set_description (context,
                                    _ ("An INPUT is a file, a folder, or - for standard input."));

  /* GLib's own --help would hide the shared options behind further ones. */
  g_option_context_set_help_enabled (context, FALSE);
  if (call->command->entries != NULL)
    g_option_context_add_main_entries (context, call->command->entries, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  tf_options_add_to_context (call->options, context);

  if (!g_option_context_parse_strv (context, &copy, error))
    return false;
  if (call->wants_help)
    {
      g_autofree char *help = g_option_context_get_help (context, FALSE, NULL);

      fputs (help, stdout);
      return true;
    }
  if (call->inputs == NULL)
    return tf_fail (error, TF_ERROR_USAGE,
                    _ ("no input given; name a file, a folder, or - for standard input"));
  return call->command->prepare == NULL || call->command->prepare (call->options, error);
}

static TfView *
open_view (const Call *call, GError **error)
{
  g_autoptr (GInputStream) standard_input = g_unix_input_stream_new (STDIN_FILENO, FALSE);
  g_autoptr (GPtrArray) inputs = tf_input_array_new ();
  TfReadSettings settings = tf_options_get_read_settings (call->options);
  g_autoptr (TfRecording) recording = NULL;
  g_auto (TfWarnings) warnings = { 0 };
  TfProgress progress = { 0 };
  TfMeter *meter;
  TfView *view;

  for (size_t i = 0; call->inputs[i] != NULL; i++)
    g_ptr_array_add (inputs, tf_input_new_for_argument (call->inputs[i], NULL, standard_input));

  meter = tf_meter_start (&progress);
  recording = tf_load (inputs, &settings, &progress, &warnings, NULL, error);
  view = recording != NULL ? tf_view_new (recording, call->options, NULL, NULL, error) : NULL;
  tf_meter_stop (meter);

  if (view != NULL)
    print_warnings (&view->warnings);
  else
    print_warnings (recording != NULL ? &recording->warnings : &warnings);
  return view;
}

static bool
run_call (const Call *call, GError **error)
{
  g_autoptr (TfView) view = open_view (call, error);

  if (view == NULL)
    return false;
  if (view->why_empty != NULL)
    return tf_fail (error, TF_ERROR_SELECTION, "%s", view->why_empty);
  if (call->is_strict && view->warnings.count > 0)
    return tf_fail (error, TF_ERROR_INPUT, _ ("--strict: stopping because of the warnings above"));
  return call->command->run (view, error);
}

static bool
flush_output (GError **error)
{
  if (fflush (stdout) != 0 || ferror (stdout))
    return tf_fail (error, TF_ERROR_OUTPUT, _ ("cannot write to standard output: %s"),
                    g_strerror (errno));
  return true;
}

TfExitStatus
tf_command_execute (const TfCommand *command, char **arguments)
{
  static char buffer[OUTPUT_BUFFER_SIZE];
  g_autoptr (TfOptions) options = tf_options_new ();
  g_autoptr (GError) error = NULL;
  Call call = { command, options };
  bool is_done;

  setvbuf (stdout, buffer, _IOFBF, sizeof buffer);
  is_done = parse_call (&call, arguments, &error) &&
            (call.wants_help || run_call (&call, &error)) && flush_output (&error);
  g_strfreev (call.inputs);
  return is_done ? TF_EXIT_DONE : tf_command_report (error, command->name);
}
