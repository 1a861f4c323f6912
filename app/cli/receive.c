#include "command.h"

#include "diagnosis/describe-findings.h"
#include "follow/follow.h"
#include "load.h"
#include "options/values.h"
#include "receive/receiver.h"

static char *path;
static char *address;
static char *port_text;
static char *duration_text;
static char *last_text;

static const GOptionEntry entries[] = {
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &path,
    N_ ("Write this file, or with -, standard output"), N_ ("FILE") },
  { "port", 0, 0, G_OPTION_ARG_STRING, &port_text,
    N_ ("Listen on this port, or with 0, on a free one (default: 4318)"), "N" },
  { "listen", 0, 0, G_OPTION_ARG_STRING, &address,
    N_ ("Listen on this address, and not only to this machine"), N_ ("ADDRESS") },
  { "duration", 0, 0, G_OPTION_ARG_STRING, &duration_text,
    N_ ("Stop after this time (default: at Ctrl+C)"), N_ ("SECONDS") },
  { "last", 0, 0, G_OPTION_ARG_STRING, &last_text,
    N_ ("Meanwhile, say what is slow in the last seconds"), N_ ("SECONDS") },
  G_OPTION_ENTRY_NULL,
};

/* Follows the file on a thread of its own, and tells of each change in the diagnosis. */
typedef struct {
  TfFollowControl control;
  char *subject; /* of the last thing that it said */
} Watcher;

static void
print_warning (const char *message, void *data)
{
  g_auto (TfWarnings) warnings = { 0 };

  tf_warnings_add (&warnings, "%s", message);
  tf_command_warn (&warnings);
}

static TfDiagnosis *
diagnose (TfRecording *snapshot)
{
  g_autoptr (TfOptions) options = tf_options_new ();
  g_autoptr (TfView) view = NULL;

  tf_defaults_apply (options, snapshot, TF_PURPOSE_DIAGNOSE);
  view = tf_view_new (snapshot, NULL, options, NULL, NULL, NULL);
  return view != NULL && view->why_empty == NULL ? tf_diagnosis_new (view, NULL, NULL) : NULL;
}

/* The numbers change with every snapshot, so it speaks only when the blame has moved. */
static bool
tell_news (TfRecording *snapshot, const TfWarnings *warnings, void *data, GError **error)
{
  Watcher *watcher = data;
  g_autoptr (TfDiagnosis) diagnosis = snapshot != NULL ? diagnose (snapshot) : NULL;
  g_autofree char *news = NULL;
  const TfFinding *finding;
  const char *subject;

  if (diagnosis == NULL)
    return true;
  finding = diagnosis->findings.length > 0 ? diagnosis->findings.items : NULL;
  news = finding != NULL ? tf_describe_finding (finding) : tf_describe_verdict (diagnosis);
  subject = finding != NULL ? finding->operation->name.data : news;
  if (g_strcmp0 (subject, watcher->subject) != 0)
    tf_command_note (news);
  tf_replace_string (&watcher->subject, subject);
  return true;
}

static void *
watch (void *data)
{
  Watcher *watcher = data;
  g_autoptr (GPtrArray) inputs = tf_command_make_inputs ((const char *const[]){ path, NULL });
  TfFollowListener listener = { .control = &watcher->control, .show = tell_news, .data = watcher };
  g_auto (TfWarnings) warnings = { 0 };
  g_autoptr (GError) error = NULL;
  g_autoptr (TfRecording) recording = tf_follow (inputs, &(TfReadSettings){ .n_threads = 1 },
                                                 listener, NULL, &warnings, NULL, &error);

  if (recording != NULL)
    tell_news (recording, NULL, watcher, NULL);
  else if (!watcher->control.is_stopped)
    print_warning (error->message, NULL);
  g_free (watcher->subject);
  return NULL;
}

static bool
parse_optional_seconds (const char *option, const char *text, int64_t *nanoseconds, GError **error)
{
  *nanoseconds = 0;
  if (text == NULL || tf_parse_seconds (text, nanoseconds, error))
    return true;
  g_prefix_error (error, "--%s: ", option);
  return false;
}

static void
announce (const TfListening *listening)
{
  /* Translators: %s is an address. */
  g_autofree char *message = g_strdup_printf (_ ("receiving OTLP/HTTP at %s"), listening->url);

  tf_command_note (message);
}

static bool
receive (TfReceiveSettings settings, int64_t last, GError **error)
{
  static atomic_bool is_stopped;
  atomic_size_t n_spans = 0;
  Watcher watcher = { .control.duration = last };
  g_autofree char *summary = NULL;
  GThread *thread;
  bool is_done;

  settings.is_stopped = &is_stopped;
  settings.n_spans = &n_spans;
  settings.warn = print_warning;
  tf_command_catch_interruption (&is_stopped, true);
  announce (settings.listening);

  thread = last > 0 ? g_thread_new ("watcher", watch, &watcher) : NULL;
  is_done = tf_receive (&settings, error);
  watcher.control.is_stopped = true;
  g_clear_pointer (&thread, g_thread_join);

  summary = g_strdup_printf (tf_ngettext ("received %zu span", "received %zu spans", n_spans),
                             (size_t) n_spans);
  tf_command_note (summary);
  return is_done;
}

static bool
make (char **operands, TfWarnings *warnings, GError **error)
{
  g_auto (TfListening) listening = { 0 };
  g_autoptr (TfTraceLog) log = NULL;
  TfListenSettings place;
  int64_t duration;
  int64_t last;

  if (path == NULL)
    return tf_fail (error, TF_ERROR_USAGE, _ ("name a file with -o, or standard output with -o -"));
  if (operands[0] != NULL)
    return tf_fail (error, TF_ERROR_USAGE, _ ("receive reads no input, but got “%s”"), operands[0]);
  if (!tf_listen_settings_parse (&place, address, port_text, error) ||
      !parse_optional_seconds ("duration", duration_text, &duration, error) ||
      !parse_optional_seconds ("last", last_text, &last, error))
    return false;
  if (last > 0 && (g_str_equal (path, "-") || (g_file_test (path, G_FILE_TEST_EXISTS) &&
                                               !g_file_test (path, G_FILE_TEST_IS_REGULAR))))
    return tf_fail (error, TF_ERROR_USAGE, _ ("--last needs a file that it can read back"));

  /* If the port is taken, an earlier file stays as it is. */
  if (!tf_listening_start (&listening, place, error) ||
      (log = tf_trace_log_new (path, error)) == NULL)
    return false;
  return receive (
      (TfReceiveSettings){
          .listening = &listening,
          .log = log,
          .duration = (duration + TF_NANOSECONDS_PER_MICROSECOND - 1) /
                      TF_NANOSECONDS_PER_MICROSECOND,
      },
      last, error);
}

const TfCommand tf_command_receive = {
  .name = "receive",
  .summary = N_ ("Listen for OpenTelemetry’s traces, and write them to a file"),
  .entries = entries,
  .make = make,
};
