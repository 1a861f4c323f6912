#include "import/waits/wakers.h"

/* It bounds the work for each wait in a long queue. */
#define MAX_CHAIN_LENGTH 64

/* A sample of `sched:sched_waking`. */
typedef struct {
  int64_t time;
  uint32_t thread;
  uint32_t stack;
} WakingSample;

/* A wait, and the thread that ended it. */
typedef struct {
  int32_t thread_id;
  int32_t waker_id; /* 0 without a waker */
  TfWaitPart whole;
} Wait;

struct TfWakers {
  TF_VECTOR (Wait) waits; /* by thread id, and then by time */
};

typedef TF_VECTOR (WakingSample) WakingSamples;

/* Where the kernel enters the handler of an interrupt, on x86-64 and AArch64. */
static const char *const interrupt_entries[] = {
  "asm_sysvec_",
  "asm_common_interrupt",
  "apic_timer_interrupt",
  "ret_from_intr",
  "do_IRQ",
  "fred_extint",
  "el1h_64_irq",
  "el0t_64_irq",
  "el1_irq",
  "el0_irq",
  "gic_handle_irq",
  "irq_exit",
  "__irq_exit_rcu",
};

/* An interrupt borrows the stack of whichever thread was running, and that one woke nobody. */
static bool *
mark_interrupted_stacks (const TfRecording *recording)
{
  g_autofree bool *is_entry = g_new0 (bool, tf_functions_get_count (&recording->functions) + 1);
  bool *marks = g_new0 (bool, tf_tree_get_size (&recording->stacks));

  for (uint32_t id = 0; id < tf_functions_get_count (&recording->functions); id++)
    for (size_t i = 0; i < G_N_ELEMENTS (interrupt_entries); i++)
      is_entry[id] |= tf_text_has_prefix (tf_functions_get (&recording->functions, id)->name,
                                          tf_text (interrupt_entries[i]));

  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (&recording->stacks); node++)
    marks[node] =
        marks[tf_tree_get_parent (&recording->stacks, node)] ||
        is_entry[tf_recording_get_frame_function (recording,
                                                  tf_tree_get_key (&recording->stacks, node))];
  return marks;
}

static int
compare_waking_samples (const void *first, const void *second)
{
  const WakingSample *a = first;
  const WakingSample *b = second;

  return a->time != b->time ? TF_COMPARE (a->time, b->time) : TF_COMPARE (a->thread, b->thread);
}

/* Without its callers, a sample does not show whether it is from an interrupt. */
static WakingSamples
list_waking_samples (const TfRecording *recording)
{
  WakingSamples samples = { 0 };

  for (size_t i = 0; i < recording->samples.length; i++)
    {
      const TfSample *sample = &recording->samples.items[i];

      if (g_str_equal (recording->metrics.items[sample->metric].name, "sched:sched_waking") &&
          tf_tree_get_parent (&recording->stacks, sample->stack) != TF_ROOT)
        tf_vector_push (&samples, (WakingSample){ sample->time, sample->thread, sample->stack });
    }
  if (samples.length > 0)
    qsort (samples.items, samples.length, sizeof (WakingSample), compare_waking_samples);
  return samples;
}

static Wait
find_waker (const TfRecording *recording, const TfStretch *stretch, const WakingSamples *samples,
            const bool *is_interrupted)
{
  Wait wait = { stretch->thread_id, 0, { stretch->from, stretch->to, TF_NONE, TF_ROOT } };
  const TfSchedulerEvent *waking;
  const WakingSample *sample = NULL;

  if (stretch->waking == TF_NONE)
    return wait;
  waking = &recording->scheduler_events.items[stretch->waking];
  if (samples->length > 0)
    sample = bsearch (&(WakingSample){ waking->time, waking->thread }, samples->items,
                      samples->length, sizeof (WakingSample), compare_waking_samples);

  wait.whole.is_interrupt = waking->action == TF_SCHEDULER_INTERRUPT_WAKING ||
                            (sample != NULL && is_interrupted[sample->stack]);
  if (sample != NULL && !wait.whole.is_interrupt)
    {
      wait.waker_id = tf_thread_get_kernel_id (&recording->threads.items[sample->thread]);
      wait.whole.waker = sample->thread;
      wait.whole.waker_stack = sample->stack;
    }
  return wait;
}

TfWakers *
tf_wakers_new (const TfRecording *recording, const TfThreadStates *states)
{
  TfWakers *self = g_new0 (TfWakers, 1);
  g_autofree bool *is_interrupted = mark_interrupted_stacks (recording);
  WakingSamples samples = list_waking_samples (recording);

  for (size_t i = 0; i < states->stretches.length; i++)
    if (states->stretches.items[i].state == TF_THREAD_STATE_WAITING)
      tf_vector_push (&self->waits, find_waker (recording, &states->stretches.items[i], &samples,
                                                is_interrupted));
  tf_vector_clear (&samples);
  return self;
}

void
tf_wakers_free (TfWakers *self)
{
  tf_vector_clear (&self->waits);
  g_free (self);
}

/* The last wait of a thread that ended by @time, or NULL. */
static const Wait *
find_last_wait (const TfWakers *self, int32_t thread_id, int64_t time)
{
  size_t low = 0;
  size_t high = self->waits.length;

  while (low < high)
    {
      size_t middle = low + (high - low) / 2;
      const Wait *wait = &self->waits.items[middle];

      if (wait->thread_id < thread_id || (wait->thread_id == thread_id && wait->whole.to <= time))
        low = middle + 1;
      else
        high = middle;
    }
  return low > 0 && self->waits.items[low - 1].thread_id == thread_id ? &self->waits.items[low - 1]
                                                                      : NULL;
}

static void
add_part (TfWaitParts *parts, const Wait *wait, int64_t from, int64_t to)
{
  TfWaitPart part = wait->whole;

  part.from = from;
  part.to = to;
  if (to > from)
    tf_vector_push (parts, part);
}

static int
compare_parts (const void *a, const void *b, void *data)
{
  return TF_COMPARE (((const TfWaitPart *) a)->from, ((const TfWaitPart *) b)->from);
}

/* A waker that waited for a timer or a device keeps the blame: it slept while it held the lock. */
void
tf_wakers_divide (const TfWakers *self, const TfStretch *wait, TfWaitParts *parts)
{
  const Wait *link = find_last_wait (self, wait->thread_id, wait->to);
  int64_t from = wait->from;
  int64_t to = wait->to;

  parts->length = 0;
  g_return_if_fail (link != NULL);

  for (unsigned length = 1; length < MAX_CHAIN_LENGTH; length++)
    {
      const Wait *earlier = find_last_wait (self, link->waker_id, to);

      if (earlier == NULL || earlier->whole.waker == TF_NONE || earlier->whole.to <= from)
        break;
      add_part (parts, link, from, earlier->whole.from);
      add_part (parts, link, earlier->whole.to, to);
      from = MAX (from, earlier->whole.from);
      to = earlier->whole.to;
      link = earlier;
    }
  add_part (parts, link, from, to);
  tf_vector_sort (parts, compare_parts, NULL);
}
