#include "import/formats/perf/tracepoints.h"

#include "import/waits/probe-hits.h"

/* Every tracepoint starts with these. */
#define FLAGS_FIELD ((TfTracepointField){ 2, 1 })
#define OWN_ID_FIELD ((TfTracepointField){ 4, 4 })
#define FLAG_IN_INTERRUPT 0x08
#define FLAG_IN_SOFT_INTERRUPT 0x10

/* The state of a thread that could go on has none of the first, and of one that has ended, one of
 * the second. */
#define STATES_ASLEEP 0xff
#define STATES_DEAD 0x30

/* The number that follows the first @label in @text, or 0. */
static uint64_t
find_number (TfText text, const char *label)
{
  const char *found = tf_text_find (text, tf_text (label));
  TfDecimal number = { 0 };

  if (found == NULL)
    return 0;
  text = tf_text_between (found + strlen (label), tf_text_end (text));
  tf_decimal_parse ((TfText){ text.data, tf_text_count_digits (text) }, &number);
  return (uint64_t) number.digits;
}

/* A field is described as `field:pid_t next_pid; offset:56; size:4; signed:1;`. */
static TfTracepointField
find_field (TfText description, const char *name)
{
  g_autofree char *label = g_strdup_printf (" %s;", name);
  const char *found = tf_text_find (description, tf_text (label));

  if (found == NULL)
    return (TfTracepointField){ 0 };
  description = tf_text_between (found, tf_text_end (description));
  return (TfTracepointField){ find_number (description, "offset:"),
                              MIN (find_number (description, "size:"), sizeof (uint64_t)) };
}

/* The descriptions are texts among binary data, and each begins with its name and its id. */
static TfTracepoint
describe (TfText tracing_data, const char *name, const char *thread_field)
{
  g_autofree char *title = g_strdup_printf ("name: %s\nID: ", name);
  const char *found = tf_text_find (tracing_data, tf_text (title));
  TfText description;

  if (found == NULL)
    return (TfTracepoint){ 0 };
  description = tf_text_between (found, tf_text_end (tracing_data));
  return (TfTracepoint){
    .is_known = true,
    .id = find_number (description, "ID: "),
    .thread_id = find_field (description, thread_field),
    .state = find_field (description, "prev_state"),
  };
}

/* A description ends in the format that it is printed in. */
static TfProbeLayout
describe_probes (TfText tracing_data)
{
  const char *start = tf_text_find (tracing_data, TF_TEXT ("name: " TF_PROBE_ENTRY "\nID: "));
  const char *end = start != NULL
                        ? tf_text_find (tf_text_between (start, tf_text_end (tracing_data)),
                                        TF_TEXT ("print fmt:"))
                        : NULL;
  TfText description;

  if (end == NULL)
    return (TfProbeLayout){ 0 };
  description = tf_text_between (start, end);
  return (TfProbeLayout){
    .stack_pointer = find_field (description, TF_PROBE_STACK_POINTER),
    .goroutine = find_field (description, TF_PROBE_GOROUTINE),
    .stack_base = find_field (description, TF_PROBE_STACK_BASE),
  };
}

void
tf_tracepoints_describe (TfTracepoints *tracepoints, TfText tracing_data)
{
  tracepoints->probes = describe_probes (tracing_data);
  tracepoints->sched_switch = describe (tracing_data, "sched_switch", "next_pid");
  tracepoints->sched_waking = describe (tracing_data, "sched_waking", "pid");
  tracepoints->sched_wakeup = describe (tracing_data, "sched_wakeup", "pid");
}

static uint64_t
get_field (const TfPerfSample *sample, TfTracepointField field)
{
  return tf_text_get_number (sample->raw, field.offset, field.size);
}

static bool
describes (const TfTracepoint *tracepoint, const TfPerfEvent *event)
{
  return tracepoint->is_known && tracepoint->id == event->config;
}

