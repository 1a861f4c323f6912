#include "query/attribute-lookup.h"

#include "requests/operations.h"

typedef struct {
  const char *key;
  TfValuePicker pick;
  void *data;
} Lookup;

static uint32_t
pick_text (const Lookup *lookup, const char *text)
{
  TfValue value = tf_value_from_text (tf_text (text));

  return lookup->pick (&value, lookup->data);
}

/* Returns the result for each set of @attributes, for the caller to free. */
static uint32_t *
look_up_in_sets (const Lookup *lookup, const TfAttributes *attributes)
{
  uint32_t key = tf_names_find (&attributes->keys, tf_text (lookup->key));
  g_autofree uint32_t *of_attribute = tf_ids_new_unset (attributes->list.length);
  uint32_t *of_set = tf_ids_new_unset (tf_attributes_count_sets (attributes));

  if (key == TF_NONE)
    return of_set;
  for (size_t i = 0; i < attributes->list.length; i++)
    if (attributes->list.items[i].key == key)
      of_attribute[i] = lookup->pick (&attributes->list.items[i].value, lookup->data);

  for (uint32_t i = 0; i < tf_attributes_count_sets (attributes); i++)
    {
      TfAttributeSet set = tf_attributes_get_set (attributes, i);

      for (size_t j = 0; j < set.length && of_set[i] == TF_NONE; j++)
        of_set[i] = of_attribute[set.ids[j]];
    }
  return of_set;
}

static uint32_t
get_for_set (const uint32_t *of_set, uint32_t set)
{
  return set != TF_NONE ? of_set[set] : TF_NONE;
}

static uint32_t
look_up_in_fields (const Lookup *lookup, const TfRecording *recording, const TfSpan *span)
{
  const TfFunction *function = tf_functions_get (&recording->functions, span->function);

  if (g_str_equal (lookup->key, TF_KEY_SPAN_NAME) && tf_function_get_operation (function) != NULL)
    return pick_text (lookup, tf_function_get_operation (function));
  if (g_str_equal (lookup->key, TF_KEY_SERVICE))
    return pick_text (lookup, function->module.data);
  if (g_str_equal (lookup->key, TF_KEY_KIND))
    return pick_text (lookup, tf_span_kind_get_name (span->kind));
  if (g_str_equal (lookup->key, TF_KEY_STATUS))
    return pick_text (lookup, tf_span_status_get_name (span->status));
  return TF_NONE;
}

static uint32_t
look_up_in_span (const Lookup *lookup, const TfRecording *recording, const TfSpan *span,
                 const uint32_t *of_set)
{
  TfSpanDetails details = tf_span_tables_get_details (&recording->span_tables, span);
  uint32_t result = get_for_set (of_set, span->attributes);

  if (result == TF_NONE)
    result = get_for_set (of_set, span->resource);
  for (uint32_t i = details.first_event; i < details.end_event && result == TF_NONE; i++)
    result = get_for_set (of_set, recording->span_tables.events.items[i].attributes);
  return result != TF_NONE ? result : look_up_in_fields (lookup, recording, span);
}

/* Whether a request has failed is not up to any one span. */
static void
look_up_errors (const Lookup *lookup, const TfRecording *recording, uint32_t *of_trace)
{
  g_autofree bool *has_failed = g_new0 (bool, recording->traces.length + 1);

  for (size_t i = 0; i < recording->spans.length; i++)
    if (recording->spans.items[i].status == TF_STATUS_ERROR)
      has_failed[recording->spans.items[i].trace] = true;
  for (size_t i = 0; i < recording->traces.length; i++)
    if (of_trace[i] == TF_NONE)
      {
        TfValue value = tf_value_from_boolean (has_failed[i]);

        of_trace[i] = lookup->pick (&value, lookup->data);
      }
}

static uint32_t
choose_in_trace (const TfTraceSet *traces, const TfTraceInput *input, size_t trace,
                 const uint32_t *of_span, const bool *varies)
{
  const TfSpan *spans = input->recording->spans.items;
  uint32_t best = TF_NONE;
  bool best_varies = false;

  for (uint32_t i = input->by_trace.starts[trace]; i < input->by_trace.starts[trace + 1]; i++)
    {
      uint32_t span = input->by_trace.spans[i];
      bool span_varies = varies[traces->service_of_name.items[input->names[span]]];

      if (of_span[span] == TF_NONE || (best_varies && !span_varies))
        continue;
      if (best == TF_NONE || span_varies != best_varies || spans[span].start < spans[best].start ||
          (spans[span].start == spans[best].start && spans[span].duration > spans[best].duration))
        {
          best = span;
          best_varies = span_varies;
        }
    }
  return best != TF_NONE ? of_span[best] : TF_NONE;
}

