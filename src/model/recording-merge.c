/* Appends one recording to another: the parts of a file that were read in parallel, or whole files.
 */

#include "model/usage.h"

static uint32_t *
merge_functions (TfRecording *recording, const TfRecording *other, const TfUsage *usage)
{
  uint32_t count = tf_functions_get_count (&other->functions);
  uint32_t *ids = g_new0 (uint32_t, count);

  for (uint32_t i = 0; i < count; i++)
    if (tf_is_used (usage->functions, i))
      ids[i] = tf_functions_add_copy (&recording->functions,
                                      tf_functions_get (&other->functions, i));
  return ids;
}

static uint32_t *
merge_lined_frames (TfRecording *recording, const TfRecording *other, const uint32_t *functions,
                    const TfUsage *usage)
{
  uint32_t *ids = g_new0 (uint32_t, other->lined_frames.keys.length + 1);

  for (size_t i = 0; i < other->lined_frames.keys.length; i++)
    {
      uint32_t function = functions[other->lined_frames.keys.items[i] >> 32];
      uint32_t line = (uint32_t) other->lined_frames.keys.items[i];

      if (tf_is_used (usage->lined_frames, i))
        ids[i] = line >= TF_LINE_IS_SITE
                     ? tf_recording_add_site (recording, function,
                                              other->sites.items[line - TF_LINE_IS_SITE])
                     : tf_recording_add_frame (recording, function, line);
    }
  return ids;
}

static bool
keeps_ids (const uint32_t *new_ids, size_t count)
{
  for (size_t i = 0; i < count; i++)
    if (new_ids[i] != i)
      return false;
  return true;
}

static uint32_t *
merge_stacks (TfRecording *recording, const TfRecording *other, const uint32_t *functions,
              const TfUsage *usage)
{
  g_autofree uint32_t *lined_frames = merge_lined_frames (recording, other, functions, usage);
  uint32_t count = tf_tree_get_size (&other->stacks);
  uint32_t *ids = tf_new_large (uint32_t, count);

  if (tf_tree_get_size (&recording->stacks) == 1 && usage->stacks == NULL &&
      other->lined_frames.keys.length == 0 &&
      keeps_ids (functions, tf_functions_get_count (&other->functions)))
    {
      tf_tree_clear (&recording->stacks);
      tf_tree_init_copy (&recording->stacks, &other->stacks);
      for (uint32_t i = TF_ROOT; i < count; i++)
        ids[i] = i;
      return ids;
    }

  ids[TF_ROOT] = TF_ROOT;
  for (uint32_t i = TF_ROOT + 1; i < count; i++)
    {
      TfNode node = other->stacks.nodes.items[i];
      uint32_t frame = node.key < TF_FRAME_HAS_LINE ? functions[node.key]
                                                    : lined_frames[node.key - TF_FRAME_HAS_LINE];

      if (tf_is_used (usage->stacks, i))
        ids[i] = tf_tree_add_child (&recording->stacks, ids[node.parent], frame);
    }
  return ids;
}

static uint16_t *
merge_metrics (TfRecording *recording, const TfRecording *other)
{
  uint16_t *ids = g_new (uint16_t, other->metrics.length);

  if (recording->metrics.length == 0)
    recording->default_metric = other->default_metric;
  for (size_t i = 0; i < other->metrics.length; i++)
    ids[i] = tf_recording_add_metric (recording, tf_text (other->metrics.items[i].name),
                                      other->metrics.items[i].unit);
  return ids;
}

static uint32_t *
merge_threads (TfRecording *recording, const TfRecording *other, const TfUsage *usage)
{
  uint32_t *ids = g_new (uint32_t, other->threads.length);

  for (size_t i = 0; i < other->threads.length; i++)
    {
      const TfThread *thread = &other->threads.items[i];

      if (!tf_is_used (usage->threads, i))
        continue;
      ids[i] = tf_recording_add_thread (recording, tf_text (thread->id), tf_text (thread->name),
                                        tf_text (thread->process_id),
                                        tf_text (thread->process_name));
      recording->threads.items[ids[i]].runtime_id = thread->runtime_id;
    }
  return ids;
}

