#include "import/waits/sampled-calls.h"

#include "import/waits/call-stretches.h"
#include "import/waits/state-samples.h"

/* A sampler is never on time. Two samples that lie up to this many periods apart are neighbours. */
#define MAX_PERIODS_APART 2

#define USUAL_PERIOD 1000000
#define MAX_PERIOD ((int64_t) 3600 * TF_NANOSECONDS_PER_SECOND)

static int
compare_by_end (const void *first, const void *second, void *data)
{
  const TfStretch *a = first;
  const TfStretch *b = second;

  return a->thread != b->thread ? TF_COMPARE (a->thread, b->thread) : TF_COMPARE (a->to, b->to);
}

/* Returns a stretch without a length for each sample, by thread and then by time. */
static TfStretches
list_samples (const TfRecording *recording, uint32_t metric)
{
  TfStretches stretches = { 0 };

  for (uint32_t i = 0; i < recording->samples.length; i++)
    {
      const TfSample *sample = &recording->samples.items[i];
      TfStretch stretch = tf_stretch_new (sample->time, sample->time, (int32_t) sample->thread,
                                          sample->thread, TF_THREAD_STATE_RUNNING);

      stretch.sample = i;
      stretch.stack = sample->stack;
      if (sample->metric == metric && sample->thread != TF_NONE && sample->time != TF_NO_TIME)
        tf_vector_push (&stretches, stretch);
    }
  tf_vector_sort (&stretches, compare_by_end, NULL);
  return stretches;
}

static int
compare_numbers (const void *a, const void *b, void *data)
{
  return TF_COMPARE (*(const int64_t *) a, *(const int64_t *) b);
}

/* A thread that sleeps is not sampled, so a short distance is likelier to be the period than the
 * median is. */
static int64_t
measure_period (const TfStretches *stretches)
{
  TfInstants distances = { 0 };
  int64_t period;

  for (size_t i = 1; i < stretches->length; i++)
    if (stretches->items[i].thread == stretches->items[i - 1].thread)
      tf_vector_push (&distances, stretches->items[i].to - stretches->items[i - 1].to);
  tf_vector_sort (&distances, compare_numbers, NULL);
  period = distances.length > 0 ? distances.items[distances.length / 4] : USUAL_PERIOD;
  tf_vector_clear (&distances);
  return period;
}

/* One sample may stand for many of an idle thread. */
static void
extend_samples (TfStretches *stretches, const TfRecording *recording, int64_t period)
{
  size_t n_kept = 0;

  for (size_t i = 0; i < stretches->length; i++)
    {
      TfStretch stretch = stretches->items[i];
      const TfSample *sample = &recording->samples.items[stretch.sample];
      const TfStretch *last = n_kept > 0 ? &stretches->items[n_kept - 1] : NULL;
      double length = MIN (tf_decimal_to_double ((TfDecimal){ sample->weight, sample->decimals }) *
                               (double) period,
                           (double) MAX_PERIOD);

      if (last != NULL && last->thread == stretch.thread &&
          (double) (stretch.to - last->to) <= MAX_PERIODS_APART * length)
        stretch.from = last->to;
      else
        stretch.from = MAX (stretch.to - (int64_t) length, -TF_MAX_TIME);
      if (stretch.from < stretch.to)
        stretches->items[n_kept++] = stretch;
    }
  stretches->length = n_kept;
}

void
tf_recording_put_samples_in_calls (TfRecording *recording, uint32_t metric, int64_t period)
{
  g_autofree int32_t *thread_ids = NULL;
  TfStretches stretches;

  if (recording->timed_calls.length == 0)
    return;

  thread_ids = g_new0 (int32_t, recording->threads.length + 1);
  for (size_t i = 0; i < recording->threads.length; i++)
    thread_ids[i] = (int32_t) i;

  stretches = list_samples (recording, metric);
  extend_samples (&stretches, recording, period > 0 ? period : measure_period (&stretches));
  tf_stretches_fit_to_calls (&stretches, recording, thread_ids);
  tf_recording_add_stretches (recording, &stretches);
  tf_vector_clear (&stretches);
}
