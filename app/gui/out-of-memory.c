#include "gui/out-of-memory.h"

#include <errno.h>
#include <unistd.h>

#define NOTICE "TAILFIRE_RAN_OUT_OF_MEMORY"

/* How long the main thread gets to save the tabs. */
#define SAVING_SECONDS 3

/* All is prepared beforehand, while there is memory for it. */
static struct {
  GSourceOnceFunc save;
  void *data;
  GSource *source;
  GStrv environment;
  bool has_notice;
} backstop;

static G_NORETURN void
start_again (void)
{
  char *const arguments[] = { program_invocation_name, NULL };

  execve ("/proc/self/exe", arguments, backstop.environment);
  _exit (EXIT_FAILURE);
}

static gboolean
save_and_start_again (GSource *source, GSourceFunc callback, void *data)
{
  backstop.save (backstop.data);
  start_again ();
}

static void
on_fatal_error (const char *domain, GLogLevelFlags level, const char *message, void *data)
{
  if (strstr (message, "failed to allocate") == NULL)
    {
      g_log_default_handler (domain, level, message, data);
      return;
    }

  if (!g_main_context_is_owner (g_main_context_default ()))
    {
      g_source_set_ready_time (backstop.source, 0);
      g_usleep ((gulong) SAVING_SECONDS * G_USEC_PER_SEC);
    }
  start_again ();
}

void
tf_out_of_memory_watch (GSourceOnceFunc save, void *data)
{
  static GSourceFuncs functions = { .dispatch = save_and_start_again };

  backstop.save = save;
  backstop.data = data;
  backstop.has_notice = g_getenv (NOTICE) != NULL;
  g_unsetenv (NOTICE);
  backstop.environment = g_environ_setenv (g_get_environ (), NOTICE, "1", TRUE);

  backstop.source = g_source_new (&functions, sizeof (GSource));
  g_source_set_priority (backstop.source, G_PRIORITY_HIGH);
  g_source_attach (backstop.source, NULL);
  g_log_set_handler ("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal_error, NULL);
}

bool
tf_out_of_memory_take_notice (void)
{
  bool has_notice = backstop.has_notice;

  backstop.has_notice = false;
  return has_notice;
}
