#include "import/waits/state-samples.h"

#include "import/waits/convoy.h"
#include "model/wait-frames.h"

typedef struct {
  TfRecording *recording;
  uint16_t wall;
  uint32_t off_cpu; /* TF_NONE until it is needed */
  TfWaitList waits;
  TfStretches parts;
  TfIds path;
} Builder;

static uint32_t
add_frame (Builder *builder, uint32_t stack, const char *name)
{
  return tf_recording_add_call (builder->recording, stack, tf_text (name), TF_TEXT (""));
}

/* Returns @stack with the waker's name and its own stack above it, or TF_NONE. */
static uint32_t
add_waker (Builder *builder, uint32_t stack, const TfWaker *waker)
{
  TfTree *stacks = &builder->recording->stacks;
  g_autofree char *name = NULL;

  if (waker->kind == TF_WAKER_UNKNOWN)
    return TF_NONE;
  if (waker->kind == TF_WAKER_INTERRUPT)
    return add_frame (builder, stack, TF_FRAME_WOKEN_BY_INTERRUPT);
  if (waker->kind == TF_WAKER_COLLECTOR)
    return add_frame (builder, stack, TF_FRAME_WOKEN_BY_COLLECTOR);

  name = g_strdup_printf (TF_FRAME_WAKER_PREFIX "%s]",
                          builder->recording->threads.items[waker->thread].name);
  stack = add_frame (builder, stack, name);
  for (uint32_t node = waker->stack; node != TF_ROOT; node = tf_tree_get_parent (stacks, node))
    tf_vector_push (&builder->path, tf_tree_get_key (stacks, node));
  while (builder->path.length > 0)
    stack = tf_tree_add_child (stacks, stack, tf_vector_pop (&builder->path));
  return stack;
}

static uint32_t
get_attributes (const TfRecording *recording, const TfStretch *stretch)
{
  if (stretch->sample != TF_NONE)
    return tf_recording_get_attributes (recording, stretch->sample);
  return stretch->call != TF_NONE ? recording->timed_calls.items[stretch->call].attributes
                                  : TF_NONE;
}

static void
add_sample (Builder *builder, const TfStretch *stretch, uint32_t metric, uint32_t stack,
            uint32_t woken_stack)
{
  TfRecording *recording = builder->recording;
  TfSampleColumns *columns = &recording->sample_columns;
  size_t index = recording->samples.length;

  tf_sample_columns_set (columns, TF_SAMPLE_COLUMN_ATTRIBUTES, index,
                         get_attributes (recording, stretch));
  tf_sample_columns_set (columns, TF_SAMPLE_COLUMN_WOKEN_STACK, index, woken_stack);
  tf_sample_columns_set (columns, TF_SAMPLE_COLUMN_TIMED_CALL, index, stretch->call);
  tf_vector_push (&recording->samples, (TfSample){
                                           .time = stretch->from,
                                           .weight = stretch->to - stretch->from,
                                           .stack = stack,
                                           .thread = stretch->thread,
                                           .metric = (uint16_t) metric,
                                           .kind = TF_SAMPLE_THREAD_STATE,
                                       });
}

static void
add_off_cpu (Builder *builder, const TfStretch *stretch, uint32_t stack)
{
  uint32_t woken_stack = add_waker (builder, stack, &stretch->waker);

  if (builder->off_cpu == TF_NONE)
    builder->off_cpu = tf_recording_add_metric (builder->recording, TF_TEXT (TF_METRIC_OFF_CPU),
                                                &tf_unit_nanoseconds);
  add_sample (builder, stretch, builder->off_cpu, stack, woken_stack);
  add_sample (builder, stretch, builder->wall, stack, woken_stack);
}

static void
add_wait (Builder *builder, const TfStretch *wait)
{
  uint32_t stack = wait->stack;

  if (wait->waker.kind == TF_WAKER_COLLECTOR)
    stack = add_frame (builder, stack, TF_FRAME_COLLECTOR_PAUSE);
  stack = add_frame (builder, stack, TF_FRAME_WAITING);

  tf_wait_list_divide (&builder->waits, wait, &builder->parts);
  for (size_t i = 0; i < builder->parts.length; i++)
    add_off_cpu (builder, &builder->parts.items[i], stack);
}

static void
add_stretch (Builder *builder, const TfStretch *stretch)
{
  uint32_t stack = stretch->stack;

  switch (stretch->state)
    {
    case TF_THREAD_STATE_WAITING:
      add_wait (builder, stretch);
      return;
    case TF_THREAD_STATE_RUNNABLE:
      add_off_cpu (builder, stretch, add_frame (builder, stack, TF_FRAME_RUNNABLE));
      return;
    case TF_THREAD_STATE_RUNNING:
      if (stretch->sample == TF_NONE)
        stack = add_frame (builder, stack, TF_FRAME_RUNNING);
      break;
    case TF_THREAD_STATE_UNKNOWN:
      stack = add_frame (builder, stack, TF_FRAME_NOT_FOLLOWED);
      break;
    }
  add_sample (builder, stretch, builder->wall, stack, TF_NONE);
}

void
tf_recording_add_stretches (TfRecording *recording, const TfStretches *stretches)
{
  Builder builder = {
    .recording = recording,
    .wall = tf_recording_add_metric (recording, TF_TEXT (TF_METRIC_WALL), &tf_unit_nanoseconds),
    .off_cpu = TF_NONE,
    .waits = tf_wait_list_new (stretches),
  };

  if (recording->samples.length == 0)
    recording->default_metric = builder.wall;
  for (size_t i = 0; i < stretches->length; i++)
    add_stretch (&builder, &stretches->items[i]);

  tf_wait_list_clear (&builder.waits);
  tf_vector_clear (&builder.parts);
  tf_ids_clear (&builder.path);
}
