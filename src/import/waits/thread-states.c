#include "import/waits/thread-states.h"

/* Steps of one thread that share a time are taken in this order. */
typedef enum {
  STEP_WAKING,
  STEP_SWITCH_IN,
  STEP_CPU_SAMPLE,
  STEP_SWITCH_SAMPLE,
  STEP_SWITCH_OUT,
  STEP_NONE,
} StepKind;

typedef struct {
  int64_t time;
  int32_t thread_id;
  uint32_t index; /* of a sample or an event */
  StepKind kind;
} Step;

typedef TF_VECTOR (Step) Steps;

typedef struct {
  const TfRecording *recording;
  TfThreadStates states;

  /* Of the thread that is being replayed. */
  TfStretch open;
  uint32_t switch_stack;  /* of a sample at the switch that is about to come */
  uint32_t cpu_sample;    /* its latest on the processor, or TF_NONE */
  size_t first_unsampled; /* the first stretch after that sample */
} Replay;

int32_t
tf_thread_get_kernel_id (const TfThread *thread)
{
  int64_t id = 0;

  g_ascii_string_to_signed (thread->id, 10, 1, INT32_MAX, &id, NULL);
  return (int32_t) id;
}

int32_t *
tf_recording_list_kernel_ids (const TfRecording *recording)
{
  int32_t *ids = g_new0 (int32_t, recording->threads.length + 1);

  for (size_t i = 0; i < recording->threads.length; i++)
    ids[i] = tf_thread_get_kernel_id (&recording->threads.items[i]);
  return ids;
}

TfStretch
tf_stretch_new (int64_t from, int64_t to, int32_t thread_id, uint32_t thread, TfThreadState state)
{
  return (TfStretch){
    .from = from,
    .to = to,
    .thread_id = thread_id,
    .thread = thread,
    .stack = TF_ROOT,
    .waking = TF_NONE,
    .state = state,
    .sample = TF_NONE,
    .call = TF_NONE,
  };
}

void
tf_stretches_add_part (TfStretches *stretches, TfStretch stretch, int64_t from, int64_t to)
{
  stretch.from = from;
  stretch.to = to;
  if (to > from)
    tf_vector_push (stretches, stretch);
}

/* What the samples of each metric tell. Of the events that count time on a processor, the first
 * stands for it. */
static StepKind *
classify_metrics (const TfRecording *recording)
{
  static const char *const clocks[] = { "cpu-clock", "task-clock", "cycles", "cpu-cycles", NULL };
  static const char *const switches[] = { "context-switches", "cs", "sched:sched_switch", NULL };
  StepKind *kinds = g_new0 (StepKind, recording->metrics.length + 1);
  bool has_clock = false;

  for (size_t i = 0; i < recording->metrics.length; i++)
    {
      const char *name = recording->metrics.items[i].name;

      kinds[i] = g_strv_contains (switches, name) ? STEP_SWITCH_SAMPLE : STEP_NONE;
      if (!has_clock && g_strv_contains (clocks, name))
        {
          kinds[i] = STEP_CPU_SAMPLE;
          has_clock = true;
        }
    }
  return kinds;
}

static void
list_samples (const TfRecording *recording, Steps *steps)
{
  g_autofree StepKind *kinds = classify_metrics (recording);
  g_autofree int32_t *ids = tf_recording_list_kernel_ids (recording);

  for (uint32_t i = 0; i < recording->samples.length; i++)
    {
      const TfSample *sample = &recording->samples.items[i];

      if (kinds[sample->metric] != STEP_NONE && sample->time != TF_NO_TIME &&
          sample->thread != TF_NONE && ids[sample->thread] > 0)
        tf_vector_push (steps, (Step){
                                   .time = sample->time,
                                   .thread_id = ids[sample->thread],
                                   .index = i,
                                   .kind = kinds[sample->metric],
                               });
    }
}