/* Returns the result for each trace of @input, for the caller to free. */
static uint32_t *
look_up_in_traces (const Lookup *lookup, const TfTraceSet *traces, const TfTraceInput *input)
{
  const TfRecording *recording = input->recording;
  g_autofree uint32_t *of_set = look_up_in_sets (lookup, &recording->attributes);
  g_autofree uint32_t *of_span = g_new (uint32_t, recording->spans.length + 1);
  g_autofree uint32_t *of_service = tf_ids_new_unset (traces->services.texts.length);
  g_autofree bool *varies = g_new0 (bool, traces->services.texts.length + 1);
  uint32_t *of_trace = g_new (uint32_t, recording->traces.length + 1);

  for (size_t i = 0; i < recording->spans.length; i++)
    {
      uint32_t service = traces->service_of_name.items[input->names[i]];

      of_span[i] = look_up_in_span (lookup, recording, &recording->spans.items[i], of_set);
      if (of_service[service] == TF_NONE)
        of_service[service] = of_span[i];
      varies[service] |= of_span[i] != TF_NONE && of_span[i] != of_service[service];
    }

  for (size_t trace = 0; trace < recording->traces.length; trace++)
    of_trace[trace] = choose_in_trace (traces, input, trace, of_span, varies);
  if (g_str_equal (lookup->key, TF_KEY_ERROR))
    look_up_errors (lookup, recording, of_trace);
  return of_trace;
}

static void
look_up_for_requests (const Lookup *lookup, const TfProfile *profile, uint32_t *of_sample)
{
  const TfRecording *recording = profile->recording;

  for (size_t i = 0; i < profile->traces->n_inputs; i++)
    {
      const TfTraceInput *input = &profile->traces->inputs[i];
      g_autofree uint32_t *of_trace = look_up_in_traces (lookup, profile->traces, input);
      TfExtent extent = i == 0 ? profile->extent : profile->base_extent;

      for (size_t sample = extent.first_sample; sample < extent.end_sample; sample++)
        {
          uint32_t request = tf_recording_get_request (recording, sample);

          if (request != TF_NONE)
            of_sample[sample] =
                of_trace[tf_profile_get_root_span (profile, &recording->requests.items[request])
                             ->trace];
        }
    }
}

/* The intervals of a thread are in order of time, so the last one seen of a caller's stack belongs
 * to the call that is still open. */
static void
look_up_for_samples (const Lookup *lookup, const TfRecording *recording, uint32_t *of_sample)
{
  g_autofree uint32_t *of_set = look_up_in_sets (lookup, &recording->attributes);
  g_autofree uint32_t *of_stack = tf_ids_new_unset (tf_tree_get_size (&recording->stacks));
  bool wants_detail = g_str_equal (lookup->key, TF_KEY_DETAIL);

  for (size_t i = 0; i < recording->samples.length; i++)
    {
      const TfSample *sample = &recording->samples.items[i];

      of_sample[i] = get_for_set (of_set, tf_recording_get_attributes (recording, i));
      if (!tf_sample_is_of_call (sample))
        continue;

      if (of_sample[i] == TF_NONE && wants_detail &&
          tf_recording_get_function (recording, sample->stack)->detail_start > 0)
        of_sample[i] = pick_text (lookup, tf_function_get_detail (
                                              tf_recording_get_function (recording, sample->stack))
                                              .data);
      if (of_sample[i] == TF_NONE)
        of_sample[i] = of_stack[tf_tree_get_parent (&recording->stacks, sample->stack)];
      of_stack[sample->stack] = of_sample[i];
    }
}

uint32_t *
tf_attribute_look_up (const TfProfile *profile, const char *key, TfValuePicker pick, void *data)
{
  Lookup lookup = { .key = key, .pick = pick, .data = data };
  uint32_t *of_sample = tf_new_large (uint32_t, profile->recording->samples.length + 1);

  look_up_for_samples (&lookup, profile->recording, of_sample);
  if (profile->traces != NULL)
    look_up_for_requests (&lookup, profile, of_sample);
  return of_sample;
}
