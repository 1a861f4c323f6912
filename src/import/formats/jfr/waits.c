#include "import/formats/jfr/waits.h"

/* A moment at which a thread was seen, and what goes with it. */
typedef struct {
  uint32_t thread;
  int64_t time;
  uint32_t value;
} Moment;

typedef TF_VECTOR (Moment) Moments;

const char *const tf_jfr_wait_events[] = {
  "jdk.JavaMonitorEnter", "jdk.JavaMonitorWait",
  "jdk.ThreadPark",       "jdk.ThreadSleep",
  "jdk.SocketRead",       "jdk.SocketWrite",
  "jdk.FileRead",         "jdk.FileWrite",
  "jdk.FileForce",        NULL,
};

/* Returns its end. */
static int64_t
add_interval (TfRecording *recording, TfSample wait)
{
  wait.metric = tf_recording_add_metric (recording, TF_TEXT (TF_METRIC_OFF_CPU),
                                         &tf_unit_nanoseconds);
  wait.weight = MIN (wait.weight, TF_MAX_TIME - MAX (wait.time, 0));
  wait.kind = TF_SAMPLE_THREAD_STATE;
  tf_vector_push (&recording->samples, wait);
  return wait.time + wait.weight;
}

void
tf_jfr_add_pause (TfRecording *recording, int64_t time, int64_t duration)
{
  if (duration > 0)
    add_interval (recording, (TfSample){ .time = time, .weight = duration, .thread = TF_NONE });
}

void
tf_jfr_add_wait (TfRecording *recording, TfSample wait, uint32_t owner)
{
  int64_t end;

  if (wait.thread == TF_NONE || wait.weight <= 0)
    return;

  end = add_interval (recording, wait);
  if (owner != TF_NONE)
    tf_vector_push (&recording->scheduler_events, (TfSchedulerEvent){
                                                      .time = end,
                                                      .thread_id = tf_thread_get_kernel_id (
                                                          &recording->threads.items[wait.thread]),
                                                      .thread = owner,
                                                      .action = TF_SCHEDULER_THREAD_WAKING,
                                                  });
}

static int
compare_stretches (const void *first, const void *second, void *data)
{
  const TfStretch *a = first;
  const TfStretch *b = second;

  if (a->thread_id != b->thread_id)
    return TF_COMPARE (a->thread_id, b->thread_id);
  return a->from != b->from ? TF_COMPARE (a->from, b->from) : TF_COMPARE (b->to, a->to);
}

/* A virtual thread's id may equal another thread's, so threads go by their index. */
static void
take_intervals (TfRecording *recording, TfStretches *waits, TfStretches *pauses)
{
  g_autofree bool *is_kept = g_new0 (bool, recording->samples.length + 1);

  for (size_t i = 0; i < recording->samples.length; i++)
    {
      const TfSample *sample = &recording->samples.items[i];
      TfStretch wait;

      is_kept[i] = sample->kind != TF_SAMPLE_THREAD_STATE;
      if (is_kept[i])
        continue;
      wait = tf_stretch_new (sample->time, sample->time + sample->weight, (int32_t) sample->thread,
                             sample->thread, TF_THREAD_STATE_WAITING);
      wait.stack = sample->stack;
      tf_vector_push (sample->thread != TF_NONE ? waits : pauses, wait);
    }
  tf_samples_filter (&recording->samples, &recording->sample_columns, is_kept);
  tf_vector_sort (waits, compare_stretches, NULL);
  tf_vector_sort (pauses, compare_stretches, NULL);
}

/* One wait can lie within another, as when reading a socket parks the thread. The outer one stays.
 */
static void
remove_overlaps (TfStretches *waits)
{
  size_t n_kept = 0;

  for (size_t i = 0; i < waits->length; i++)
    {
      TfStretch wait = waits->items[i];

      if (n_kept > 0 && waits->items[n_kept - 1].thread == wait.thread)
        wait.from = MAX (wait.from, waits->items[n_kept - 1].to);
      if (wait.to > wait.from)
        waits->items[n_kept++] = wait;
    }
  waits->length = n_kept;
}

