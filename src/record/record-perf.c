/* perf writes the file itself, and not through a pipe, because only then does it note the build ids
 * that keep a recording readable after a rebuild. */

#include "record/recorder.h"

#include "import/format-table.h"
#include "io/host.h"
#include "io/sandbox.h"
#include "record/output-tail.h"
#include "record/tool.h"

#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

/* A prime, so that it keeps step with no timer. */
#define USUAL_FREQUENCY 499

#define WAKING_EVENT "--event=sched:sched_waking"
#define LARGE_BUFFER "--mmap-pages=8M"

#define PING "ping\n"
#define PING_MICROSECONDS 250000

/* How long a command may take to end by itself, and perf to complete the file. */
#define GRACE_TIME (3 * G_TIME_SPAN_SECOND)
#define FINISHING_TIME (120 * G_TIME_SPAN_SECOND)

#define PARANOIA_PATH "/proc/sys/kernel/perf_event_paranoid"
#define HEAD_SIZE 128

/* Compression is worth asking for, since copies of the stack shrink to a twentieth. */
static bool
check_perf (bool *can_compress, GError **error)
{
  bool has_succeeded = false;
  g_autofree char *output = tf_tool_run ((const char *const[]){ "perf", "version",
                                                                "--build-options", NULL },
                                         &has_succeeded, error);

  if (output == NULL)
    return false;
  if (!has_succeeded)
    return tf_tool_fail ("perf", output, error);
  *can_compress = strstr (output, " zstd: [ on") != NULL;
  return true;
}

/* Whether perf may record a command that does nothing with @option. */
static bool
may_record (const char *option)
{
  bool has_succeeded = false;

  g_free (tf_tool_run ((const char *const[]){ "perf", "record", "-o", "/dev/null", option,
                                              "--no-bpf-event", "--no-buildid", "true", NULL },
                       &has_succeeded, NULL));
  return has_succeeded;
}

/* Anyone may record when a thread leaves the processor. Its stack at that moment, and its waker,
 * take privileges. There is a copy of the stack for each, which the usual buffer holds few of.
 * The option --freq would thin out the wakings too, so the clock has its own. */
static void
add_wait_arguments (GStrvBuilder *builder, uint32_t frequency)
{
  g_autofree char *clock = g_strdup_printf ("--event=cpu-clock/freq=%u/", frequency);

  g_strv_builder_add_many (builder, "--switch-events", clock, "--event=context-switches/period=1/",
                           NULL);
  if (may_record (WAKING_EVENT))
    g_strv_builder_add (builder, WAKING_EVENT);
  if (may_record (LARGE_BUFFER))
    g_strv_builder_add (builder, LARGE_BUFFER);
}

/* perf itself keeps its folder and its environment, in which PATH or LD_PRELOAD would be for it
 * too.
 */
static void
add_surroundings (GStrvBuilder *builder, const TfRecordSettings *settings)
{
  if (settings->folder == NULL && settings->environment == NULL)
    return;
  g_strv_builder_add (builder, "env");
  if (settings->folder != NULL)
    g_strv_builder_add_many (builder, "--chdir", settings->folder, NULL);
  g_strv_builder_add (builder, "--");
  if (settings->environment != NULL)
    g_strv_builder_addv (builder, (const char **) settings->environment);
}

/* @more and @command may be NULL. */
static GStrv
make_arguments (const TfRecorder *recorder, const char *const *more, const char *const *command)
{
  const TfRecordSettings *settings = recorder->settings;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  uint32_t frequency = settings->frequency > 0 ? settings->frequency : USUAL_FREQUENCY;
  g_autofree char *frequency_option = g_strdup_printf ("--freq=%u", frequency);
  g_autofree char *process = g_strdup_printf ("--pid=%u", settings->process_id);

  g_strv_builder_add_many (builder, "perf", "record", "-o", recorder->path,
                           settings->uses_frame_pointers ? "--call-graph=fp"
                                                         : "--call-graph=dwarf,16384",
                           "--no-bpf-event", recorder->target != NULL ? process : NULL, NULL);

  /* With a named clock, perf notes the time of day too. */
  g_strv_builder_add (builder, "--clockid=CLOCK_MONOTONIC");

  /* Recent kernels refuse stacks to an ordinary user, unless their own frames are left out. */
  if (!may_record ("-g"))
    g_strv_builder_add (builder, "--user-callchains");
  if (settings->records_waits || recorder->probes != NULL)
    add_wait_arguments (builder, frequency);
  else
    g_strv_builder_add (builder, frequency_option);
  if (settings->event != NULL)
    g_strv_builder_add_many (builder, "--event", settings->event, NULL);
  if (recorder->probes != NULL)
    tf_probes_add_arguments (recorder->probes, builder);
  if (more != NULL)
    g_strv_builder_addv (builder, (const char **) more);
  if (command != NULL)
    {
      g_strv_builder_add (builder, "--");
      add_surroundings (builder, settings);
      g_strv_builder_addv (builder, (const char **) command);
    }
  return g_strv_builder_end (builder);
}

