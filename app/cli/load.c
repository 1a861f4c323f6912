#include "load.h"

#include "base/workers.h"
#include "messages.h"
#include "meter.h"
#include "remote/fetch.h"

#include <gio/gunixinputstream.h>
#include <unistd.h>

GPtrArray *
tf_command_make_inputs (const char *const *arguments)
{
  g_autoptr (GInputStream) standard_input = g_unix_input_stream_new (STDIN_FILENO, FALSE);
  GPtrArray *inputs = tf_input_array_new ();

  for (; *arguments != NULL; arguments++)
    g_ptr_array_add (inputs, tf_input_new_for_argument (*arguments, NULL, standard_input));
  return inputs;
}

typedef struct {
  const char *const *arguments;
  TfProgress progress;
  TfRecording *recording;
  TfWarnings warnings;
  GError *error;
} Load;

static void
run_load (void *job, void *options)
{
  Load *load = job;
  g_autoptr (GPtrArray) inputs = tf_command_make_inputs (load->arguments);

  load->recording = tf_fetch_and_load (inputs, options, NULL, &load->progress, &load->warnings,
                                       NULL, &load->error);
}

/* Reading two sides at once is less work than splitting each. */
static bool
run_loads (Load *loads, size_t count, const TfOptions *given, GError **error)
{
  g_autoptr (TfOptions) options = tf_options_copy (given);
  TfReadSettings settings = tf_options_get_read_settings (options);
  TfMeter *meter = tf_meter_start (&loads[0].progress);
  bool is_done = true;
  TfWorkers *workers;
  unsigned n_at_once;

  tf_read_settings_complete (&settings);
  n_at_once = MIN ((unsigned) count, settings.n_threads);
  tf_options_add (options, TF_OPTION_JOBS,
                  tf_fraction_format (settings.n_threads / n_at_once, 1, 0).text, NULL);
  workers = tf_workers_new (n_at_once, run_load, NULL, options);
  for (size_t i = 0; i < count; i++)
    tf_workers_add (workers, &loads[i]);
  tf_workers_finish (workers);
  tf_meter_stop (meter);

  for (Load *load = loads; load < loads + count; load++)
    {
      tf_command_warn (&load->warnings);
      tf_warnings_clear (&load->warnings);
      if (load->error != NULL)
        g_propagate_error (is_done ? error : NULL, load->error);
      is_done &= load->recording != NULL;
    }
  return is_done;
}

bool
tf_command_load (const char *const *arguments, const TfOptions *options, TfRecording **input,
                 TfRecording **base, GError **error)
{
  Load loads[] = {
    { .arguments = arguments },
    { .arguments = tf_options_get_all (options, TF_OPTION_BASE_INPUT) },
  };
  size_t first = loads[0].arguments[0] != NULL ? 0 : 1;
  size_t end = loads[1].arguments[0] != NULL ? 2 : 1;
  bool is_done = true;

  if (first < end)
    is_done = run_loads (loads + first, end - first, options, error);
  *input = loads[0].recording;
  *base = loads[1].recording;
  return is_done;
}
