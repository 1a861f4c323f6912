/* Appends one recording to another: the parts of a file that were read in parallel, or whole files.
 */

#include "model/recording.h"

static uint32_t *
merge_functions (TfRecording *recording, const TfRecording *other)
{
  uint32_t count = tf_functions_get_count (&other->functions);
  uint32_t *ids = g_new (uint32_t, count);

  for (uint32_t i = 0; i < count; i++)
    ids[i] = tf_functions_add_copy (&recording->functions, tf_functions_get (&other->functions, i));
  return ids;
}

static uint32_t *
merge_stacks (TfRecording *recording, const TfRecording *other, const uint32_t *functions)
{
  uint32_t count = tf_tree_get_size (&other->stacks);
  uint32_t *ids = g_new (uint32_t, count);

  ids[TF_ROOT] = TF_ROOT;
  for (uint32_t i = TF_ROOT + 1; i < count; i++)
    {
      TfNode node = other->stacks.nodes.items[i];
      uint32_t function = functions[tf_recording_get_frame_function (other, node.key)];
      uint32_t frame = tf_recording_add_frame (recording, function,
                                               tf_recording_get_frame_line (other, node.key));

      ids[i] = tf_tree_add_child (&recording->stacks, ids[node.parent], frame);
    }
  return ids;
}

static uint32_t *
merge_metrics (TfRecording *recording, const TfRecording *other)
{
  uint32_t *ids = g_new (uint32_t, other->metrics.length);

  if (recording->metrics.length == 0)
    recording->default_metric = other->default_metric;
  for (size_t i = 0; i < other->metrics.length; i++)
    ids[i] = tf_recording_add_metric (recording, tf_text (other->metrics.items[i].name),
                                      other->metrics.items[i].measure);
  return ids;
}

static uint32_t *
merge_threads (TfRecording *recording, const TfRecording *other)
{
  uint32_t *ids = g_new (uint32_t, other->threads.length);

  for (size_t i = 0; i < other->threads.length; i++)
    {
      const TfThread *thread = &other->threads.items[i];

      ids[i] = tf_recording_add_thread (recording, tf_text (thread->id), tf_text (thread->name),
                                        tf_text (thread->process_id),
                                        tf_text (thread->process_name));
    }
  return ids;
}

static void
merge_sources (TfRecording *recording, const TfRecording *other)
{
  for (size_t i = 0; i < other->sources.length; i++)
    {
      const TfSource *source = &other->sources.items[i];

      tf_recording_add_source (recording, source->name, source->format);
      tf_vector_last (&recording->sources)->first_sample += source->first_sample;
    }
}

uint32_t *
tf_recording_merge (TfRecording *recording, const TfRecording *other)
{
  g_autofree uint32_t *functions = merge_functions (recording, other);
  g_autofree uint32_t *metrics = merge_metrics (recording, other);
  g_autofree uint32_t *threads = merge_threads (recording, other);
  uint32_t *stacks = merge_stacks (recording, other, functions);

  merge_sources (recording, other);
  tf_warnings_extend (&recording->warnings, &other->warnings);

  for (size_t i = 0; i < other->samples.length; i++)
    {
      TfSample sample = other->samples.items[i];

      sample.stack = stacks[sample.stack];
      sample.metric = metrics[sample.metric];
      if (sample.thread != TF_NONE)
        sample.thread = threads[sample.thread];
      tf_vector_push (&recording->samples, sample);
    }
  return stacks;
}
