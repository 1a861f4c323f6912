#include "model/usage.h"

static bool *
mark_stacks (const TfRecording *recording, const TfTree *stacks)
{
  bool *marks = tf_new0_large (bool, tf_tree_get_size (stacks));

  for (size_t i = 0; i < recording->samples.length; i++)
    marks[tf_recording_get_woken_stack (recording, i)] = true;
  for (size_t i = 0; i < recording->timed_calls.length; i++)
    marks[recording->timed_calls.items[i].stack] = true;
  for (uint32_t node = tf_tree_get_size (stacks) - 1; node > TF_ROOT; node--)
    marks[tf_tree_get_parent (stacks, node)] |= marks[node];
  return marks;
}

static void
mark_set (bool *marks, uint32_t set)
{
  if (set != TF_NONE)
    marks[set] = true;
}

static bool *
mark_attribute_sets (const TfRecording *recording)
{
  const TfSpanTables *tables = &recording->span_tables;
  bool *marks = g_new0 (bool, tf_attributes_count_sets (&recording->attributes) + 1);

  for (size_t i = 0; i < recording->samples.length; i++)
    mark_set (marks, tf_recording_get_attributes (recording, i));
  for (size_t i = 0; i < recording->timed_calls.length; i++)
    mark_set (marks, recording->timed_calls.items[i].attributes);

  for (size_t i = 0; i < recording->spans.length; i++)
    {
      const TfSpan *span = &recording->spans.items[i];
      TfSpanDetails details = tf_span_tables_get_details (tables, span);

      mark_set (marks, span->resource);
      mark_set (marks, span->attributes);
      for (uint32_t event = details.first_event; event < details.end_event; event++)
        mark_set (marks, tables->events.items[event].attributes);
      for (uint32_t link = details.first_link; link < details.end_link; link++)
        mark_set (marks, tables->links.items[link].attributes);
    }
  return marks;
}

TfUsage
tf_usage_find (const TfRecording *recording)
{
  TfUsage usage = {
    .functions = g_new0 (bool, tf_functions_get_count (&recording->functions) + 1),
    .lined_frames = g_new0 (bool, recording->lined_frames.keys.length + 1),
    .stacks = mark_stacks (recording, &recording->stacks),
    .threads = g_new0 (bool, recording->threads.length + 1),
    .traces = g_new0 (bool, recording->traces.length + 1),
    .files = g_new0 (bool, recording->files.length + 1),
    .attribute_sets = mark_attribute_sets (recording),
  };

  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (&recording->stacks); node++)
    {
      uint32_t frame = tf_tree_get_key (&recording->stacks, node);

      usage.functions[tf_recording_get_frame_function (recording, frame)] |= usage.stacks[node];
      if (frame >= TF_FRAME_HAS_LINE)
        usage.lined_frames[frame - TF_FRAME_HAS_LINE] |= usage.stacks[node];
    }

  for (size_t i = 0; i < recording->samples.length; i++)
    {
      const TfSample *sample = &recording->samples.items[i];

      if (sample->thread != TF_NONE)
        usage.threads[sample->thread] = true;
      usage.files[sample->file] = true;
    }
  for (size_t i = 0; i < recording->scheduler_events.length; i++)
    if (recording->scheduler_events.items[i].thread != TF_NONE)
      usage.threads[recording->scheduler_events.items[i].thread] = true;
  for (size_t i = 0; i < recording->probe_hits.length; i++)
    usage.threads[recording->probe_hits.items[i].thread] = true;
  for (size_t i = 0; i < recording->timed_calls.length; i++)
    {
      const TfTimedCall *call = &recording->timed_calls.items[i];

      usage.functions[call->function] = true;
      usage.threads[call->thread] = true;
      usage.files[call->file] = true;
    }
  for (size_t i = 0; i < recording->requests.length; i++)
    usage.files[recording->requests.items[i].file] = true;

  for (size_t i = 0; i < recording->spans.length; i++)
    {
      const TfSpan *span = &recording->spans.items[i];

      usage.functions[span->function] = true;
      usage.traces[span->trace] = true;
      usage.files[recording->traces.items[span->trace].file] = true;
    }
  return usage;
}

void
tf_usage_clear (TfUsage *usage)
{
  g_free (usage->functions);
  g_free (usage->lined_frames);
  g_free (usage->stacks);
  g_free (usage->threads);
  g_free (usage->traces);
  g_free (usage->files);
  g_free (usage->attribute_sets);
}

void
tf_recording_prune_stacks (TfRecording *recording, TfTree *stacks)
{
  g_autofree bool *marks = mark_stacks (recording, stacks);
  g_autofree uint32_t *ids = tf_new0_large (uint32_t, tf_tree_get_size (stacks));
  g_auto (TfTree) old = *stacks;

  tf_tree_init (stacks);
  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (&old); node++)
    if (marks[node])
      ids[node] = tf_tree_add_child (stacks, ids[tf_tree_get_parent (&old, node)],
                                     tf_tree_get_key (&old, node));
  for (size_t i = 0; i < recording->samples.length; i++)
    recording->samples.items[i].stack = ids[recording->samples.items[i].stack];
}
