#include "import/formats/perf-script/scheduling.h"

#include "import/formats/perf/naming.h"
#include "import/waits/probe-hits.h"

/* perf prints the fields of a tracepoint as the kernel does, or more briefly through a plugin:
 *
 *   prev_comm=a prev_pid=1 prev_prio=120 prev_state=S ==> next_comm=b next_pid=2 next_prio=120
 *   a:1 [120] S ==> b:2 [120]
 *   comm=b pid=2 prio=120 target_cpu=000
 *   b:2 [120] CPU:000
 */
#define SWITCH_PATTERN                                                          \
  "(?:prev_pid=|:)(\\d+) (?:prev_prio=\\S+ prev_state=|\\[\\S+\\] )(\\S+) ==> " \
  ".*(?:next_pid=|:)(\\d+) (?:next_prio=|\\[)"
#define WAKING_PATTERN "^.*(?: pid=|:)(\\d+) (?:prio=|\\[)"

/* Returns NULL if @pattern, which is compiled into @regex once, does not match. */
static GMatchInfo *
match (GRegex **regex, const char *pattern, TfText text)
{
  g_autoptr (GMatchInfo) info = NULL;

  if (g_once_init_enter (regex))
    g_once_init_leave (regex, g_regex_new (pattern, G_REGEX_RAW, 0, NULL));
  if (!g_regex_match_full (*regex, text.data, (gssize) text.length, 0, 0, &info, NULL))
    return NULL;
  return g_steal_pointer (&info);
}

static int32_t
fetch_id (const GMatchInfo *info, int group)
{
  g_autofree char *digits = g_match_info_fetch (info, group);
  int64_t id = 0;

  g_ascii_string_to_signed (digits, 10, 0, INT32_MAX, &id, NULL);
  return (int32_t) id;
}

static uint32_t
add_thread (TfRecording *recording, const TfPerfHeader *header)
{
  return tf_recording_add_thread (recording, header->thread_id, header->command, header->process_id,
                                  TF_TEXT (""));
}

/* An event that the thread of the line undergoes. */
static TfSchedulerEvent
make_event (TfRecording *recording, const TfPerfHeader *header, TfSchedulerAction action)
{
  uint32_t thread = add_thread (recording, header);

  return (TfSchedulerEvent){
    .time = header->time,
    .thread_id = tf_thread_get_kernel_id (&recording->threads.items[thread]),
    .thread = thread,
    .action = action,
  };
}

/* `PERF_RECORD_SWITCH` and `PERF_RECORD_SWITCH_CPU_WIDE` go on with `IN`, `OUT` or `OUT preempt`.
 */
static void
read_switch_record (TfRecording *recording, const TfPerfHeader *header)
{
  TfSchedulerAction action = TF_SCHEDULER_SWITCH_IN;
  TfText rest = header->rest;

  tf_text_take_word (&rest);
  if (tf_text_equal (tf_text_take_word (&rest), TF_TEXT ("OUT")))
    action = tf_text_equal (tf_text_take_word (&rest), TF_TEXT ("preempt"))
                 ? TF_SCHEDULER_PREEMPTION
                 : TF_SCHEDULER_SWITCH_OUT;
  tf_vector_push (&recording->scheduler_events, make_event (recording, header, action));
}

static void
read_switch (TfRecording *recording, const TfPerfHeader *header)
{
  static GRegex *regex;
  g_autoptr (GMatchInfo) info = match (&regex, SWITCH_PATTERN, header->rest);
  g_autofree char *state = NULL;
  TfSchedulerEvent event;

  if (info == NULL)
    return;
  state = g_match_info_fetch (info, 2);
  event = make_event (recording, header, TF_SCHEDULER_SWITCH_OUT);
  event.is_tracepoint = true;
  if (state[0] == 'R')
    event.action = TF_SCHEDULER_PREEMPTION;
  else if (strchr ("XZx", state[0]) != NULL)
    event.action = TF_SCHEDULER_EXIT;

  /* In a container, the fields hold the host's ids, which name no thread of the recording. */
  if (fetch_id (info, 1) != event.thread_id)
    return;

  /* With a frequency, a sample stands for several switches, and the others are unknown. */
  if (header->period.digits > 1)
    tf_vector_push (&recording->scheduler_events, (TfSchedulerEvent){
                                                      .time = header->time,
                                                      .thread_id = 0,
                                                      .thread = TF_NONE,
                                                      .action = TF_SCHEDULER_LOSS,
                                                      .is_tracepoint = true,
                                                  });
  tf_vector_push (&recording->scheduler_events, event);
  tf_vector_push (&recording->scheduler_events, (TfSchedulerEvent){
                                                    .time = header->time,
                                                    .thread_id = fetch_id (info, 3),
                                                    .thread = TF_NONE,
                                                    .action = TF_SCHEDULER_SWITCH_IN,
                                                    .is_tracepoint = true,
                                                });
}

static void
read_waking (TfRecording *recording, const TfPerfHeader *header)
{
  static GRegex *regex;
  g_autoptr (GMatchInfo) info = match (&regex, WAKING_PATTERN, header->rest);
  TfSchedulerEvent event;

  if (info == NULL)
    return;
  event = make_event (recording, header, TF_SCHEDULER_WAKING);
  event.thread_id = fetch_id (info, 1);
  event.is_tracepoint = true;
  tf_vector_push (&recording->scheduler_events, event);
}

/* A probe prints its fields as ` NAME=0x…`. Returns 0 for one that it lacks. */
static uint64_t
find_field (const char *fields, const char *label)
{
  const char *found = strstr (fields, label);

  return found != NULL ? g_ascii_strtoull (found + strlen (label), NULL, 0) : 0;
}

static void
read_probe (TfRecording *recording, const TfPerfHeader *header)
{
  g_autofree char *metric = tf_perf_name_metric (header->event);
  g_autofree char *text = tf_text_repair (header->rest);
  TfProbeFields fields = {
    .stack_pointer = find_field (text, " " TF_PROBE_STACK_POINTER "="),
    .goroutine = find_field (text, " " TF_PROBE_GOROUTINE "="),
    .stack_base = find_field (text, " " TF_PROBE_STACK_BASE "="),
  };

  tf_recording_add_probe_hit (recording, metric, header->time, add_thread (recording, header),
                              fields);
}

void
tf_perf_read_scheduling (TfRecording *recording, const TfPerfHeader *header)
{
  if (header->time == TF_NO_TIME)
    return;

  if (tf_text_has_prefix (header->event, TF_TEXT ("sched:sched_switch")))
    read_switch (recording, header);
  else if (tf_text_has_prefix (header->event, TF_TEXT ("sched:sched_waking")) ||
           tf_text_has_prefix (header->event, TF_TEXT ("sched:sched_wakeup")))
    read_waking (recording, header);
  else if (tf_text_has_prefix (header->event, TF_TEXT (TF_PROBE_GROUP_PREFIX)))
    read_probe (recording, header);
  else if (tf_text_has_prefix (header->rest, TF_TEXT ("PERF_RECORD_SWITCH")))
    read_switch_record (recording, header);
  else if (tf_text_has_prefix (header->rest, TF_TEXT ("PERF_RECORD_LOST ")))
    tf_vector_push (&recording->scheduler_events, (TfSchedulerEvent){
                                                      .time = header->time,
                                                      .thread_id = 0,
                                                      .thread = TF_NONE,
                                                      .action = TF_SCHEDULER_LOSS,
                                                  });
}
