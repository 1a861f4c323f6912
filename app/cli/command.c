#include "command.h"

#include "analysis/describe.h"
#include "follow/follow.h"
#include "load.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

#define OUTPUT_BUFFER_SIZE 65536
#define CLEAR_SCREEN "\033[H\033[2J"

typedef struct {
  const TfCommand *command;
  TfCommandLine call;
  gboolean is_strict;
  gboolean wants_help;
  TfFollowOptions following;
  TfFollowControl control;

  TfRecording *base; /* once it is loaded */
  bool redraws;      /* the terminal shows each snapshot */
} Session;

static atomic_bool *interruption;

static void
on_interruption (int number)
{
  *interruption = true;
}

void
tf_command_catch_interruption (atomic_bool *flag, bool is_impatient)
{
  static const int numbers[] = { SIGINT, SIGTERM, SIGHUP };
  struct sigaction action = { .sa_handler = on_interruption,
                              .sa_flags = SA_RESTART | (is_impatient ? SA_RESETHAND : 0) };
  struct sigaction old;

  /* nohup has a say. */
  interruption = flag;
  for (size_t i = 0; i < G_N_ELEMENTS (numbers); i++)
    if (numbers[i] != SIGHUP || (sigaction (SIGHUP, NULL, &old) == 0 && old.sa_handler != SIG_IGN))
      sigaction (numbers[i], &action, NULL);
}

