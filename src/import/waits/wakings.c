#include "import/waits/wakings.h"

/* A sample of `sched:sched_waking`. */
typedef struct {
  int64_t time;
  uint32_t thread;
  uint32_t stack;
} WakingSample;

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

/* A waking ends in the kernel, and a function without a symbol is named in brackets. */
static bool
has_kernel_names (const TfRecording *recording, uint32_t stack)
{
  return !tf_text_has_prefix (tf_recording_get_function (recording, stack)->name, TF_TEXT ("["));
}

static TfWaker
find_waker (const TfRecording *recording, const TfSchedulerEvent *waking,
            const WakingSamples *samples, const bool *is_interrupted)
{
  const WakingSample wanted = { .time = waking->time, .thread = waking->thread };
  const WakingSample *sample = NULL;

  if (samples->length > 0)
    sample = bsearch (&wanted, samples->items, samples->length, sizeof (WakingSample),
                      compare_waking_samples);

  if (waking->action == TF_SCHEDULER_INTERRUPT_WAKING ||
      (sample != NULL && is_interrupted[sample->stack]))
    return (TfWaker){ .kind = TF_WAKER_INTERRUPT };
  if (sample == NULL ||
      (waking->action == TF_SCHEDULER_WAKING && !has_kernel_names (recording, sample->stack)))
    return (TfWaker){ .kind = TF_WAKER_UNKNOWN };
  return (TfWaker){
    .kind = TF_WAKER_THREAD,
    .thread_id = tf_thread_get_kernel_id (&recording->threads.items[sample->thread]),
    .thread = sample->thread,
    .stack = sample->stack,
  };
}

void
tf_wakings_resolve (const TfRecording *recording, TfThreadStates *states)
{
  g_autofree bool *is_interrupted = mark_interrupted_stacks (recording);
  WakingSamples samples = list_waking_samples (recording);

  for (size_t i = 0; i < states->stretches.length; i++)
    {
      TfStretch *stretch = &states->stretches.items[i];

      if (stretch->waking != TF_NONE)
        stretch->waker = find_waker (recording, &recording->scheduler_events.items[stretch->waking],
                                     &samples, is_interrupted);
    }
  tf_vector_clear (&samples);
}
