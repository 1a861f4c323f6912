#include "model/recording.h"

TfRecording *
tf_recording_new (void)
{
  TfRecording *recording = g_atomic_rc_box_new0 (TfRecording);

  tf_tree_init (&recording->stacks);
  recording->count_metric = TF_NONE;
  recording->start_time = recording->end_time = TF_NO_TIME;
  return recording;
}

TfRecording *
tf_recording_ref (TfRecording *recording)
{
  return g_atomic_rc_box_acquire (recording);
}

static void
clear_recording (void *data)
{
  TfRecording *recording = data;

  tf_functions_clear (&recording->functions);
  tf_keys_clear (&recording->lined_frames);
  while (recording->sites.length > 0)
    tf_locator_unref (tf_vector_pop (&recording->sites).locator);
  tf_vector_clear (&recording->sites);
  tf_modules_clear (&recording->modules);
  tf_tree_clear (&recording->stacks);
  tf_vector_clear (&recording->samples);
  tf_sample_columns_clear (&recording->sample_columns);
  tf_vector_clear (&recording->scheduler_events);
  tf_vector_clear (&recording->probe_hits);
  tf_vector_clear (&recording->timed_calls);
  tf_vector_clear (&recording->metrics);
  tf_vector_clear (&recording->threads);
  tf_vector_clear (&recording->files);
  tf_vector_clear (&recording->traces);
  tf_vector_clear (&recording->spans);
  tf_span_tables_clear (&recording->span_tables);
  tf_attributes_clear (&recording->attributes);
  tf_vector_clear (&recording->requests);
  tf_warnings_clear (&recording->warnings);
  tf_warnings_clear (&recording->state_warnings);
  tf_warnings_clear (&recording->notes);
  tf_names_clear (&recording->names);
  tf_index_clear (&recording->metric_index);
  tf_index_clear (&recording->thread_index);
  tf_index_clear (&recording->trace_index);
}

void
tf_recording_unref (TfRecording *recording)
{
  g_atomic_rc_box_release_full (recording, clear_recording);
}

/* Past the limit, ids wrap around and sealing refuses the recording. */
uint16_t
tf_recording_add_metric (TfRecording *recording, TfText name, const TfMetricUnit *unit)
{
  TfMetric metric = { .name = tf_names_intern (&recording->names, name), .unit = unit };
  uint64_t hash = tf_hash_number ((uintptr_t) metric.name);
  TfProbe probe = tf_index_probe (&recording->metric_index, hash);
  uint32_t id;

  while (tf_probe_next (&probe, &id))
    if (recording->metrics.items[id].name == metric.name &&
        recording->metrics.items[id].unit == unit)
      return (uint16_t) id;

  id = (uint32_t) recording->metrics.length;
  tf_vector_push (&recording->metrics, metric);
  tf_index_insert (&recording->metric_index, hash, id);
  if (unit == &tf_unit_count && g_str_equal (metric.name, TF_METRIC_SAMPLES))
    recording->count_metric = id;
  return (uint16_t) id;
}

uint32_t
tf_recording_add_thread (TfRecording *recording, TfText id, TfText name, TfText process_id,
                         TfText process_name)
{
  TfThread thread = {
    .id = tf_names_intern (&recording->names, id),
    .name = tf_names_intern (&recording->names, name),
    .process_id = tf_names_intern (&recording->names, process_id),
    .process_name = tf_names_intern (&recording->names, process_name),
  };

  /* The process name is left out, because readers may learn it only at the end. */
  uint64_t hash = tf_hash_mix (tf_hash_mix ((uintptr_t) thread.id, (uintptr_t) thread.name),
                               (uintptr_t) thread.process_id);
  TfProbe probe = tf_index_probe (&recording->thread_index, hash);
  uint32_t index;

  while (tf_probe_next (&probe, &index))
    if (memcmp (&recording->threads.items[index], &thread, offsetof (TfThread, runtime_id)) == 0)
      return index;

  index = (uint32_t) recording->threads.length;
  tf_vector_push (&recording->threads, thread);
  tf_index_insert (&recording->thread_index, hash, index);
  return index;
}

