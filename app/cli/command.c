#include "command.h"

#include "import/load.h"
#include "meter.h"
#include "query/describe.h"

#include <errno.h>
#include <gio/gunixinputstream.h>
#include <unistd.h>

#define OUTPUT_BUFFER_SIZE 65536

typedef struct {
  const TfCommand *command;
  TfCommandLine call;
  gboolean is_strict;
  gboolean wants_help;
} Session;

static void
print_message (const char *kind, const char *message)
{
  g_autofree char *clean = tf_text_repair (tf_text (message));

  fprintf (stderr, "tailfire-cli: %s%s\n", kind, clean);
}

void
tf_command_note (const char *message)
{
  print_message (_ ("note: "), message);
}

static void
print_warnings (const TfWarnings *warnings)
{
  g_auto (GStrv) messages = tf_warnings_list (warnings);

  for (size_t i = 0; messages[i] != NULL; i++)
    print_message (_ ("warning: "), messages[i]);
}

TfExitStatus
tf_command_fail (const GError *error, const char *command_name)
{
  g_autofree char *help = g_strjoin (" ", "tailfire-cli", command_name, NULL);

  fflush (stdout);
  print_message ("", error->message);
  if (g_error_matches (error, TF_ERROR, TF_ERROR_GROWTH))
    return TF_EXIT_GROWN;
  if (error->domain != G_OPTION_ERROR && !g_error_matches (error, TF_ERROR, TF_ERROR_USAGE))
    return TF_EXIT_UNUSABLE;
  fprintf (stderr, _ ("Try “%s --help”.\n"), help);
  return TF_EXIT_WRONG_CALL;
}

bool
tf_command_check_listing (const char *order, const char *orders, const char *limit_text,
                          uint32_t *limit, GError **error)
{
  if (order != NULL && !tf_parse_choice (order, orders, error))
    g_prefix_error (error, "--sort: ");
  else if (limit_text != NULL && !tf_parse_count (limit_text, limit, error))
    g_prefix_error (error, "--limit: ");
  else
    return true;
  return false;
}

static bool
parse_call (Session *session, char **arguments, GError **error)
{
  g_autofree char *program = g_strconcat ("tailfire-cli ", session->command->name, NULL);
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_auto (GStrv) copy = g_strdupv (arguments);
  g_auto (GStrv) inputs = NULL;
  const GOptionEntry entries[] = {
    { "strict", 0, 0, G_OPTION_ARG_NONE, &session->is_strict, N_ ("Fail on any warning") },
    { "help", 'h', 0, G_OPTION_ARG_NONE, &session->wants_help, N_ ("Show this help") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &inputs, NULL, N_ ("INPUT…") },
    G_OPTION_ENTRY_NULL,
  };

  g_set_prgname (program);
  g_option_context_set_summary (context, _ (session->command->summary));
  g_option_context_set_description (context,
                                    _ ("An INPUT is a file, a folder, or - for standard input."));

  /* GLib's own --help would hide the shared options behind further ones. */
  g_option_context_set_help_enabled (context, FALSE);
  if (session->command->entries != NULL)
    g_option_context_add_main_entries (context, session->command->entries, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  tf_options_add_to_context (session->call.options, context);

  if (!g_option_context_parse_strv (context, &copy, error))
    return false;
  if (session->wants_help)
    {
      g_autofree char *help = g_option_context_get_help (context, FALSE, NULL);

      fputs (help, stdout);
      return true;
    }
  if (inputs == NULL)
    return tf_fail (error, TF_ERROR_USAGE,
                    _ ("no input given; name a file, a folder, or - for standard input"));
  for (size_t i = 0; inputs[i] != NULL; i++)
    g_ptr_array_add (session->call.inputs, g_strdup (inputs[i]));
  return session->command->prepare == NULL || session->command->prepare (&session->call, error);
}

static TfRecording *
load (const char *const *arguments, const TfOptions *options, GError **error)
{
  g_autoptr (GInputStream) standard_input = g_unix_input_stream_new (STDIN_FILENO, FALSE);
  g_autoptr (GPtrArray) inputs = tf_input_array_new ();
  TfReadSettings settings = tf_options_get_read_settings (options);
  g_auto (TfWarnings) warnings = { 0 };
  TfProgress progress = { 0 };
  TfRecording *recording;
  TfMeter *meter;

  for (; *arguments != NULL; arguments++)
    g_ptr_array_add (inputs, tf_input_new_for_argument (*arguments, NULL, standard_input));

  meter = tf_meter_start (&progress);
  recording = tf_load (inputs, &settings, &progress, &warnings, NULL, error);
  tf_meter_stop (meter);
  print_warnings (&warnings);
  return recording;
}

static TfView *
open_view (const Session *session, GError **error)
{
  TfOptions *options = session->call.options;
  const char *const *base_arguments = tf_options_get_all (options, TF_OPTION_BASE_INPUT);
  g_autoptr (TfRecording) input = load ((const char *const *) session->call.inputs->pdata, options,
                                        error);
  g_autoptr (TfRecording) base_input = NULL;
  TfView *view = NULL;

  if (input == NULL)
    return NULL;
  if ((base_arguments[0] == NULL || (base_input = load (base_arguments, options, error)) != NULL) &&
      (session->command->adapt == NULL || session->command->adapt (options, input, error)))
    view = tf_view_new (input, base_input, options, NULL, NULL, error);
  print_warnings (view != NULL ? &view->warnings : &input->warnings);
  return view;
}

static void
note_caveat (const TfView *view, const TfSide *side)
{
  g_autofree char *caveat = view->is_comparison || side->is_widened
                                ? tf_describe_side_caveat (view, side)
                                : NULL;

  if (caveat != NULL)
    tf_command_note (caveat);
}

static bool
run_call (const Session *session, GError **error)
{
  g_autoptr (TfView) view = open_view (session, error);

  if (view == NULL)
    return false;
  if (view->why_empty != NULL)
    return tf_fail (error, TF_ERROR_SELECTION, "%s", view->why_empty);
  if (session->is_strict && view->warnings.count > 0)
    return tf_fail (error, TF_ERROR_INPUT, _ ("--strict: stopping because of the warnings above"));
  if (view->is_comparison)
    note_caveat (view, &view->base);
  note_caveat (view, &view->other);
  return session->command->run (view, error);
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
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  Session session = { command, { options, inputs } };
  bool is_done;

  setvbuf (stdout, buffer, _IOFBF, sizeof buffer);
  is_done = parse_call (&session, arguments, &error) &&
            (session.wants_help || run_call (&session, &error)) && flush_output (&error);

  return is_done ? TF_EXIT_DONE : tf_command_fail (error, command->name);
}