static void
read_switch (const TfTracepoint *tracepoint, const TfPerfSample *sample, uint32_t thread,
             TfSchedulerEvents *events)
{
  uint64_t state = get_field (sample, tracepoint->state);
  TfSchedulerAction action = TF_SCHEDULER_SWITCH_OUT;

  if ((state & STATES_ASLEEP) == 0)
    action = TF_SCHEDULER_PREEMPTION;
  else if ((state & STATES_DEAD) != 0)
    action = TF_SCHEDULER_EXIT;

  /* With a frequency, a sample stands for several switches, and the others are unknown. */
  if (sample->period > 1)
    tf_vector_push (events, (TfSchedulerEvent){
                                .time = sample->time,
                                .thread_id = 0,
                                .thread = TF_NONE,
                                .action = TF_SCHEDULER_LOSS,
                                .is_tracepoint = true,
                            });
  tf_vector_push (events, (TfSchedulerEvent){
                              .time = sample->time,
                              .thread_id = sample->thread_id,
                              .thread = thread,
                              .action = action,
                              .is_tracepoint = true,
                          });
  tf_vector_push (events, (TfSchedulerEvent){
                              .time = sample->time,
                              .thread_id = (int32_t) get_field (sample, tracepoint->thread_id),
                              .thread = TF_NONE,
                              .action = TF_SCHEDULER_SWITCH_IN,
                              .is_tracepoint = true,
                          });
}

static void
read_waking (const TfTracepoint *tracepoint, const TfPerfSample *sample, uint32_t thread,
             TfSchedulerEvents *events)
{
  uint64_t flags = get_field (sample, FLAGS_FIELD);
  TfSchedulerAction action = TF_SCHEDULER_THREAD_WAKING;

  /* A soft interrupt follows a real one, or is the work of a thread that writes to loopback. */
  if ((flags & FLAG_IN_INTERRUPT) != 0)
    action = TF_SCHEDULER_INTERRUPT_WAKING;
  else if ((flags & FLAG_IN_SOFT_INTERRUPT) != 0)
    action = TF_SCHEDULER_WAKING;

  tf_vector_push (events, (TfSchedulerEvent){
                              .time = sample->time,
                              .thread_id = (int32_t) get_field (sample, tracepoint->thread_id),
                              .thread = thread,
                              .action = action,
                              .is_tracepoint = true,
                          });
}

static void
read_probe (const TfProbeLayout *layout, const TfPerfEvent *event, const TfPerfSample *sample,
            uint32_t thread, TfRecording *recording)
{
  TfProbeFields fields = {
    .stack_pointer = get_field (sample, layout->stack_pointer),
    .goroutine = get_field (sample, layout->goroutine),
    .stack_base = get_field (sample, layout->stack_base),
  };

  tf_recording_add_probe_hit (recording, event->name, sample->time, thread, fields);
}

void
tf_tracepoints_read (const TfTracepoints *tracepoints, const TfPerfEvent *event,
                     const TfPerfSample *sample, uint32_t thread, TfRecording *recording)
{
  TfSchedulerEvents *events = &recording->scheduler_events;

  if (event->type != PERF_TYPE_TRACEPOINT || sample->raw.length == 0)
    return;
  if (tracepoints->probes.stack_pointer.size > 0 && event->name != NULL)
    read_probe (&tracepoints->probes, event, sample, thread, recording);

  /* In a container, the fields hold the host's ids, which name no thread of the recording. */
  if ((int32_t) get_field (sample, OWN_ID_FIELD) != sample->thread_id)
    return;

  if (describes (&tracepoints->sched_switch, event))
    read_switch (&tracepoints->sched_switch, sample, thread, events);
  else if (describes (&tracepoints->sched_waking, event))
    read_waking (&tracepoints->sched_waking, sample, thread, events);
  else if (describes (&tracepoints->sched_wakeup, event))
    read_waking (&tracepoints->sched_wakeup, sample, thread, events);
}