uint32_t
tf_recording_add_trace (TfRecording *recording, TfText id, bool is_joinable)
{
  TfTrace trace = { .id = tf_names_intern (&recording->names, id), .is_joinable = is_joinable };
  uint64_t hash = tf_hash_number ((uintptr_t) trace.id);
  TfProbe probe = tf_index_probe (&recording->trace_index, hash);
  uint32_t index;

  while (is_joinable && tf_probe_next (&probe, &index))
    if (recording->traces.items[index].id == trace.id)
      return index;

  index = (uint32_t) recording->traces.length;
  tf_vector_push (&recording->traces, trace);
  if (is_joinable)
    tf_index_insert (&recording->trace_index, hash, index);
  return index;
}

uint32_t
tf_recording_add_frame (TfRecording *recording, uint32_t function, uint32_t line)
{
  if (line == 0 || line >= TF_LINE_IS_SITE)
    return function;
  return TF_FRAME_HAS_LINE |
         tf_keys_add (&recording->lined_frames, tf_key_from_pair (function, line));
}

uint32_t
tf_recording_add_site (TfRecording *recording, uint32_t function, TfSite site)
{
  uint32_t line = TF_LINE_IS_SITE | (uint32_t) recording->sites.length;

  site.locator = g_atomic_rc_box_acquire (site.locator);
  tf_vector_push (&recording->sites, site);
  return TF_FRAME_HAS_LINE |
         tf_keys_add (&recording->lined_frames, tf_key_from_pair (function, line));
}

static uint32_t
get_line (const TfRecording *recording, uint32_t frame)
{
  if (frame < TF_FRAME_HAS_LINE)
    return 0;
  return (uint32_t) recording->lined_frames.keys.items[frame - TF_FRAME_HAS_LINE];
}

const TfSite *
tf_recording_get_site (const TfRecording *recording, uint32_t frame)
{
  uint32_t line = get_line (recording, frame);

  return line >= TF_LINE_IS_SITE ? &recording->sites.items[line - TF_LINE_IS_SITE] : NULL;
}

TfSourcePosition
tf_recording_locate (const TfRecording *recording, uint32_t frame)
{
  const TfSite *site = tf_recording_get_site (recording, frame);
  uint32_t line = get_line (recording, frame);

  if (site != NULL)
    return site->locator->locate (site->locator, site->address);
  return (TfSourcePosition){ tf_functions_get (&recording->functions,
                                               tf_recording_get_frame_function (recording, frame))
                                 ->file,
                             line };
}

void
tf_recording_set_fact (TfRecording *recording, TfFact fact, TfText text)
{
  if (recording->facts[fact] == NULL && tf_text_trim (text).length > 0)
    recording->facts[fact] = tf_names_intern (&recording->names, tf_text_trim (text));
}

void
tf_recording_add_file (TfRecording *recording, TfInputFile file)
{
  file.name = tf_names_intern (&recording->names, tf_text (file.name));
  tf_vector_push (&recording->files, file);
}

void
tf_recording_count_samples (TfRecording *recording)
{
  if (tf_recording_add_metric (recording, TF_TEXT (TF_METRIC_SAMPLES), &tf_unit_count) ==
      recording->default_metric)
    return;
  for (size_t i = 0; i < recording->samples.length; i++)
    {
      TfSample *sample = &recording->samples.items[i];

      sample->kind = sample->metric == recording->default_metric ? TF_SAMPLE_COUNTED
                                                                 : TF_SAMPLE_PLAIN;
    }
}

uint32_t
tf_recording_find_wall (const TfRecording *recording)
{
  for (uint32_t i = 0; i < recording->metrics.length && recording->has_thread_states; i++)
    if (g_str_equal (recording->metrics.items[i].name, TF_METRIC_WALL) &&
        recording->metrics.items[i].unit == &tf_unit_nanoseconds)
      return i;
  return TF_NONE;
}

bool
tf_recording_has_processes (const TfRecording *recording)
{
  for (size_t i = 0; i < recording->threads.length; i++)
    if (recording->threads.items[i].process_id[0] != '\0')
      return true;
  return false;
}
