#include "record/tool.h"

#include "base/i18n.h"
#include "base/text.h"
#include "io/sandbox.h"
#include "remote/credentials.h"

#include <fcntl.h>
#include <gio/gfiledescriptorbased.h>
#include <poll.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

#define TIMEOUT_SECONDS 40
#define POLL_MICROSECONDS 10000
#define MAX_QUOTED_CHARACTERS 400

/* What flatpak-spawn prints if the host lacks the program. */
#define SPAWN_FAILURE "Portal call failed"

static void
fail_as_missing (const char *program, GError **error)
{
  const char *remedy = _ ("install it");

  if (g_str_equal (program, "perf"))
    remedy = _ (
        "install the package linux-perf on Debian, linux-tools-generic on Ubuntu, or perf on Fedora and Arch");
  else if (g_str_equal (program, "jcmd"))
    remedy = _ (
        "install a JDK, such as the package default-jdk-headless on Debian and Ubuntu, or put the bin folder of yours on PATH");
  else if (g_str_equal (program, "ps"))
    remedy = _ ("install the package procps");

  /* Translators: a program, and advice. */
  tf_fail (error, TF_ERROR_INPUT, _ ("%s was not found; %s"), program, remedy);
}

static void
set_up_child (void *is_in_foreground)
{
  prctl (PR_SET_PDEATHSIG, SIGTERM);
  if (is_in_foreground == NULL)
    setpgid (0, 0);
}

GSubprocess *
tf_tool_start (const char *const *arguments, GSubprocessFlags flags, int extra_fd, int output_fd,
               GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (flags);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GError) cause = NULL;
  g_auto (GStrv) command = NULL;
  GSubprocess *process;

  if (extra_fd >= 0)
    g_subprocess_launcher_take_fd (launcher, extra_fd, TF_TOOL_EXTRA_FD[0] - '0');
  if (output_fd >= 0)
    {
      g_subprocess_launcher_take_stdout_fd (launcher, fcntl (output_fd, F_DUPFD_CLOEXEC, 0));
      g_subprocess_launcher_take_stderr_fd (launcher, fcntl (output_fd, F_DUPFD_CLOEXEC, 0));
    }
  if (!tf_sandbox_check_spawning (error))
    return NULL;
  if (tf_sandbox_is_flatpak ())
    g_strv_builder_add_many (builder, "flatpak-spawn", "--host", "--watch-bus",
                             extra_fd >= 0 ? "--forward-fd=" TF_TOOL_EXTRA_FD : NULL, NULL);
  g_strv_builder_addv (builder, (const char **) arguments);
  command = g_strv_builder_end (builder);

  tf_credentials_keep_from (launcher);
  g_subprocess_launcher_set_child_setup (launcher, set_up_child,
                                         GINT_TO_POINTER (flags & TF_TOOL_IN_FOREGROUND), NULL);
  process = g_subprocess_launcher_spawnv (launcher, (const char *const *) command, &cause);
  if (g_error_matches (cause, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
    fail_as_missing (command[0], error);
  else if (cause != NULL)
    tf_fail (error, TF_ERROR_INPUT, "%s", cause->message);
  return process;
}

bool
tf_tool_is_running (GSubprocess *process)
{
  return g_subprocess_get_identifier (process) != NULL;
}

bool
tf_tool_wait (GSubprocess *process, int64_t microseconds)
{
  int64_t deadline = g_get_monotonic_time () + microseconds;

  while (tf_tool_is_running (process) && g_get_monotonic_time () < deadline)
    g_usleep (POLL_MICROSECONDS);
  return !tf_tool_is_running (process);
}

static bool
read_output (GSubprocess *process, GString *output)
{
  int64_t deadline = g_get_monotonic_time () + TIMEOUT_SECONDS * G_TIME_SPAN_SECOND;
  struct pollfd pipe = { g_file_descriptor_based_get_fd (
                             G_FILE_DESCRIPTOR_BASED (g_subprocess_get_stdout_pipe (process))),
                         POLLIN };
  char buffer[BUFSIZ];

  while (g_get_monotonic_time () < deadline)
    if (poll (&pipe, 1, G_TIME_SPAN_SECOND / G_TIME_SPAN_MILLISECOND) > 0)
      {
        gssize count = read (pipe.fd, buffer, sizeof buffer);

        if (count == 0)
          return tf_tool_wait (process, deadline - g_get_monotonic_time ());
        g_string_append_len (output, buffer, MAX (count, 0));
      }
  return false;
}

char *
tf_tool_run (const char *const *arguments, bool *has_succeeded, GError **error)
{
  g_autoptr (GSubprocess) process =
      tf_tool_start (arguments, G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE,
                     -1, -1, error);
  g_autoptr (GString) output = g_string_new (NULL);

  if (process == NULL)
    return NULL;
  if (!read_output (process, output))
    {
      g_subprocess_force_exit (process);
      tf_fail (error, TF_ERROR_INPUT, _ ("%s gave no answer within %d seconds"), arguments[0],
               TIMEOUT_SECONDS);
      return NULL;
    }
  if (tf_sandbox_is_flatpak () && g_str_has_prefix (output->str, SPAWN_FAILURE))
    {
      fail_as_missing (arguments[0], error);
      return NULL;
    }
  if (has_succeeded != NULL)
    *has_succeeded = g_subprocess_get_successful (process);
  return g_string_free (g_steal_pointer (&output), FALSE);
}

/* Returns the start of @output on one line. */
static char *
quote (const char *output)
{
  g_autofree char *clean = tf_text_repair (tf_text (output));
  g_autoptr (GString) line = g_string_new (NULL);
  TfText rest = tf_text (clean);

  for (TfText word; (word = tf_text_take_word (&rest)).length > 0;)
    g_string_append_printf (line, "%s%.*s", line->len > 0 ? " " : "", (int) word.length, word.data);
  return g_utf8_substring (line->str, 0,
                           MIN (g_utf8_strlen (line->str, -1), MAX_QUOTED_CHARACTERS));
}

bool
tf_tool_fail (const char *program, const char *output, GError **error)
{
  g_autofree char *quoted = quote (output);

  return tf_fail (error, TF_ERROR_INPUT, _ ("%s failed: %s"), program, quoted);
}
