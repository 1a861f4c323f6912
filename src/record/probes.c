#include "record/probes.h"

#include "base/i18n.h"
#include "model/timed-calls.h"

#include <elf.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <stdatomic.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define DEFINITIONS_PATH "/sys/kernel/tracing/uprobe_events"

/* A probe cannot be removed while perf has it open, and perf may take minutes to complete its file.
 */
#define RETRY_NANOSECONDS 100000000
#define MAX_RETRIES 3000

#define STACK_POINTER TF_PROBE_STACK_POINTER "=%sp"

/* Go keeps its goroutine in a register, and the upper end of the stack is the second word of that.
 */
#define GO_FIELDS(register) \
  " " TF_PROBE_GOROUTINE "=" register " " TF_PROBE_STACK_BASE "=+8(" register ")"

struct TfProbes {
  char *group;
  pid_t remover;
  int lifeline; /* the remover acts when this is closed */
};

static int
open_definitions (void)
{
  return open (DEFINITIONS_PATH, O_WRONLY | O_APPEND | O_CLOEXEC);
}

bool
tf_probes_are_allowed (void)
{
  int fd = open_definitions ();

  return fd >= 0 && close (fd) == 0;
}

/* Returns 0, or the cause of the failure. It is safe between fork() and _exit(). */
static int
send_command (const char *command)
{
  int fd = open_definitions ();
  int code = fd < 0 || write (fd, command, strlen (command)) < 0 ? errno : 0;

  if (fd >= 0)
    close (fd);
  return code;
}

/* It runs in a session of its own, so Ctrl+C does not reach it. */
G_NORETURN static void
run_remover (int lifeline, const char *const *commands)
{
  sigset_t signals;
  char byte;

  sigfillset (&signals);
  sigprocmask (SIG_SETMASK, &signals, NULL);
  setsid ();
  prctl (PR_SET_NAME, "probe-remover");
  dup2 (lifeline, STDIN_FILENO);
  closefrom (STDIN_FILENO + 1);

  while (read (STDIN_FILENO, &byte, 1) > 0)
    continue;
  for (; *commands != NULL; commands++)
    for (int i = 0; i < MAX_RETRIES && send_command (*commands) == EBUSY; i++)
      nanosleep (&(struct timespec){ .tv_nsec = RETRY_NANOSECONDS }, NULL);
  _exit (EXIT_SUCCESS);
}

static bool
start_remover (TfProbes *probes, GError **error)
{
  g_autofree char *entries = g_strdup_printf ("-:%s/" TF_PROBE_ENTRY "\n", probes->group);
  g_autofree char *returns = g_strdup_printf ("-:%s/" TF_PROBE_RETURN "\n", probes->group);
  int ends[2];
  int code;

  if (!g_unix_open_pipe (ends, FD_CLOEXEC, error))
    return false;
  probes->remover = fork ();
  code = errno;
  if (probes->remover == 0)
    run_remover (ends[0], (const char *const[]){ entries, returns, NULL });

  close (ends[0]);
  probes->lifeline = ends[1];
  return probes->remover > 0 || tf_fail (error, TF_ERROR_INPUT, "%s", g_strerror (code));
}

/* The remover can be killed too. What it left is removed here, if its Tailfire is gone. */
static void
remove_orphans (void)
{
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  if (!g_file_get_contents (DEFINITIONS_PATH, &text, NULL, NULL))
    return;
  lines = g_strsplit (text, "\n", -1);
  for (size_t i = 0; lines[i] != NULL; i++)
    if (g_str_has_prefix (lines[i], "p:" TF_PROBE_GROUP_PREFIX))
      {
        const char *event = lines[i] + strlen ("p:");
        pid_t owner = (pid_t) g_ascii_strtoll (event + strlen (TF_PROBE_GROUP_PREFIX), NULL, 10);
        g_autofree char *command = g_strdup_printf ("-:%.*s\n", (int) strcspn (event, " "), event);

        if (owner > 0 && kill (owner, 0) != 0 && errno == ESRCH)
          send_command (command);
      }
}

static const char *
get_fields (const TfProbeSites *sites)
{
  if (!sites->is_go)
    return STACK_POINTER;
  return tf_elf_file_get_machine (sites->file) == EM_AARCH64 ? STACK_POINTER GO_FIELDS ("%x28")
                                                             : STACK_POINTER GO_FIELDS ("%r14");
}

/* The file goes by its descriptor, so that it is the one that was decoded, whatever its name. */
static bool
define (const TfProbes *probes, const TfProbeSites *sites, const char *event,
        const TfOffsets *offsets, GError **error)
{
  for (size_t i = 0; i < offsets->length; i++)
    {
      g_autofree char *command = g_strdup_printf ("p:%s/%s /proc/self/fd/%d:0x%" G_GINT64_MODIFIER
                                                  "x %s\n",
                                                  probes->group, event, sites->file->fd,
                                                  offsets->items[i], get_fields (sites));
      int code = send_command (command);

      if (code != 0)
        return tf_fail (error, TF_ERROR_INPUT, _ ("--calls: the kernel refuses a probe in %s: %s"),
                        sites->file->path, g_strerror (code));
    }
  return true;
}

TfProbes *
tf_probes_new (const TfProbeSites *sites, GError **error)
{
  static atomic_uint n_groups;
  g_autoptr (TfProbes) probes = g_new0 (TfProbes, 1);

  probes->group = g_strdup_printf (TF_PROBE_GROUP_PREFIX "%d_%u", getpid (), n_groups++);
  probes->lifeline = -1;
  remove_orphans ();
  if (!start_remover (probes, error) ||
      !define (probes, sites, TF_PROBE_ENTRY, &sites->entries, error) ||
      !define (probes, sites, TF_PROBE_RETURN, &sites->returns, error))
    return NULL;
  return g_steal_pointer (&probes);
}

/* A copy of the stack for each call would cost more than most calls take. */
void
tf_probes_add_arguments (const TfProbes *probes, GStrvBuilder *builder)
{
  g_autofree char *entries = g_strdup_printf ("--event=%s:" TF_PROBE_ENTRY "/call-graph=no/",
                                              probes->group);
  g_autofree char *returns = g_strdup_printf ("--event=%s:" TF_PROBE_RETURN "/call-graph=no/",
                                              probes->group);

  g_strv_builder_add_many (builder, entries, returns, NULL);
}

void
tf_probes_free (TfProbes *probes)
{
  if (probes->lifeline >= 0)
    close (probes->lifeline);
  while (probes->remover > 0 && waitpid (probes->remover, NULL, 0) < 0 && errno == EINTR)
    continue;
  g_free (probes->group);
  g_free (probes);
}