static StepKind
classify_event (const TfSchedulerEvent *event)
{
  switch (event->action)
    {
    case TF_SCHEDULER_SWITCH_IN:
      return STEP_SWITCH_IN;
    case TF_SCHEDULER_SWITCH_OUT:
    case TF_SCHEDULER_PREEMPTION:
    case TF_SCHEDULER_EXIT:
      return STEP_SWITCH_OUT;
    case TF_SCHEDULER_WAKING:
    case TF_SCHEDULER_THREAD_WAKING:
    case TF_SCHEDULER_INTERRUPT_WAKING:
      return STEP_WAKING;
    default:
      return STEP_NONE;
    }
}

static bool
is_switch (const TfSchedulerEvent *event)
{
  return classify_event (event) == STEP_SWITCH_IN || classify_event (event) == STEP_SWITCH_OUT;
}

/* Switch records are preferred to the tracepoint, which misses the return of a thread unless the
 * whole machine is recorded. The id 0 is that of an idle processor. */
static void
list_events (const TfSchedulerEvents *events, Steps *steps, TfInstants *losses)
{
  bool has_switch_records = false;

  for (size_t i = 0; i < events->length; i++)
    has_switch_records |= is_switch (&events->items[i]) && !events->items[i].is_tracepoint;

  for (uint32_t i = 0; i < events->length; i++)
    {
      const TfSchedulerEvent *event = &events->items[i];

      if (event->time == TF_NO_TIME ||
          (has_switch_records && event->is_tracepoint && classify_event (event) != STEP_WAKING))
        continue;
      if (event->action == TF_SCHEDULER_LOSS)
        tf_vector_push (losses, event->time);
      else if (event->thread_id > 0)
        tf_vector_push (steps, (Step){
                                   .time = event->time,
                                   .thread_id = event->thread_id,
                                   .index = i,
                                   .kind = classify_event (event),
                               });
    }
}

static int
compare_steps (const void *first, const void *second, void *data)
{
  const Step *a = first;
  const Step *b = second;

  if (a->thread_id != b->thread_id)
    return TF_COMPARE (a->thread_id, b->thread_id);
  if (a->time != b->time)
    return TF_COMPARE (a->time, b->time);
  return a->kind != b->kind ? TF_COMPARE (a->kind, b->kind) : TF_COMPARE (a->index, b->index);
}

static int
compare_times (const void *a, const void *b, void *data)
{
  return TF_COMPARE (*(const int64_t *) a, *(const int64_t *) b);
}

bool
tf_thread_states_lack_records (const TfThreadStates *states, int64_t from, int64_t to)
{
  const TfInstants *losses = &states->losses;
  size_t low = 0;
  size_t high = losses->length;

  while (low < high)
    {
      size_t middle = low + (high - low) / 2;

      if (losses->items[middle] <= from)
        low = middle + 1;
      else
        high = middle;
    }
  return low < losses->length && losses->items[low] <= to;
}

static bool
is_off_cpu (const Replay *replay)
{
  return replay->open.state == TF_THREAD_STATE_WAITING ||
         replay->open.state == TF_THREAD_STATE_RUNNABLE;
}

/* Ends the open stretch, and opens the next in the same stack. If records were lost meanwhile, the
 * thread may have done anything. */
static void
change_state (Replay *replay, int64_t time, TfThreadState state)
{
  replay->open.to = time;
  if (tf_thread_states_lack_records (&replay->states, replay->open.from, time))
    replay->states.n_broken_waits += is_off_cpu (replay);
  else if (replay->open.state != TF_THREAD_STATE_UNKNOWN && time > replay->open.from)
    tf_vector_push (&replay->states.stretches, replay->open);

  replay->open.from = time;
  replay->open.state = state;
  replay->open.waking = TF_NONE;
}

/* A sample stands for all the time that its thread has run since the one before, however many
 * waits lie between them. */
static void
assign_cpu_stack (Replay *replay)
{
  for (; replay->first_unsampled < replay->states.stretches.length; replay->first_unsampled++)
    {
      TfStretch *stretch = &replay->states.stretches.items[replay->first_unsampled];

      if (stretch->state != TF_THREAD_STATE_RUNNING)
        continue;
      stretch->sample = replay->cpu_sample;
      stretch->stack = stretch->sample != TF_NONE
                           ? replay->recording->samples.items[stretch->sample].stack
                           : TF_ROOT;
    }
}