/* What a reader has listed, and has yet to turn into samples and calls. */
static void
merge_events (TfRecording *recording, const TfRecording *other, const uint32_t *threads)
{
  for (size_t i = 0; i < other->scheduler_events.length; i++)
    {
      TfSchedulerEvent event = other->scheduler_events.items[i];

      if (event.thread != TF_NONE)
        event.thread = threads[event.thread];
      tf_vector_push (&recording->scheduler_events, event);
    }
  for (size_t i = 0; i < other->probe_hits.length; i++)
    {
      TfProbeHit hit = other->probe_hits.items[i];

      hit.thread = threads[hit.thread];
      tf_vector_push (&recording->probe_hits, hit);
    }
}

static void
merge_spans (TfRecording *recording, const TfRecording *other, const uint32_t *functions,
             const uint32_t *files, const uint32_t *attribute_sets, const TfUsage *usage)
{
  g_autofree uint32_t *traces = g_new (uint32_t, other->traces.length + 1);
  g_autofree uint32_t *hosts = tf_ids_new_unset (other->names.texts.length);

  for (size_t i = 0; i < other->traces.length; i++)
    {
      const TfTrace *trace = &other->traces.items[i];
      size_t n_known = recording->traces.length;

      if (!tf_is_used (usage->traces, i))
        continue;
      traces[i] = tf_recording_add_trace (recording, tf_text (trace->id), trace->is_joinable);
      if (traces[i] == n_known)
        tf_vector_last (&recording->traces)->file = files[trace->file];
      recording->traces.items[traces[i]].is_cut |= trace->is_cut;
    }

  for (size_t i = 0; i < other->spans.length; i++)
    {
      TfSpan span = other->spans.items[i];

      if (span.host != TF_NONE && hosts[span.host] == TF_NONE)
        hosts[span.host] = tf_names_add (&recording->names, other->names.texts.items[span.host]);
      span.host = span.host != TF_NONE ? hosts[span.host] : TF_NONE;
      span.trace = traces[span.trace];
      span.function = functions[span.function];
      tf_span_tables_adopt (&recording->span_tables, &span, &other->span_tables, attribute_sets);
      tf_vector_push (&recording->spans, span);
    }
}

/* A reader's recording has no file yet, and all of it is from the one that comes next. */
static uint32_t *
merge_files (TfRecording *recording, const TfRecording *other, const TfUsage *usage)
{
  uint32_t *ids = g_new (uint32_t, other->files.length + 1);

  for (size_t i = 0; i <= other->files.length; i++)
    {
      ids[i] = (uint32_t) recording->files.length;
      if (i < other->files.length && tf_is_used (usage->files, i))
        tf_recording_add_file (recording, other->files.items[i]);
    }
  return ids;
}

static uint32_t *
merge_requests (TfRecording *recording, const TfRecording *other, const uint32_t *files)
{
  uint32_t *ids = g_new (uint32_t, other->requests.length + 1);

  for (size_t i = 0; i < other->requests.length; i++)
    {
      TfRequest request = other->requests.items[i];

      request.id = tf_names_intern (&recording->names, tf_text (request.id));
      request.file = files[request.file];
      ids[i] = (uint32_t) recording->requests.length;
      tf_vector_push (&recording->requests, request);
    }
  return ids;
}

/* Returns NULL if nothing that is merged has attributes. */
static uint32_t *
merge_attributes (TfRecording *recording, const TfRecording *other, TfMergeFlags flags,
                  const TfUsage *usage)
{
  bool are_in_profile = other->sample_columns.values[TF_SAMPLE_COLUMN_ATTRIBUTES].length > 0 ||
                        other->timed_calls.length > 0;

  if ((flags & TF_MERGE_NO_SPANS) && ((flags & TF_MERGE_NO_PROFILE) || !are_in_profile))
    return NULL;
  return tf_attributes_merge (&recording->attributes, &other->attributes, usage->attribute_sets);
}

static uint32_t *
merge_timed_calls (TfRecording *recording, const TfRecording *other, const TfRenumbering *new_ids,
                   const uint32_t *threads, const uint32_t *files)
{
  uint32_t *ids = g_new0 (uint32_t, other->timed_calls.length + 1);

  for (size_t i = 0; i < other->timed_calls.length; i++)
    {
      TfTimedCall call = other->timed_calls.items[i];

      call.function = new_ids->functions[call.function];
      call.stack = new_ids->stacks[call.stack];
      call.thread = threads[call.thread];
      call.file = files[call.file];
      if (call.attributes != TF_NONE)
        call.attributes = new_ids->attribute_sets[call.attributes];
      if (call.parent != TF_NONE)
        call.parent = ids[call.parent];
      ids[i] = (uint32_t) recording->timed_calls.length;
      tf_vector_push (&recording->timed_calls, call);
    }
  return ids;
}