static int
compare_moments (const void *first, const void *second, void *data)
{
  const Moment *a = first;
  const Moment *b = second;

  return a->thread != b->thread ? TF_COMPARE (a->thread, b->thread) : TF_COMPARE (a->time, b->time);
}

/* The last moment of @thread from @from to @to, or NULL. */
static const Moment *
find_moment (const Moments *moments, uint32_t thread, int64_t from, int64_t to)
{
  const Moment *last = NULL;
  size_t low = 0;
  size_t high = moments->length;

  while (low < high)
    {
      size_t middle = low + (high - low) / 2;

      if (compare_moments (&moments->items[middle], &(Moment){ .thread = thread, .time = to },
                           NULL) <= 0)
        {
          last = &moments->items[middle];
          low = middle + 1;
        }
      else
        high = middle;
    }
  return last != NULL && last->thread == thread && last->time >= from ? last : NULL;
}

static void
find_owners (const TfRecording *recording, TfStretches *waits)
{
  Moments handovers = { 0 };

  for (size_t i = 0; i < recording->scheduler_events.length; i++)
    {
      const TfSchedulerEvent *event = &recording->scheduler_events.items[i];

      tf_vector_push (&handovers, (Moment){ .thread = (uint32_t) event->thread_id,
                                            .time = event->time,
                                            .value = event->thread });
    }
  tf_vector_sort (&handovers, compare_moments, NULL);

  for (size_t i = 0; i < waits->length; i++)
    {
      TfStretch *wait = &waits->items[i];
      uint32_t id = (uint32_t) tf_thread_get_kernel_id (&recording->threads.items[wait->thread]);
      const Moment *handover = find_moment (&handovers, id, wait->to, wait->to);

      if (handover != NULL)
        wait->waker = (TfWaker){
          .kind = TF_WAKER_THREAD,
          .thread_id = (int32_t) handover->value,
          .thread = handover->value,
          .stack = TF_ROOT,
        };
    }
  tf_vector_clear (&handovers);
}

/* The JVM does not record where an owner let go. The nearest thing is where it was last seen during
 * the wait: in a sample, or at the end of a wait of its own for anything but a monitor. */
static void
find_stacks_of_owners (const TfRecording *recording, TfStretches *waits)
{
  Moments sightings = { 0 };

  for (size_t i = 0; i < recording->samples.length; i++)
    {
      const TfSample *sample = &recording->samples.items[i];

      if (sample->metric == recording->count_metric)
        tf_vector_push (&sightings, (Moment){ .thread = sample->thread,
                                              .time = sample->time,
                                              .value = sample->stack });
    }
  for (size_t i = 0; i < waits->length; i++)
    if (waits->items[i].waker.kind == TF_WAKER_UNKNOWN)
      tf_vector_push (&sightings, (Moment){ .thread = waits->items[i].thread,
                                            .time = waits->items[i].to,
                                            .value = waits->items[i].stack });
  tf_vector_sort (&sightings, compare_moments, NULL);

  for (size_t i = 0; i < waits->length; i++)
    {
      TfStretch *wait = &waits->items[i];
      const Moment *sighting = wait->waker.kind == TF_WAKER_THREAD
                                   ? find_moment (&sightings, wait->waker.thread, wait->from,
                                                  wait->to)
                                   : NULL;

      if (sighting != NULL)
        wait->waker.stack = sighting->value;
    }
  tf_vector_clear (&sightings);
}

void
tf_jfr_take_waits (TfRecording *recording, TfStretches *waits, TfStretches *pauses)
{
  take_intervals (recording, waits, pauses);
  remove_overlaps (waits);
  remove_overlaps (pauses);
  find_owners (recording, waits);
  find_stacks_of_owners (recording, waits);
  tf_vector_clear (&recording->scheduler_events);
}