/* A hardware counter can fire in the middle of a switch, so a sample does not end a wait. */
static void
take_cpu_sample (Replay *replay, uint32_t index)
{
  const TfSample *sample = &replay->recording->samples.items[index];

  if (is_off_cpu (replay))
    return;
  replay->open.thread = sample->thread;
  replay->cpu_sample = index;
  change_state (replay, sample->time, TF_THREAD_STATE_RUNNING);
  assign_cpu_stack (replay);
}

static void
switch_in (Replay *replay, const TfSchedulerEvent *event)
{
  if (!is_off_cpu (replay))
    replay->open.state = TF_THREAD_STATE_UNKNOWN;
  change_state (replay, event->time, TF_THREAD_STATE_RUNNING);
  replay->switch_stack = TF_ROOT;
}

static void
switch_out (Replay *replay, const TfSchedulerEvent *event)
{
  TfThreadState state = TF_THREAD_STATE_WAITING;

  if (event->action == TF_SCHEDULER_PREEMPTION)
    state = TF_THREAD_STATE_RUNNABLE;
  else if (event->action == TF_SCHEDULER_EXIT)
    state = TF_THREAD_STATE_UNKNOWN;

  if (is_off_cpu (replay))
    {
      replay->states.n_broken_waits++;
      replay->open.state = TF_THREAD_STATE_UNKNOWN;
    }
  replay->open.thread = event->thread;
  change_state (replay, event->time, state);
  replay->open.stack = replay->switch_stack;
  replay->switch_stack = TF_ROOT;
}

static void
take_step (Replay *replay, const Step *step)
{
  const TfRecording *recording = replay->recording;

  if (step->kind == STEP_CPU_SAMPLE)
    take_cpu_sample (replay, step->index);
  else if (step->kind == STEP_SWITCH_SAMPLE)
    replay->switch_stack = recording->samples.items[step->index].stack;
  else if (step->kind == STEP_SWITCH_IN)
    switch_in (replay, &recording->scheduler_events.items[step->index]);
  else if (step->kind == STEP_SWITCH_OUT)
    switch_out (replay, &recording->scheduler_events.items[step->index]);
  else if (replay->open.state == TF_THREAD_STATE_WAITING)
    {
      replay->open.waking = step->index;
      change_state (replay, step->time, TF_THREAD_STATE_RUNNABLE);
    }
}

/* What a thread runs after its last sample goes to that sample. */
static void
replay_thread (Replay *replay, const Step *steps, size_t count)
{
  replay->open = tf_stretch_new (steps[0].time, steps[0].time, steps[0].thread_id, TF_NONE,
                                 TF_THREAD_STATE_UNKNOWN);
  replay->switch_stack = TF_ROOT;
  replay->cpu_sample = TF_NONE;

  for (size_t i = 0; i < count; i++)
    take_step (replay, &steps[i]);
  assign_cpu_stack (replay);
  replay->states.n_open_waits += is_off_cpu (replay);
}

TfThreadStates
tf_thread_states_find (const TfRecording *recording)
{
  Replay replay = { .recording = recording };
  Steps steps = { 0 };

  list_events (&recording->scheduler_events, &steps, &replay.states.losses);
  if (steps.length > 0 || recording->probe_hits.length > 0)
    list_samples (recording, &steps);
  tf_vector_sort (&steps, compare_steps, NULL);
  tf_vector_sort (&replay.states.losses, compare_times, NULL);

  for (size_t first = 0, end = 0; first < steps.length; first = end)
    {
      while (end < steps.length && steps.items[end].thread_id == steps.items[first].thread_id)
        end++;
      replay_thread (&replay, steps.items + first, end - first);
    }

  tf_vector_clear (&steps);
  return replay.states;
}

void
tf_thread_states_clear (TfThreadStates *states)
{
  tf_vector_clear (&states->stretches);
  tf_vector_clear (&states->losses);
}