static void
merge_profile (TfRecording *recording, const TfRecording *other, TfMergeFlags flags,
               const TfRenumbering *new_ids, const uint32_t *files, const TfUsage *usage)
{
  g_autofree uint16_t *metrics = merge_metrics (recording, other);
  g_autofree uint32_t *threads = merge_threads (recording, other, usage);
  g_autofree uint32_t *requests = merge_requests (recording, other, files);
  g_autofree uint32_t *calls = merge_timed_calls (recording, other, new_ids, threads, files);
  const uint32_t *const column_ids[TF_N_SAMPLE_COLUMNS] = {
    [TF_SAMPLE_COLUMN_REQUEST] = requests,
    [TF_SAMPLE_COLUMN_ATTRIBUTES] = new_ids->attribute_sets,
    [TF_SAMPLE_COLUMN_WOKEN_STACK] = new_ids->stacks,
    [TF_SAMPLE_COLUMN_TIMED_CALL] = calls,
  };

  tf_sample_columns_append (&recording->sample_columns, recording->samples.length,
                            &other->sample_columns, column_ids);
  merge_events (recording, other, threads);

  for (size_t i = 0; i < other->samples.length && !(flags & TF_MERGE_NO_SAMPLES); i++)
    {
      TfSample sample = other->samples.items[i];

      sample.stack = new_ids->stacks[sample.stack];
      sample.metric = metrics[sample.metric];
      sample.file = files[sample.file];
      if (sample.thread != TF_NONE)
        sample.thread = threads[sample.thread];
      tf_vector_push (&recording->samples, sample);
    }
}

void
tf_recording_merge (TfRecording *recording, const TfRecording *other, TfMergeFlags flags,
                    TfRenumbering *renumbering)
{
  g_auto (TfUsage) usage = flags & TF_MERGE_USED_ONLY ? tf_usage_find (other) : (TfUsage){ 0 };
  g_autofree uint32_t *files = merge_files (recording, other, &usage);
  TfRenumbering new_ids = { .functions = merge_functions (recording, other, &usage) };

  new_ids.stacks = merge_stacks (recording, other, new_ids.functions, &usage);
  new_ids.attribute_sets = merge_attributes (recording, other, flags, &usage);
  if (!(flags & TF_MERGE_NO_PROFILE))
    merge_profile (recording, other, flags, &new_ids, files, &usage);
  if (other->traces.length > 0 && !(flags & TF_MERGE_NO_SPANS))
    merge_spans (recording, other, new_ids.functions, files, new_ids.attribute_sets, &usage);

  for (size_t i = 0; i < other->modules.list.length; i++)
    tf_modules_add (&recording->modules, other->modules.list.items[i]);
  for (TfFact fact = 0; fact < TF_N_FACTS; fact++)
    if (other->facts[fact] != NULL)
      tf_recording_set_fact (recording, fact, tf_text (other->facts[fact]));
  tf_warnings_extend (&recording->warnings, &other->warnings);
  tf_warnings_extend (&recording->state_warnings, &other->state_warnings);
  tf_warnings_extend (&recording->notes, &other->notes);

  if (renumbering != NULL)
    *renumbering = new_ids;
  else
    tf_renumbering_clear (&new_ids);
}

/* Samples are copied as they are, because a reader may keep ids of its own in them. */
TfRecording *
tf_recording_copy (const TfRecording *recording)
{
  TfRecording *copy = tf_recording_new ();

  tf_recording_merge (copy, recording, TF_MERGE_NO_SAMPLES, NULL);
  copy->samples.length = copy->samples.capacity = recording->samples.length;
  copy->samples.items = g_memdup2 (recording->samples.items,
                                   recording->samples.length * sizeof (TfSample));
  return copy;
}

void
tf_recording_compact (TfRecording **recording)
{
  TfRecording *compact = tf_recording_new ();

  tf_recording_merge (compact, *recording, TF_MERGE_USED_ONLY, NULL);
  tf_recording_unref (*recording);
  *recording = compact;
}

void
tf_renumbering_clear (TfRenumbering *renumbering)
{
  g_free (renumbering->functions);
  g_free (renumbering->stacks);
  g_free (renumbering->attribute_sets);
}
