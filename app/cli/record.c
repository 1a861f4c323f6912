#include "command.h"

#include "io/output.h"
#include "options/values.h"
#include "record/record.h"

#include <unistd.h>

static char *path;
static char *duration_text;
static char *process_text;
static char *jvm_text;
static char *frequency_text;
static char *call_graph;
static gboolean records_waits;
static char *timed_function;
static char *event;

static const GOptionEntry entries[] = {
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &path, N_ ("Write this file"), N_ ("FILE") },
  { "pid", 0, 0, G_OPTION_ARG_STRING, &process_text, N_ ("Profile this running process with perf"),
    "PID" },
  { "jvm", 0, 0, G_OPTION_ARG_STRING, &jvm_text,
    N_ ("Profile this running JVM with Flight Recorder"), "PID" },
  { "duration", 0, 0, G_OPTION_ARG_STRING, &duration_text,
    N_ ("Stop after this time (default: at the target’s end, or Ctrl+C)"), N_ ("SECONDS") },
  { "frequency", 0, 0, G_OPTION_ARG_STRING, &frequency_text,
    N_ ("Samples a second (default: 499, or 100 for a JVM)"), "N" },
  { "event", 0, 0, G_OPTION_ARG_STRING, &event,
    N_ ("Sample this event of perf, such as page-faults"), N_ ("NAME") },
  { "call-graph", 0, 0, G_OPTION_ARG_STRING, &call_graph,
    N_ ("Find callers in copies of the stack (default), or by frame pointers"), "dwarf|fp" },
  { "waits", 0, 0, G_OPTION_ARG_NONE, &records_waits,
    N_ ("Also record when and where threads wait, and who wakes them") },
  { "calls", 0, 0, G_OPTION_ARG_STRING, &timed_function,
    N_ ("Also time each call of this function; implies --waits"), N_ ("FUNCTION") },
  G_OPTION_ENTRY_NULL,
};

static bool
parse_settings (TfRecordSettings *settings, GError **error)
{
  const char *id = jvm_text != NULL ? jvm_text : process_text;
  int64_t nanoseconds = 0;

  if (id != NULL && !tf_parse_count (id, &settings->process_id, error))
    g_prefix_error (error, jvm_text != NULL ? "--jvm: " : "--pid: ");
  else if (duration_text != NULL && !tf_parse_seconds (duration_text, &nanoseconds, error))
    g_prefix_error (error, "--duration: ");
  else if (frequency_text != NULL && !tf_parse_count (frequency_text, &settings->frequency, error))
    g_prefix_error (error, "--frequency: ");
  else if (call_graph != NULL && !tf_parse_choice (call_graph, "dwarf, fp", error))
    g_prefix_error (error, "--call-graph: ");
  else
    {
      settings->duration = (nanoseconds + TF_NANOSECONDS_PER_MICROSECOND - 1) /
                           TF_NANOSECONDS_PER_MICROSECOND;
      settings->uses_frame_pointers = g_strcmp0 (call_graph, "fp") == 0;
      settings->records_waits = records_waits;
      settings->timed_function = timed_function;
      settings->event = event;
      settings->file_name = path;
      return true;
    }
  return false;
}

static bool
make (char **command, TfWarnings *warnings, GError **error)
{
  static atomic_bool is_stopped;
  TfRecordSettings settings = { .command = command[0] != NULL ? command : NULL,
                                .is_jvm = jvm_text != NULL,
                                .shares_terminal = true };
  g_auto (TfOutput) output = { 0 };
  g_auto (TfRecordOutcome) outcome = { 0 };
  const char *draft;
  bool is_recorded;

  if (path == NULL || g_str_equal (path, "-"))
    return tf_fail (error, TF_ERROR_USAGE, _ ("name a file with -o"));
  if ((command[0] != NULL) + (process_text != NULL) + (jvm_text != NULL) != 1)
    return tf_fail (error, TF_ERROR_USAGE,
                    _ ("name one target: -- COMMAND, --pid PID or --jvm PID"));
  if (!parse_settings (&settings, error))
    return false;

  tf_command_catch_interruption (&is_stopped, false);
  if (!tf_output_open (&output, path, error) ||
      (draft = tf_output_hand_over (&output, error)) == NULL)
    return false;

  if (command[0] == NULL && duration_text == NULL && isatty (STDERR_FILENO))
    tf_command_note (_ ("recording until Ctrl+C"));
  is_recorded = tf_record (&settings, draft, &is_stopped, &outcome, error);
  tf_warnings_extend (warnings, &outcome.warnings);
  return is_recorded && tf_output_commit (&output, error);
}

const TfCommand tf_command_record = {
  .name = "record",
  .summary = N_ ("Profile a command, a running process or a running JVM"),
  .entries = entries,
  .operands = N_ ("[-- COMMAND…]"),
  .make = make,
};
