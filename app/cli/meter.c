#include "meter.h"

#include "base/i18n.h"
#include "model/quantity.h"

#include <stdio.h>
#include <unistd.h>

#define INTERVAL_MICROSECONDS 300000
#define ERASE_LINE "\r\033[K"

struct TfMeter {
  TfProgress *progress;
  GAsyncQueue *stop;
  GThread *thread;
};

static void
show (TfProgress *progress)
{
  double fraction = tf_progress_get_fraction (progress);
  g_autofree char *amount = fraction >= 0 ? tf_format_percent (fraction)
                                          : g_format_size (progress->bytes_read);
  unsigned seconds = tf_progress_get_seconds_to_wait (progress);

  fputs (ERASE_LINE, stderr);
  if (seconds > 0)
    fprintf (stderr,
             tf_ngettext ("Profiling… %u second left", "Profiling… %u seconds left", seconds),
             seconds);
  else
    /* Translators: %s is a percentage or a size. */
    fprintf (stderr, _ ("Reading… %s"), amount);
}

static void *
run (void *data)
{
  TfMeter *meter = data;
  bool is_shown = false;

  /* While nothing arrives, the terminal may be in use for typing the input or a password. */
  while (g_async_queue_timeout_pop (meter->stop, INTERVAL_MICROSECONDS) == NULL)
    if (meter->progress->bytes_read > 0 || tf_progress_get_seconds_to_wait (meter->progress) > 0)
      {
        show (meter->progress);
        is_shown = true;
      }
  if (is_shown)
    fputs (ERASE_LINE, stderr);
  return NULL;
}

TfMeter *
tf_meter_start (TfProgress *progress)
{
  TfMeter *meter;

  if (!isatty (STDERR_FILENO) || g_strcmp0 (g_getenv ("TERM"), "dumb") == 0)
    return NULL;
  meter = g_new (TfMeter, 1);
  *meter = (TfMeter){ .progress = progress, .stop = g_async_queue_new () };
  meter->thread = g_thread_new ("meter", run, meter);
  return meter;
}

void
tf_meter_stop (TfMeter *meter)
{
  if (meter == NULL)
    return;
  g_async_queue_push (meter->stop, meter);
  g_thread_join (meter->thread);
  g_async_queue_unref (meter->stop);
  g_free (meter);
}