static bool
is_whole (const char *path)
{
  char head[HEAD_SIZE];
  int fd = tf_open_regular (path);
  gssize length = fd >= 0 ? read (fd, head, sizeof head) : -1;

  if (fd >= 0)
    close (fd);
  return length > 0 &&
         tf_format_perf_data.get_growth ((TfText){ head, (size_t) length }) == TF_GROWTH_NONE;
}

static bool
fail_for_permission (const TfRecorder *recorder, GError **error)
{
  g_autofree char *level = NULL;

  if (!tf_recorder_check_owner (recorder, error))
    return false;
  if (g_file_get_contents (PARANOIA_PATH, &level, NULL, NULL) &&
      g_ascii_strtoll (level, NULL, 10) > 2)
    return tf_fail (
        error, TF_ERROR_INPUT,
        /* Translators: the second %s is a command. */
        _ ("the kernel lets only root profile, because perf_event_paranoid is %s; allow it until the next boot with: %s"),
        g_strstrip (level), "sudo sysctl kernel.perf_event_paranoid=2");
  return tf_fail (
      error, TF_ERROR_INPUT,
      _ ("the kernel refuses to profile that; try as root, and in a container, start that with --cap-add=PERFMON"));
}

/* perf's messages would mix with the command's, so it is quiet, and is asked again with a command
 * that does nothing. */
static bool
explain_failure (const TfRecorder *recorder, GError **error)
{
  g_auto (GStrv) arguments = make_arguments (recorder, NULL, (const char *const[]){ "true", NULL });
  g_autofree char *output = NULL;
  bool has_succeeded = false;

  if (*recorder->is_stopped)
    return tf_fail (error, TF_ERROR_INPUT, _ ("the recording was stopped before it had begun"));

  /* perf would keep a file that is not empty under another name. */
  if (truncate (recorder->path, 0) != 0)
    unlink (recorder->path);
  output = tf_tool_run ((const char *const *) arguments, &has_succeeded, error);
  unlink (recorder->path);
  if (output == NULL)
    return false;

  if (has_succeeded && recorder->target == NULL)
    return tf_fail (error, TF_ERROR_INPUT,
                    _ ("could not run “%s”; check that it exists and is executable"),
                    recorder->settings->command[0]);
  if (strstr (output, "perf_event_paranoid") != NULL || strstr (output, "No permission") != NULL)
    return fail_for_permission (recorder, error);
  return tf_tool_fail ("perf", output, error);
}

/* Adds what perf has launched. In a Flatpak, perf's id on the host is unknown, so it is found by
 * the name of the file that it writes. */
static void
find_descendants (const TfRecorder *recorder, uint32_t id, TfIds *descendants)
{
  g_auto (TfProcesses) processes = { 0 };
  g_autofree char *name = g_path_get_basename (recorder->path);
  g_auto (TfIds) found = { 0 };

  tf_processes_list (&processes, NULL);
  for (size_t i = 0; i < processes.length; i++)
    {
      const TfProcess *process = &processes.items[i];

      if (tf_sandbox_is_flatpak ()
              ? g_str_has_prefix (process->name, "perf") && strstr (process->command, name) != NULL
              : process->id == id)
        tf_vector_push (&found, process->id);
    }
  tf_processes_add_descendants (&processes, &found);
  for (size_t i = 1; i < found.length; i++)
    tf_vector_push (descendants, found.items[i]);
}

/* Keeps those that still run, and adds what they have launched. */
static void
update_descendants (TfIds *descendants)
{
  g_auto (TfProcesses) processes = { 0 };
  size_t n_left = 0;

  if (descendants->length == 0)
    return;
  tf_processes_list (&processes, NULL);
  for (size_t i = 0; i < descendants->length; i++)
    if (tf_processes_find (&processes, descendants->items[i]) != NULL)
      descendants->items[n_left++] = descendants->items[i];
  descendants->length = n_left;
  tf_processes_add_descendants (&processes, descendants);
}

