#include "import/formats/jfr/states.h"

#include "import/formats/jfr/waits.h"
#include "import/waits/call-stretches.h"
#include "import/waits/state-samples.h"

/* The sampler is never on time. Two samples that lie up to this many periods apart are neighbours.
 */
#define MAX_PERIODS_APART 2

static uint16_t
add_wall (TfRecording *recording)
{
  return tf_recording_add_metric (recording, TF_TEXT (TF_METRIC_WALL), &tf_unit_nanoseconds);
}

/* It stays a plain sample of `wall` until its stretch has taken its place. */
void
tf_jfr_add_idle_sample (TfRecording *recording, TfSample sample)
{
  sample.metric = add_wall (recording);
  tf_vector_push (&recording->samples, sample);
}

static bool
is_idle (const TfRecording *recording, const TfSample *sample)
{
  const TfMetric *metric = &recording->metrics.items[sample->metric];

  return sample->kind == TF_SAMPLE_PLAIN && metric->unit == &tf_unit_nanoseconds &&
         g_str_equal (metric->name, TF_METRIC_WALL);
}

static void
remove_idle_samples (TfRecording *recording)
{
  g_autofree bool *is_kept = g_new0 (bool, recording->samples.length + 1);

  for (size_t i = 0; i < recording->samples.length; i++)
    is_kept[i] = !is_idle (recording, &recording->samples.items[i]);
  tf_samples_filter (&recording->samples, &recording->sample_columns, is_kept);
}

/* The index of the first of @pauses that ends after @time. */
static size_t
seek_pause (const TfStretches *pauses, int64_t time)
{
  size_t low = 0;
  size_t high = pauses->length;

  while (low < high)
    {
      size_t middle = low + (high - low) / 2;

      if (pauses->items[middle].to <= time)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* No sample is taken during a pause, so one of those may lie between neighbours as well. */
static bool
are_neighbours (const TfStretches *pauses, int64_t earlier, int64_t later, int64_t period)
{
  size_t index = seek_pause (pauses, earlier);
  int64_t paused = 0;

  if (index < pauses->length && pauses->items[index].to <= later)
    paused = pauses->items[index].to - MAX (pauses->items[index].from, earlier);
  return later - earlier - paused <= MAX_PERIODS_APART * period;
}

static int
compare_by_end (const void *first, const void *second, void *data)
{
  const TfStretch *a = first;
  const TfStretch *b = second;

  return a->thread_id != b->thread_id ? TF_COMPARE (a->thread_id, b->thread_id)
                                      : TF_COMPARE (a->to, b->to);
}

/* Adds a stretch without a length for each sample. */
static void
list_samples (const TfRecording *recording, TfStretches *stretches)
{
  for (uint32_t i = 0; i < recording->samples.length; i++)
    {
      const TfSample *sample = &recording->samples.items[i];
      TfStretch stretch = tf_stretch_new (sample->time, sample->time, (int32_t) sample->thread,
                                          sample->thread, TF_THREAD_STATE_RUNNING);

      stretch.sample = i;
      stretch.stack = sample->stack;
      if (sample->thread != TF_NONE &&
          (sample->metric == recording->count_metric || is_idle (recording, sample)))
        tf_vector_push (stretches, stretch);
    }
}

/* Each sample reaches back to what came before it, or by one period. A wait that a sample lies in
 * takes that time back. */
static void
extend_samples (TfStretches *stretches, const TfStretches *pauses, int64_t period)
{
  size_t n_kept = 0;

  tf_vector_sort (stretches, compare_by_end, NULL);
  for (size_t i = 0; i < stretches->length; i++)
    {
      TfStretch stretch = stretches->items[i];
      TfStretch *last = n_kept > 0 ? &stretches->items[n_kept - 1] : NULL;

      if (stretch.state == TF_THREAD_STATE_RUNNING)
        {
          bool follows = last != NULL && last->thread == stretch.thread &&
                         are_neighbours (pauses, last->to, stretch.to, period);

          stretch.from = follows ? last->to : stretch.to - period;
        }
      for (; n_kept > 0 && last->thread == stretch.thread && last->to > stretch.from;
           last--, n_kept--)
        if (last->from < stretch.from)
          {
            last->to = stretch.from;
            break;
          }
      if (stretch.to > stretch.from)
        stretches->items[n_kept++] = stretch;
    }
  stretches->length = n_kept;
}

/* The threads that do the collecting have calls of the runtime, and no samples. */
static bool
stops_for_collector (const TfRecording *recording, const TfStretch *stretch)
{
  if (stretch->state != TF_THREAD_STATE_RUNNING)
    return false;
  if (stretch->sample != TF_NONE)
    return !is_idle (recording, &recording->samples.items[stretch->sample]);
  return stretch->call != TF_NONE && !recording->timed_calls.items[stretch->call].is_of_runtime;
}

static void
insert_pauses (TfStretches *stretches, const TfStretches *pauses, const TfRecording *recording)
{
  TfStretches parts = { 0 };

  for (size_t i = 0; i < stretches->length; i++)
    {
      TfStretch rest = stretches->items[i];
      size_t index = stops_for_collector (recording, &rest) ? seek_pause (pauses, rest.from)
                                                            : pauses->length;

      for (; index < pauses->length && pauses->items[index].from < rest.to; index++)
        {
          TfStretch stop = rest;
          int64_t from = MAX (pauses->items[index].from, rest.from);
          int64_t to = MIN (pauses->items[index].to, rest.to);

          stop.state = TF_THREAD_STATE_WAITING;
          stop.waker.kind = TF_WAKER_COLLECTOR;
          tf_stretches_add_part (&parts, rest, rest.from, from);
          tf_stretches_add_part (&parts, stop, from, to);
          rest.from = to;
        }
      tf_stretches_add_part (&parts, rest, rest.from, rest.to);
    }
  tf_vector_clear (stretches);
  *stretches = parts;
}

void
tf_jfr_finish_states (TfRecording *recording, int64_t period)
{
  g_autofree int32_t *thread_ids = g_new0 (int32_t, recording->threads.length + 1);
  TfStretches stretches = { 0 };
  TfStretches pauses = { 0 };

  for (size_t i = 0; i < recording->threads.length; i++)
    thread_ids[i] = (int32_t) i;

  tf_jfr_take_waits (recording, &stretches, &pauses);
  list_samples (recording, &stretches);
  extend_samples (&stretches, &pauses, period);
  tf_stretches_fit_to_calls (&stretches, recording, thread_ids);
  insert_pauses (&stretches, &pauses, recording);
  if (stretches.length > 0)
    tf_recording_add_stretches (recording, &stretches);
  remove_idle_samples (recording);

  tf_vector_clear (&stretches);
  tf_vector_clear (&pauses);
}
