#include "import/shared/v8.h"

#include "import/shared/calls.h"
#include "import/shared/outline.h"

/* Marks the nodes whose stack is being found, so that parents in a circle end somewhere. */
#define PENDING (TF_NONE - 1)

static uint32_t
find_node (TfV8Profile *profile, double id)
{
  uint64_t key;
  uint32_t index;

  memcpy (&key, &id, sizeof key);
  index = tf_keys_add (&profile->ids, key);
  if (index == profile->nodes.length)
    tf_vector_push (&profile->nodes, TF_UNDECLARED_FRAME);
  return index;
}

uint32_t
tf_v8_add_function (TfRecording *recording, const cJSON *frame)
{
  TfText name = tf_json_get_text (frame, "functionName");
  TfText url = tf_json_get_text (frame, "url");
  g_autofree char *anonymous_name = NULL;
  int64_t line = -1;

  if (tf_text_equal (name, TF_TEXT ("(root)")))
    return TF_NONE;
  if (name.length == 0 && url.length > 0)
    {
      tf_json_get_integer (frame, "lineNumber", &line);
      anonymous_name = g_strdup_printf ("(anonymous %s:%" G_GINT64_FORMAT ")",
                                        tf_text_after_last (url, '/').data, line + 1);
      name = tf_text (anonymous_name);
    }
  return tf_functions_add (&recording->functions, name.length > 0 ? name : TF_TEXT ("(anonymous)"),
                           url);
}

static void
set_parent (TfV8Profile *profile, double id, uint32_t parent)
{
  uint32_t index = find_node (profile, id);

  profile->nodes.items[index].parent = parent;
}

static void
declare (TfV8Profile *profile, TfRecording *recording, const cJSON *json, double id)
{
  const cJSON *frame = tf_json_get (json, "callFrame");
  uint32_t index = find_node (profile, id);
  TfLinkedFrame *node = &profile->nodes.items[index];
  double other;

  node->is_declared = true;
  node->function = tf_v8_add_function (recording, frame != NULL ? frame : json);
  tf_json_get_integer (json, "hitCount", &node->n_hits);

  if (tf_json_get_number (json, "parent", &other))
    set_parent (profile, id, find_node (profile, other));
  tf_json_foreach (child, tf_json_get (json, "children"))
    if (tf_json_to_number (child, &other) || tf_json_get_number (child, "id", &other))
      set_parent (profile, other, index);
}

bool
tf_v8_add_node (TfV8Profile *profile, TfRecording *recording, const cJSON *node)
{
  TF_VECTOR (const cJSON *) pending = { 0 };
  bool has_ids = true;

  for (;; node = tf_vector_pop (&pending))
    {
      double id;

      if (tf_json_get_number (node, "id", &id))
        declare (profile, recording, node, id);
      else
        has_ids = false;
      tf_json_foreach (child, tf_json_get (node, "children"))
        if (cJSON_IsObject (child))
          tf_vector_push (&pending, child);
      if (pending.length == 0)
        break;
    }
  tf_vector_clear (&pending);
  return has_ids;
}

void
tf_v8_add_sample (TfV8Profile *profile, double id)
{
  uint32_t node = find_node (profile, id);

  tf_vector_push (&profile->samples, node);
}

static void
add_nodes_and_samples (TfV8Profile *profile, TfRecording *recording, const cJSON *piece)
{
  double number;

  if (tf_json_get_number (piece, "startTime", &number))
    profile->start_time = number;
  tf_json_foreach (node, tf_json_get (piece, "nodes"))
    tf_v8_add_node (profile, recording, node);
  tf_json_foreach (sample, tf_json_get (piece, "samples"))
    tf_v8_add_sample (profile, tf_json_to_number (sample, &number) ? number : -1);
}

void
tf_v8_add_piece (TfV8Profile *profile, TfRecording *recording, const cJSON *piece)
{
  const cJSON *inner = tf_json_get (piece, "cpuProfile");
  const cJSON *deltas = tf_json_get (piece, "timeDeltas");
  double number;

  add_nodes_and_samples (profile, recording, piece);
  add_nodes_and_samples (profile, recording, inner);

  /* Some writers have the same deltas in both places. */
  if (tf_json_get_first (deltas) == NULL)
    deltas = tf_json_get (inner, "timeDeltas");
  tf_json_foreach (delta, deltas)
    tf_vector_push (&profile->times, tf_json_to_number (delta, &number) ? number : 0);
}