TfExitStatus
tf_command_fail (const GError *error, const char *command_name)
{
  g_autofree char *help = g_strjoin (" ", "tailfire-cli", command_name, NULL);

  fflush (stdout);
  tf_command_complain (error->message);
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

static void
add_reading_options (Session *session, GOptionContext *context)
{
  const GOptionEntry entries[] = {
    { "strict", 0, 0, G_OPTION_ARG_NONE, &session->is_strict, N_ ("Fail on any warning") },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_set_description (
      context,
      _ ("An INPUT is a file, a folder, - for standard input, or the address of Jaeger, Tempo, Zipkin or a Go program’s /debug/pprof/profile."));
  tf_follow_options_add_to_context (&session->following, context);
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  tf_options_add_to_context (session->call.options, context);
}

static bool
parse_call (Session *session, char **arguments, GError **error)
{
  const TfCommand *command = session->command;
  g_autofree char *program = g_strconcat ("tailfire-cli ", command->name, NULL);
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_auto (GStrv) copy = g_strdupv (arguments);
  g_auto (GStrv) inputs = NULL;
  int64_t duration;
  const GOptionEntry entries[] = {
    { "help", 'h', 0, G_OPTION_ARG_NONE, &session->wants_help, N_ ("Show this help") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &inputs, NULL,
      command->make != NULL ? command->operands : N_ ("INPUT…") },
    G_OPTION_ENTRY_NULL,
  };

  g_set_prgname (program);
  g_option_context_set_summary (context, _ (command->summary));

  /* GLib's own --help would hide the shared options behind further ones. */
  g_option_context_set_help_enabled (context, FALSE);
  if (command->entries != NULL)
    g_option_context_add_main_entries (context, command->entries, GETTEXT_PACKAGE);
  if (command->make == NULL)
    add_reading_options (session, context);
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);

  if (!g_option_context_parse_strv (context, &copy, error) ||
      !tf_follow_options_finish (&session->following, &duration, error))
    return false;
  session->control.duration = duration;
  if (session->wants_help)
    {
      g_autofree char *help = g_option_context_get_help (context, FALSE, NULL);

      fputs (help, stdout);
      return true;
    }
  if (inputs == NULL && command->make == NULL)
    return tf_fail (error, TF_ERROR_USAGE,
                    _ ("no input given; name a file, a folder, or - for standard input"));
  for (size_t i = 0; inputs != NULL && inputs[i] != NULL; i++)
    g_ptr_array_add (session->call.inputs, g_strdup (inputs[i]));
  return command->prepare == NULL || command->prepare (&session->call, error);
}

static TfView *
open_view (Session *session, TfRecording *input, GError **error)
{
  g_autoptr (TfOptions) options = tf_options_copy (session->call.options);

  tf_defaults_apply (options, input, session->call.purpose);
  if (session->command->check != NULL && !session->command->check (options, error))
    return NULL;
  return tf_view_new (input, session->base, options, NULL, NULL, error);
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

static void
print_notes (const TfView *view)
{
  g_auto (TfWarnings) all = { 0 };
  g_auto (GStrv) notes = NULL;
  g_autofree char *join = tf_describe_join (view);

  tf_warnings_extend (&all, &view->recording->notes);
  tf_warnings_extend (&all, &view->notes);
  notes = tf_warnings_list (&all);
  for (size_t i = 0; notes[i] != NULL; i++)
    tf_command_note (notes[i]);
  if (join != NULL)
    tf_command_note (join);
  if (view->is_comparison)
    note_caveat (view, &view->base);
  note_caveat (view, &view->other);
}

static bool
run_on (Session *session, TfRecording *input, bool is_quiet, GError **error)
{
  g_autoptr (TfView) view = open_view (session, input, error);

  if (!is_quiet)
    tf_command_warn (view != NULL ? &view->warnings : &input->warnings);
  if (view == NULL)
    return false;
  if (view->why_empty != NULL)
    return tf_fail (error, TF_ERROR_SELECTION, "%s", view->why_empty);
  if (session->is_strict && view->warnings.count > 0)
    return tf_fail (error, TF_ERROR_INPUT, _ ("--strict: stopping because of the warnings above"));
  if (!is_quiet)
    print_notes (view);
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

static void
clear_screen (const Session *session)
{
  if (session->redraws)
    fputs (CLEAR_SCREEN, stdout);
  fflush (stdout);
}

/* What the options select may be yet to come, so only a failure to write is final. */
static bool
show_snapshot (TfRecording *snapshot, const TfWarnings *warnings, void *data, GError **error)
{
  Session *session = data;
  g_autoptr (GError) cause = NULL;

  clear_screen (session);
  if (snapshot != NULL)
    run_on (session, snapshot, !session->redraws, &cause);
  if (g_error_matches (cause, TF_ERROR, TF_ERROR_OUTPUT))
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return false;
    }

  fflush (stdout);
  if (session->redraws && (snapshot == NULL || cause != NULL))
    {
      tf_command_warn (warnings);
      tf_command_note (cause != NULL ? cause->message : _ ("waiting for samples"));
    }
  return flush_output (error);
}

/* Output that a program reads comes once, at the end, so that it keeps its form. */
static TfRecording *
follow (Session *session, GError **error)
{
  g_autoptr (GPtrArray) inputs = tf_command_make_inputs (
      (const char *const *) session->call.inputs->pdata);
  TfReadSettings settings = tf_options_get_read_settings (session->call.options);
  bool writes_files = session->command->writes_files != NULL && session->command->writes_files ();
  g_auto (TfWarnings) warnings = { 0 };
  TfRecording *recording;

  /* Only the base is read beforehand. */
  if (!tf_command_load ((const char *const[]){ NULL }, session->call.options, &recording,
                        &session->base, error))
    return NULL;
  session->redraws = isatty (STDOUT_FILENO);
  tf_command_catch_interruption (&session->control.is_stopped, true);
  recording = tf_follow (inputs, &settings,
                         (TfFollowListener){
                             .control = &session->control,
                             .show = session->redraws || writes_files ? show_snapshot : NULL,
                             .data = session },
                         NULL, &warnings, NULL, error);
  if (recording != NULL)
    clear_screen (session);
  tf_command_warn (&warnings);
  return recording;
}

static bool
run_call (Session *session, GError **error)
{
  char **arguments = (char **) session->call.inputs->pdata;
  g_autoptr (TfRecording) input = NULL;
  g_auto (TfWarnings) warnings = { 0 };
  bool is_made;

  if (session->command->make != NULL)
    {
      is_made = session->command->make (arguments, &warnings, error);
      tf_command_warn (&warnings);
      return is_made;
    }

  if (session->following.follows)
    input = follow (session, error);
  else if (!tf_command_load ((const char *const *) arguments, session->call.options, &input,
                             &session->base, error))
    return false;
  if (input == NULL)
    return false;
  return run_on (session, input, false, error);
}

TfExitStatus
tf_command_execute (const TfCommand *command, char **arguments)
{
  static char buffer[OUTPUT_BUFFER_SIZE];
  static Session session; /* a signal may come at any time */
  g_autoptr (TfOptions) options = tf_options_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  bool is_done;

  session.command = command;
  session.call =
      (TfCommandLine){ .options = options, .inputs = inputs, .purpose = command->purpose };
  setvbuf (stdout, buffer, _IOFBF, sizeof buffer);
  is_done = parse_call (&session, arguments, &error) &&
            (session.wants_help || run_call (&session, &error)) && flush_output (&error);
  g_clear_pointer (&session.base, tf_recording_unref);

  return is_done ? TF_EXIT_DONE : tf_command_fail (error, command->name);
}