/* perf would end only the command itself, and wait for ever if that refuses. */
static void
stop (const TfRecorder *recorder, GSubprocess *perf, uint32_t id)
{
  int64_t deadline = g_get_monotonic_time () + GRACE_TIME;
  g_auto (TfIds) descendants = { 0 };

  if (recorder->target == NULL && tf_tool_is_running (perf))
    find_descendants (recorder, id, &descendants);
  g_subprocess_send_signal (perf, SIGTERM);
  tf_processes_signal (descendants.items, descendants.length, "TERM");

  for (update_descendants (&descendants);
       descendants.length > 0 && g_get_monotonic_time () < deadline;
       update_descendants (&descendants))
    g_usleep (PING_MICROSECONDS);
  tf_processes_signal (descendants.items, descendants.length, "KILL");

  if (!tf_tool_wait (perf, FINISHING_TIME))
    g_subprocess_force_exit (perf);
}

/* Left alone, perf writes only when a buffer is half full. A ping makes it write what it has. */
static void
keep_flushing (TfRecorder *recorder, GSubprocess *perf, int control, int output)
{
  struct stat status;

  while (tf_tool_is_running (perf) &&
         tf_recorder_sleep (recorder, PING_MICROSECONDS / (recorder->start > 0 ? 1 : 10)))
    if (recorder->start > 0)
      {
        send (control, PING, strlen (PING), MSG_NOSIGNAL | MSG_DONTWAIT);
        tf_output_tail_trim (output);
      }
    else if (stat (recorder->path, &status) == 0 && status.st_size > 0)
      recorder->start = g_get_monotonic_time ();
}

/* perf has ended unasked, and it ends in the same way as its command. */
static void
note_failure (const TfRecorder *recorder, GSubprocess *perf, int output)
{
  TfRecordOutcome *outcome = recorder->outcome;
  g_autofree char *name = g_filename_display_basename (recorder->settings->command[0]);

  if (g_subprocess_get_successful (perf) || *recorder->is_stopped)
    return;
  if (g_subprocess_get_if_exited (perf))
    outcome->failure = g_strdup_printf (_ ("“%s” ended with the exit status %d"), name,
                                        g_subprocess_get_exit_status (perf));
  else
    /* Translators: the second %s is the name of a signal, such as “Segmentation fault”. */
    outcome->failure = g_strdup_printf (_ ("“%s” was ended by a signal: %s"), name,
                                        g_strsignal (g_subprocess_get_term_sig (perf)));

  tf_warnings_add (&outcome->warnings, "%s", outcome->failure);
  if (output >= 0)
    outcome->output = tf_output_tail_read (output);
}

bool
tf_record_with_perf (TfRecorder *recorder, GError **error)
{
  const TfRecordSettings *settings = recorder->settings;
  g_autoptr (GSubprocess) perf = NULL;
  g_auto (GStrv) arguments = NULL;
  const char *id;
  uint32_t number;
  bool can_compress = false;
  int control[2];
  int output;

  if (!check_perf (&can_compress, error))
    return false;
  if (socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, control) != 0)
    return tf_fail (error, TF_ERROR_INPUT, "%s", g_strerror (errno));

  arguments = make_arguments (recorder,
                              (const char *const[]){ "--quiet", "--control=fd:" TF_TOOL_EXTRA_FD,
                                                     can_compress ? "-z" : NULL, NULL },
                              (const char *const *) settings->command);
  output = settings->command != NULL && !settings->shares_terminal ? tf_output_tail_open () : -1;
  perf = tf_tool_start ((const char *const *) arguments,
                        settings->shares_terminal && settings->command != NULL
                            ? TF_TOOL_IN_FOREGROUND
                            : G_SUBPROCESS_FLAGS_NONE,
                        control[1], output, error);
  if (perf != NULL)
    {
      id = g_subprocess_get_identifier (perf);
      number = id != NULL ? (uint32_t) g_ascii_strtoull (id, NULL, 10) : 0;
      keep_flushing (recorder, perf, control[0], output);
      if (settings->command != NULL && !tf_tool_is_running (perf) && is_whole (recorder->path))
        note_failure (recorder, perf, output);
      stop (recorder, perf, number);
    }
  close (control[0]);
  if (output >= 0)
    close (output);

  if (perf == NULL)
    return false;
  if (!is_whole (recorder->path))
    return explain_failure (recorder, error);
  return true;
}
