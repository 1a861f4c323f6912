#include "import/waits/waits.h"

#include "import/waits/wakers.h"
#include "model/wait-frames.h"

typedef struct {
  TfRecording *recording;
  uint16_t wall;
  uint16_t off_cpu;
  TfWakers *wakers; /* NULL unless they are asked for */
  TfWaitParts parts;
  TfIds path;
  bool has_stacks;
  bool has_wakers;
} Builder;

static uint32_t
add_frame (Builder *builder, uint32_t stack, const char *name)
{
  return tf_recording_add_call (builder->recording, stack, tf_text (name), TF_TEXT (""));
}

static void
add_interval (Builder *builder, const TfStretch *stretch, uint32_t stack)
{
  TfSample sample = {
    .time = stretch->from,
    .weight = stretch->to - stretch->from,
    .stack = stack,
    .thread = stretch->thread,
    .metric = builder->wall,
    .kind = TF_SAMPLE_THREAD_STATE,
  };

  tf_vector_push (&builder->recording->samples, sample);
  sample.metric = builder->off_cpu;
  if (stretch->state != TF_THREAD_STATE_RUNNING)
    tf_vector_push (&builder->recording->samples, sample);
}

/* Returns @stack with the waker's name and its own stack above it. */
static uint32_t
add_waker (Builder *builder, uint32_t stack, const TfWaitPart *part)
{
  TfTree *stacks = &builder->recording->stacks;
  g_autofree char *name = NULL;

  if (part->is_interrupt)
    return add_frame (builder, stack, TF_FRAME_WAKER_PREFIX "an interrupt]");
  if (part->waker == TF_NONE)
    return stack;

  name = g_strdup_printf (TF_FRAME_WAKER_PREFIX "%s]",
                          builder->recording->threads.items[part->waker].name);
  stack = add_frame (builder, stack, name);
  for (uint32_t node = part->waker_stack; node != TF_ROOT; node = tf_tree_get_parent (stacks, node))
    tf_vector_push (&builder->path, tf_tree_get_key (stacks, node));
  while (builder->path.length > 0)
    stack = tf_tree_add_child (stacks, stack, tf_vector_pop (&builder->path));
  return stack;
}

static void
add_wait (Builder *builder, const TfStretch *wait)
{
  uint32_t stack = add_frame (builder, wait->stack, TF_FRAME_WAITING);

  if (builder->wakers == NULL)
    {
      add_interval (builder, wait, stack);
      return;
    }

  tf_wakers_divide (builder->wakers, wait, &builder->parts);
  for (size_t i = 0; i < builder->parts.length; i++)
    {
      const TfWaitPart *part = &builder->parts.items[i];
      TfStretch stretch = *wait;

      stretch.from = part->from;
      stretch.to = part->to;
      add_interval (builder, &stretch, add_waker (builder, stack, part));
      builder->has_wakers |= part->is_interrupt || part->waker != TF_NONE;
    }
}

static void
add_stretch (Builder *builder, const TfStretch *stretch)
{
  if (stretch->state == TF_THREAD_STATE_WAITING)
    add_wait (builder, stretch);
  else if (stretch->state == TF_THREAD_STATE_RUNNABLE)
    add_interval (builder, stretch, add_frame (builder, stretch->stack, TF_FRAME_RUNNABLE));
  else if (stretch->stack == TF_ROOT)
    add_interval (builder, stretch, add_frame (builder, TF_ROOT, "[running]"));
  else
    add_interval (builder, stretch, stretch->stack);

  builder->has_stacks |= stretch->state != TF_THREAD_STATE_RUNNING && stretch->stack != TF_ROOT;
}

static bool
has_time_off_cpu (const TfThreadStates *states)
{
  for (size_t i = 0; i < states->stretches.length; i++)
    if (states->stretches.items[i].state != TF_THREAD_STATE_RUNNING)
      return true;
  return false;
}

static void
warn (TfReader *reader, const TfThreadStates *states, const Builder *builder)
{
  if (states->n_broken_waits > 0)
    tf_reader_warn (
        reader,
        tf_ngettext (
            "the end of %zu wait was not recorded, so “wall” and “off-cpu” leave it out",
            "the ends of %zu waits were not recorded, so “wall” and “off-cpu” leave them out",
            states->n_broken_waits),
        states->n_broken_waits);
  if (states->n_open_waits > 0 && !reader->is_growing)
    tf_reader_warn (
        reader,
        tf_ngettext ("%zu wait outlasted the recording, so “wall” and “off-cpu” leave it out",
                     "%zu waits outlasted the recording, so “wall” and “off-cpu” leave them out",
                     states->n_open_waits),
        states->n_open_waits);
  if (!builder->has_stacks)
    tf_reader_warn (reader,
                    /* Translators: %s is an option of perf. */
                    _ ("its waits have no stacks; to get them, record as root with “%s”"),
                    "-e context-switches/period=1/");
  if (builder->wakers != NULL && !builder->has_wakers)
    tf_reader_warn (
        reader,
        /* Translators: %s is an option of perf. */
        _ ("it does not show who ended its waits; to see that, record as root with call graphs and “%s”"),
        "-e sched:sched_waking");
}

static void
add_states (TfReader *reader, const TfThreadStates *states)
{
  TfRecording *recording = reader->recording;
  Builder builder = { recording };

  builder.wall = tf_recording_add_metric (recording, TF_TEXT (TF_METRIC_WALL),
                                          &tf_unit_nanoseconds);
  builder.off_cpu = tf_recording_add_metric (recording, TF_TEXT (TF_METRIC_OFF_CPU),
                                             &tf_unit_nanoseconds);
  if (recording->samples.length == 0)
    recording->default_metric = builder.wall;
  if (reader->settings->shows_wakers)
    builder.wakers = tf_wakers_new (recording, states);

  for (size_t i = 0; i < states->stretches.length; i++)
    add_stretch (&builder, &states->stretches.items[i]);
  warn (reader, states, &builder);

  g_clear_pointer (&builder.wakers, tf_wakers_free);
  tf_vector_clear (&builder.parts);
  tf_ids_clear (&builder.path);
}

void
tf_reader_add_waits (TfReader *reader)
{
  g_auto (TfThreadStates) states = tf_thread_states_find (reader->recording);

  if (has_time_off_cpu (&states))
    add_states (reader, &states);
  tf_vector_clear (&reader->recording->scheduler_events);
}