uint32_t
tf_linked_frames_find_stack (TfLinkedFrame *frames, uint32_t index, TfRecording *recording)
{
  g_auto (TfIds) path = { 0 };
  uint32_t stack;

  for (; index != TF_NONE && frames[index].stack == TF_NONE;
       index = frames[index].is_declared ? frames[index].parent : TF_NONE)
    {
      frames[index].stack = PENDING;
      tf_vector_push (&path, index);
    }

  stack = index != TF_NONE && frames[index].stack != PENDING ? frames[index].stack : TF_ROOT;
  while (path.length > 0)
    {
      TfLinkedFrame *node = &frames[tf_vector_pop (&path)];

      if (!node->is_declared)
        stack = tf_recording_add_call (recording, stack, TF_TEXT ("[unknown]"), TF_TEXT (""));
      else if (node->function != TF_NONE)
        stack = tf_tree_add_child (&recording->stacks, stack, node->function);
      node->stack = stack;
    }
  return stack;
}

static void
add_sample (TfV8Profile *profile, TfRecording *recording, uint32_t node, TfSample sample)
{
  uint32_t function = profile->nodes.items[node].function;

  if (function != TF_NONE &&
      tf_text_equal (tf_functions_get (&recording->functions, function)->name, TF_TEXT ("(idle)")))
    return;
  sample.stack = tf_linked_frames_find_stack (profile->nodes.items, node, recording);
  if (sample.stack != TF_ROOT)
    tf_vector_push (&recording->samples, sample);
}

TfSample
tf_sample_new_until_next (TfRecording *recording, int64_t time, int64_t next)
{
  uint16_t metric = tf_recording_add_metric (recording, TF_TEXT (TF_METRIC_CPU),
                                             &tf_unit_microseconds);

  if (recording->count_metric == TF_NONE)
    tf_recording_add_metric (recording, TF_TEXT (TF_METRIC_SAMPLES), &tf_unit_count);
  return (TfSample){
    .time = time,
    .weight = next - time,
    .metric = metric,
    .decimals = TF_NANOSECOND_DECIMALS,
    .kind = TF_SAMPLE_COUNTED,
  };
}

/* Returns how many samples had a usable time. */
static size_t
add_timed_samples (TfV8Profile *profile, TfRecording *recording, uint32_t thread)
{
  g_autofree int64_t *times = g_new (int64_t, profile->times.length + 1);
  double clock = profile->start_time;
  size_t count = 0;

  for (; count < MIN (profile->samples.length, profile->times.length); count++)
    {
      clock = profile->times.items[count] + (profile->has_timestamps ? 0 : clock);
      if (!tf_time_from_double (clock, 1000, &times[count]))
        break;
      if (count > 0)
        times[count] = MAX (times[count], times[count - 1]);
    }

  for (size_t i = 0; i < count; i++)
    {
      TfSample sample = tf_sample_new_until_next (recording, times[i],
                                                  times[MIN (i + 1, count - 1)]);

      sample.thread = thread;
      add_sample (profile, recording, profile->samples.items[i], sample);
    }
  return count;
}

/* Without times, all that is known is how often each node was hit. */
static void
add_counts (TfV8Profile *profile, TfRecording *recording, uint32_t thread)
{
  uint16_t metric = tf_recording_add_metric (recording, TF_TEXT (TF_METRIC_SAMPLES),
                                             &tf_unit_count);
  bool has_hits = false;

  for (uint32_t i = 0; i < profile->nodes.length; i++)
    has_hits |= profile->nodes.items[i].n_hits > 0;
  for (size_t i = 0; i < profile->samples.length && !has_hits; i++)
    profile->nodes.items[profile->samples.items[i]].n_hits++;

  for (uint32_t i = 0; i < profile->nodes.length; i++)
    if (profile->nodes.items[i].n_hits > 0)
      add_sample (profile, recording, i,
                  (TfSample){
                      .time = TF_NO_TIME,
                      .weight = profile->nodes.items[i].n_hits,
                      .thread = thread,
                      .metric = metric,
                  });
}

void
tf_v8_finish (TfV8Profile *profile, TfReader *reader, uint32_t thread)
{
  size_t n_untimed;

  if (profile->nodes.length == 0)
    return;
  if (profile->samples.length == 0 || profile->times.length == 0)
    {
      add_counts (profile, reader->recording, thread);
      return;
    }

  n_untimed = profile->samples.length - add_timed_samples (profile, reader->recording, thread);
  if (n_untimed > 0)
    tf_reader_warn (reader,
                    tf_ngettext ("skipped %zu sample without a usable time",
                                 "skipped %zu samples without a usable time", n_untimed),
                    n_untimed);

  /* DevTools saves the end of the last sample too. */
  if (profile->times.length != profile->samples.length + 1)
    tf_outline_warn_of_surplus (reader, profile->times.length, profile->samples.length);
}

void
tf_v8_clear (TfV8Profile *profile)
{
  tf_keys_clear (&profile->ids);
  tf_vector_clear (&profile->nodes);
  tf_ids_clear (&profile->samples);
  tf_vector_clear (&profile->times);
}
