#include "import/waits/waits.h"

#include "import/waits/call-stretches.h"
#include "import/waits/probe-hits.h"
#include "import/waits/state-samples.h"
#include "import/waits/wakings.h"

/* What is known of the time off the processor. */
typedef struct {
  bool has_time;
  bool has_stacks;
} Coverage;

static Coverage
find_coverage (const TfStretches *stretches)
{
  Coverage coverage = { 0 };

  for (size_t i = 0; i < stretches->length; i++)
    {
      const TfStretch *stretch = &stretches->items[i];

      if (stretch->state == TF_THREAD_STATE_RUNNING)
        continue;
      coverage.has_time = true;
      coverage.has_stacks |= stretch->stack != TF_ROOT;
    }
  return coverage;
}

/* Someone who looks at another metric of the same file has no reason to hear it. */
G_GNUC_PRINTF (2, 3)
static void
add_warning (TfReader *reader, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  tf_warnings_add (&reader->recording->state_warnings, "%s: %s", reader->name, message);
}

static void
warn (TfReader *reader, const TfThreadStates *states, Coverage coverage)
{
  if (states->n_broken_waits > 0)
    add_warning (
        reader,
        tf_ngettext (
            "the end of %zu wait was not recorded, so “wall” and “off-cpu” leave it out",
            "the ends of %zu waits were not recorded, so “wall” and “off-cpu” leave them out",
            states->n_broken_waits),
        states->n_broken_waits);
  if (states->n_open_waits > 0 && !reader->is_growing)
    add_warning (
        reader,
        tf_ngettext ("%zu wait outlasted the recording, so “wall” and “off-cpu” leave it out",
                     "%zu waits outlasted the recording, so “wall” and “off-cpu” leave them out",
                     states->n_open_waits),
        states->n_open_waits);
  if (!coverage.has_stacks)
    add_warning (reader,
                 /* Translators: %s is an option of perf. */
                 _ ("its waits have no stacks; to get them, record as root with “%s”"),
                 "-e context-switches/period=1/");
}

static bool
has_switch_samples (const TfRecording *recording)
{
  for (size_t i = 0; i < recording->metrics.length; i++)
    if (g_str_equal (recording->metrics.items[i].name, "context-switches"))
      return true;
  return false;
}

static void
add_calls (TfReader *reader, TfThreadStates *states)
{
  TfRecording *recording = reader->recording;
  size_t n_unfinished = tf_recording_pair_probe_hits (recording, states);
  g_autofree int32_t *thread_ids = tf_recording_list_kernel_ids (recording);

  tf_stretches_fit_to_calls (&states->stretches, recording, thread_ids);
  if (n_unfinished > 0 && !reader->is_growing)
    add_warning (
        reader,
        tf_ngettext (
            "left out %zu call without a return; an exception, lost records or the end of the recording can be the cause",
            "left out %zu calls without a return; an exception, lost records or the end of the recording can be the cause",
            n_unfinished),
        n_unfinished);
}

void
tf_reader_add_waits (TfReader *reader)
{
  TfRecording *recording = reader->recording;
  g_auto (TfThreadStates) states = tf_thread_states_find (recording);
  Coverage coverage = find_coverage (&states.stretches);

  if (coverage.has_time)
    tf_wakings_resolve (recording, &states);
  tf_vector_clear (&recording->scheduler_events);
  add_calls (reader, &states);

  if (coverage.has_time || recording->timed_calls.length > 0)
    tf_recording_add_stretches (recording, &states.stretches);
  if (coverage.has_time)
    warn (reader, &states, coverage);
  else if (recording->timed_calls.length > 0 && has_switch_samples (recording))
    /* Translators: %s is an option of perf. */
    add_warning (
        reader,
        _ ("it does not show how long threads waited, so that time passes for running; print it with “%s”"),
        "perf script --show-switch-events");
}
