#include "import/formats/firefox/thread.h"

#include "import/formats/firefox/stack-table.h"
#include "import/shared/calls.h"
#include "import/shared/stacks.h"
#include "import/shared/traces.h"
#include "import/shared/v8.h"

#include <math.h>

#define NANOSECONDS_PER_MILLISECOND 1000000

enum {
  PHASE_INTERVAL = 1,
  PHASE_START,
  PHASE_END,
};

static bool
convert_time (const TfFirefoxThread *thread, double milliseconds, int64_t *time)
{
  return tf_time_from_double (milliseconds + thread->time_shift, NANOSECONDS_PER_MILLISECOND, time);
}

/* Returns a sample with the metric that the weights are of, and sets what to multiply those by. */
static TfSample
make_model (const TfFirefoxThread *thread, const TfJsonObject *table, double *factor)
{
  TfRecording *recording = thread->reader->recording;
  TfText type = tf_json_object_get (table, "weightType");
  TfSample model = tf_sample_new (TF_ROOT);

  model.thread = thread->thread;
  if (tf_text_equal (type, TF_TEXT ("\"tracing-ms\"")))
    {
      model.metric = tf_recording_add_metric (recording, TF_TEXT (TF_METRIC_TIME),
                                              &tf_unit_microseconds);
      model.decimals = TF_NANOSECOND_DECIMALS;
      *factor = NANOSECONDS_PER_MILLISECOND;
    }
  else if (tf_text_equal (type, TF_TEXT ("\"bytes\"")))
    model.metric = tf_recording_add_metric (recording, TF_TEXT ("bytes"), &tf_unit_bytes);
  else
    model.metric = tf_recording_add_metric (recording, TF_TEXT (TF_METRIC_SAMPLES), &tf_unit_count);
  return model;
}

static void
add_cpu_time (const TfFirefoxThread *thread, TfSample sample, double amount)
{
  TfRecording *recording = thread->reader->recording;

  sample.weight = tf_weight_from_double (amount * (double) thread->cpu_unit);
  if (sample.weight == 0)
    return;
  sample.decimals = TF_NANOSECOND_DECIMALS;
  sample.metric = tf_recording_add_metric (recording, TF_TEXT (TF_METRIC_CPU),
                                           &tf_unit_microseconds);
  tf_recording_add_sample (recording, sample, TF_NONE);
}

/* A sample without a stack is of a thread that had nothing to show. */
void
tf_firefox_read_samples (const TfFirefoxThread *thread, TfText text)
{
  g_auto (TfJsonObject) table = tf_json_object_new (text);
  g_auto (TfNumbers) stacks = tf_table_read_numbers (&table, "stack");
  g_auto (TfNumbers) times = tf_table_read_numbers (&table, "time");
  g_auto (TfNumbers) steps = tf_table_read_numbers (&table, "timeDeltas");
  g_auto (TfNumbers) weights = tf_table_read_numbers (&table, "weight");
  g_auto (TfNumbers) cpu_times = tf_table_read_numbers (&table, "threadCPUDelta");
  double factor = 1;
  TfSample sample = stacks.length > 0 ? make_model (thread, &table, &factor) : (TfSample){ 0 };
  double time = 0;

  for (size_t row = 0; row < stacks.length; row++)
    {
      uint32_t index = tf_numbers_get_index (&stacks, row, thread->stacks->length);
      double weight = weights.length > 0 ? tf_numbers_get (&weights, row) : 1;

      time = steps.length > 0 ? time + tf_numbers_get (&steps, row) : tf_numbers_get (&times, row);
      if (isnan (stacks.items[row]))
        continue;
      if (index == TF_NONE || !(weight >= 0) || !convert_time (thread, time, &sample.time))
        {
          tf_fault_add (&thread->reader->faults[TF_FIREFOX_FAULT_ENTRY], 1, thread->position);
          continue;
        }

      sample.stack = thread->stacks->items[index];
      sample.weight = tf_weight_from_double (weight * factor);
      tf_recording_add_sample (thread->reader->recording, sample, TF_NONE);
      add_cpu_time (thread, sample, tf_numbers_get (&cpu_times, row));
    }
}

/* These last while the thread does something else, or say only that it is running. */
static bool
is_work (const cJSON *data)
{
  static const char *const others[] = { "Awake", "CompositorScreenshot", "IPC", "Network", NULL };

  return !g_strv_contains (others, tf_json_get_text (data, "type").data);
}

static void
add_call (const TfFirefoxThread *thread, TfText name, TfText payload, double start, double end)
{
  TfRecording *recording = thread->reader->recording;
  const cJSON *data = payload.length > 0 ? tf_json_parse (thread->parser, payload) : NULL;
  TfTimedCall call = { .stack = TF_ROOT, .thread = thread->thread, .parent = TF_NONE };
  g_autoptr (GString) buffer = g_string_new (NULL);

  if (!is_work (data) || !convert_time (thread, start, &call.from) ||
      !convert_time (thread, end, &call.to) || call.to <= call.from)
    return;

  tf_json_foreach (member, data)
    if (member->string != NULL && member->child == NULL && !cJSON_IsNull (member) &&
        !g_str_has_suffix (member->string, "Time"))
      tf_attributes_append (&recording->attributes, tf_text (member->string),
                            tf_value_from_json (member, buffer));
  call.attributes = tf_attributes_finish_set (&recording->attributes);
  call.function = tf_reader_add_frame (thread->reader, (TfFrameFacts){ .name = name });
  tf_vector_push (&recording->timed_calls, call);
}

/* An end belongs to the last start of the same name that is still open. */
void
tf_firefox_read_markers (const TfFirefoxThread *thread, TfText text)
{
  g_auto (TfJsonObject) table = tf_json_object_new (text);
  g_auto (TfNumbers) names = tf_table_read_numbers (&table, "name");
  g_auto (TfNumbers) phases = tf_table_read_numbers (&table, "phase");
  g_auto (TfNumbers) starts = tf_table_read_numbers (&table, "startTime");
  g_auto (TfNumbers) ends = tf_table_read_numbers (&table, "endTime");
  g_auto (TfCells) payloads = tf_table_read_cells (&table, "data");
  g_autofree uint32_t *opened_before = tf_ids_new_unset (phases.length);
  g_auto (TfKeys) keys = { 0 };
  g_auto (TfIds) last_open = { 0 };

  for (uint32_t row = 0; row < phases.length; row++)
    {
      uint32_t key = tf_keys_add (&keys, tf_numbers_get_index (&names, row, TF_NONE));
      uint32_t first = phases.items[row] == PHASE_INTERVAL ? row : TF_NONE;

      while (last_open.length <= key)
        tf_vector_push (&last_open, TF_NONE);
      if (phases.items[row] == PHASE_START)
        {
          opened_before[row] = last_open.items[key];
          last_open.items[key] = row;
        }
      else if (phases.items[row] == PHASE_END && last_open.items[key] != TF_NONE)
        {
          first = last_open.items[key];
          last_open.items[key] = opened_before[first];
        }

      if (first != TF_NONE)
        add_call (thread, tf_find_string (thread->strings, &names, row),
                  first < payloads.length ? payloads.items[first] : TF_TEXT (""),
                  tf_numbers_get (&starts, first), tf_numbers_get (&ends, row));
    }
}
