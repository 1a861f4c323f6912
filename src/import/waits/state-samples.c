#include "import/waits/state-samples.h"

#include "import/waits/convoy.h"
#include "model/wait-frames.h"

typedef struct {
  TfRecording *recording;
  uint32_t wall; /* or TF_NONE */
  uint16_t off_cpu;
  TfWaitList waits;
  TfStretches parts;
  TfIds path;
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
    .metric = builder->off_cpu,
    .kind = TF_SAMPLE_THREAD_STATE,
  };

  if (stretch->state != TF_THREAD_STATE_RUNNING)
    tf_vector_push (&builder->recording->samples, sample);
  sample.metric = (uint16_t) builder->wall;
  if (builder->wall != TF_NONE)
    tf_vector_push (&builder->recording->samples, sample);
}

/* Returns @stack with the waker's name and its own stack above it. */
static uint32_t
add_waker (Builder *builder, uint32_t stack, const TfWaker *waker)
{
  TfTree *stacks = &builder->recording->stacks;
  g_autofree char *name = NULL;

  if (waker->kind == TF_WAKER_UNKNOWN)
    return stack;
  if (waker->kind == TF_WAKER_INTERRUPT)
    return add_frame (builder, stack, TF_FRAME_WAKER_PREFIX "an interrupt]");

  name = g_strdup_printf (TF_FRAME_WAKER_PREFIX "%s]",
                          builder->recording->threads.items[waker->thread].name);
  stack = add_frame (builder, stack, name);
  for (uint32_t node = waker->stack; node != TF_ROOT; node = tf_tree_get_parent (stacks, node))
    tf_vector_push (&builder->path, tf_tree_get_key (stacks, node));
  while (builder->path.length > 0)
    stack = tf_tree_add_child (stacks, stack, tf_vector_pop (&builder->path));
  return stack;
}

static void
add_wait (Builder *builder, const TfStretch *wait)
{
  uint32_t stack = add_frame (builder, wait->stack, TF_FRAME_WAITING);

  tf_wait_list_divide (&builder->waits, wait, &builder->parts);
  for (size_t i = 0; i < builder->parts.length; i++)
    add_interval (builder, &builder->parts.items[i],
                  add_waker (builder, stack, &builder->parts.items[i].waker));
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
}

void
tf_recording_add_stretches (TfRecording *recording, const TfStretches *stretches, bool is_complete)
{
  Builder builder = { recording, TF_NONE, .waits = tf_wait_list_new (stretches) };

  if (is_complete)
    builder.wall = tf_recording_add_metric (recording, TF_TEXT (TF_METRIC_WALL),
                                            &tf_unit_nanoseconds);
  builder.off_cpu = tf_recording_add_metric (recording, TF_TEXT (TF_METRIC_OFF_CPU),
                                             &tf_unit_nanoseconds);
  if (recording->samples.length == 0)
    recording->default_metric = is_complete ? builder.wall : builder.off_cpu;

  for (size_t i = 0; i < stretches->length; i++)
    add_stretch (&builder, &stretches->items[i]);

  tf_wait_list_clear (&builder.waits);
  tf_vector_clear (&builder.parts);
  tf_ids_clear (&builder.path);
}
