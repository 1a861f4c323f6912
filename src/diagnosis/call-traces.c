#include "diagnosis/call-traces.h"

#include "query/timed-call-units.h"
#include "requests/operations.h"

typedef struct {
  const TfRecording *source;
  const TfSelection *selection;
  const char *wanted; /* the name of the calls that are requests; NULL for all but a runtime's */

  TfRecording *output; /* its functions, stacks and sets of attributes have the source's ids */
  uint32_t *spans;     /* for each call: the one that it is or lies in, or TF_NONE */
  TfKeys kinds;        /* pairs of function and thread */
  TfIds functions;     /* of the spans of each of those */
} Conversion;

/* A JVM's command starts with its main class or its archive. */
static char *
name_service (const TfRecording *source, const TfTimedCall *call)
{
  const TfThread *thread = &source->threads.items[call->thread];
  TfText module = tf_functions_get (&source->functions, call->function)->module;
  TfText command = tf_text (source->facts[TF_FACT_COMMAND] != NULL ? source->facts[TF_FACT_COMMAND]
                                                                   : "");

  if (thread->process_name[0] != '\0')
    return g_strdup (thread->process_name);
  if (module.length == 0 && source->files.items[call->file].process_id != 0)
    module = tf_text_take_word (&command);
  return tf_text_repair (tf_text_after_last (module.length > 0
                                                 ? module
                                                 : tf_text (source->files.items[call->file].name),
                                             '/'));
}

static uint32_t
add_function (Conversion *conversion, const TfTimedCall *call)
{
  uint32_t kind = tf_keys_add (&conversion->kinds, tf_key_from_pair (call->function, call->thread));

  if (kind >= conversion->functions.length)
    {
      g_autofree char *service = name_service (conversion->source, call);

      tf_vector_push (&conversion->functions,
                      tf_functions_add_operation (&conversion->output->functions, service,
                                                  tf_functions_get (&conversion->source->functions,
                                                                    call->function)
                                                      ->name.data));
    }
  return conversion->functions.items[kind];
}

/* Its id is the name that the call has as a unit. */
static uint32_t
add_trace (Conversion *conversion, const TfTimedCall *call)
{
  int64_t origin = conversion->selection->extent.start_time;
  g_autofree char *id = tf_time_range_format (
      (TfTimeRange){ call->from - origin, call->to - origin });
  uint32_t trace = tf_recording_add_trace (conversion->output, tf_text (id), false);

  conversion->output->traces.items[trace].file = call->file;
  return trace;
}

static int64_t
to_span_time (const Conversion *conversion, const TfTimedCall *call, int64_t time)
{
  return (time + conversion->output->files.items[call->file].clock_offset) /
         TF_NANOSECONDS_PER_MICROSECOND;
}

static void
add_span (Conversion *conversion, uint32_t index, uint32_t parent)
{
  const TfTimedCall *call = &conversion->source->timed_calls.items[index];
  TfRecording *output = conversion->output;
  int64_t start = to_span_time (conversion, call, call->from);
  TfSpan span = {
    .start = start,
    .duration = to_span_time (conversion, call, call->to) - start,
    .id = output->spans.length + 1,
    .parent = parent != TF_NONE ? output->spans.items[parent].id : TF_INVALID_SPAN_ID,
    .trace = parent != TF_NONE ? output->spans.items[parent].trace : add_trace (conversion, call),
    .function = add_function (conversion, call),
    .host = TF_NONE,
    .resource = TF_NONE,
    .attributes = call->attributes,
    .details = TF_NONE,
    .kind = TF_SPAN_INTERNAL,
    .has_parent = parent != TF_NONE,
    .has_reference = parent != TF_NONE,
  };

  conversion->spans[index] = (uint32_t) output->spans.length;
  tf_vector_push (&output->spans, span);
}

static bool
is_request (const Conversion *conversion, const TfTimedCall *call)
{
  if (call->file < conversion->selection->extent.first_file ||
      call->file >= conversion->selection->extent.end_file ||
      !conversion->selection->threads[call->thread].is_kept)
    return false;
  return conversion->wanted != NULL
             ? tf_timed_call_is_of (conversion->source, call, conversion->wanted)
             : !call->is_of_runtime;
}

/* The calls of the output serve only to give its samples the ids of their spans. */
static void
add_spans (Conversion *conversion)
{
  for (uint32_t i = 0; i < conversion->source->timed_calls.length; i++)
    {
      const TfTimedCall *call = &conversion->source->timed_calls.items[i];
      uint32_t parent = call->parent != TF_NONE ? conversion->spans[call->parent] : TF_NONE;

      conversion->spans[i] = parent;
      if (parent != TF_NONE ? !call->is_of_runtime : is_request (conversion, call))
        add_span (conversion, i, parent);
      if (conversion->spans[i] != TF_NONE)
        conversion->output->timed_calls.items[i].span_id =
            conversion->output->spans.items[conversion->spans[i]].id;
    }
}

static void
keep_samples_of_spans (Conversion *conversion)
{
  TfRecording *output = conversion->output;
  g_autofree bool *is_kept = g_new0 (bool, output->samples.length + 1);
  uint32_t wall = tf_recording_find_wall (conversion->source);

  for (size_t i = 0; i < output->samples.length; i++)
    {
      uint32_t call = tf_recording_get_timed_call (output, i);

      is_kept[i] = output->samples.items[i].metric == wall && call != TF_NONE &&
                   conversion->spans[call] != TF_NONE;
    }
  tf_samples_filter (&output->samples, &output->sample_columns, is_kept);
}

static TfRecording *
convert (const TfView *calls, const TfSelection *selection, GError **error)
{
  g_autoptr (TfRecording) output = tf_recording_copy (calls->recording);
  g_autofree uint32_t *spans = tf_ids_new_unset (calls->recording->timed_calls.length);
  Conversion conversion = {
    .source = calls->recording,
    .selection = selection,
    .wanted = calls->query->has_unit ? calls->query->unit.call_name : NULL,
    .output = output,
    .spans = spans,
  };

  for (size_t i = 0; i < output->files.length; i++)
    if (output->files.items[i].clock_offset < -TF_MAX_TIME / 2 ||
        output->files.items[i].clock_offset > TF_MAX_TIME / 2)
      output->files.items[i].clock_offset = 0;
  add_spans (&conversion);
  keep_samples_of_spans (&conversion);

  tf_keys_clear (&conversion.kinds);
  tf_ids_clear (&conversion.functions);
  if (output->spans.length == 0)
    {
      tf_fail (error, TF_ERROR_SELECTION, _ ("the chosen threads have no timed calls"));
      return NULL;
    }
  return tf_recording_seal (output, error) ? g_steal_pointer (&output) : NULL;
}

/* Requests count time from the first of them, and calls from the first sample of `wall`. */
static int64_t
find_first_request (const TfRecording *traces, const TfSelection *selection)
{
  int64_t first = INT64_MAX;

  for (size_t i = 0; i < traces->spans.length; i++)
    {
      const TfSpan *span = &traces->spans.items[i];

      first = MIN (first,
                   span->start * TF_NANOSECONDS_PER_MICROSECOND -
                       traces->files.items[traces->traces.items[span->trace].file].clock_offset);
    }
  return first - selection->extent.start_time;
}

static void
shift_time (TfOptions *options, TfOption option, int64_t shift)
{
  g_autofree char *text = NULL;
  TfTimeRange range;

  if (!tf_options_has (options, option, NULL) || tf_options_has (options, option, TF_REST_OF_TIME))
    return;
  tf_parse_time_range (tf_options_get (options, option), &range, NULL);
  text = tf_time_range_format (
      (TfTimeRange){ range.from > 0 ? MIN (range.from, TF_MAX_TIME) + shift : 0,
                     MAX (MIN (range.to, TF_MAX_TIME) + shift, 1) });
  if (range.to == INT64_MAX)
    strchr (text, '-')[1] = '\0';
  tf_options_add (options, option, text, NULL);
}

static void
shift_times (TfOptions *options, int64_t shift)
{
  shift_time (options, TF_OPTION_TIME, shift);
  shift_time (options, TF_OPTION_BASE_TIME, shift);
}

/* The options that only the view of the calls can follow. */
static const TfOption options_of_calls[] = {
  TF_OPTION_METRIC,
  TF_OPTION_THREAD,
  TF_OPTION_EXCLUDE_THREAD,
  TF_OPTION_PROCESS,
};

TfView *
tf_view_new_for_calls (const TfView *calls, GCancellable *cancellable, GError **error)
{
  bool has_base = calls->profile->base_input != NULL;
  bool is_swapped = calls->query->other.selection.is_of_base_input;
  const TfSelection *selection = is_swapped ? calls->base.selection : calls->other.selection;
  g_autoptr (TfOptions) options = tf_options_copy (calls->options);
  g_autoptr (TfRecording) input = convert (calls, selection, error);
  g_autoptr (TfRecording) base = NULL;

  if (input != NULL && has_base)
    base = convert (calls, is_swapped ? calls->other.selection : calls->base.selection, error);
  if (input == NULL || (has_base && base == NULL))
    return NULL;

  for (size_t i = 0; i < G_N_ELEMENTS (options_of_calls); i++)
    tf_options_remove (options, options_of_calls[i], NULL);
  tf_options_replace (options, NULL, TF_STAGE_UNIT | TF_STAGE_SHAPE);
  tf_options_add (options, TF_OPTION_MERGE_IDS, "", NULL);
  tf_options_add (options, TF_OPTION_JOIN, "", NULL);
  shift_times (options, -find_first_request (input, selection));
  return tf_view_new (input, base, options, NULL, cancellable, error);
}

/* The name of an endpoint may have had ids merged. */
static const char *
get_function_name (const TfProfile *profile, uint32_t endpoint)
{
  const TfRequest *request = profile->recording->requests.items;

  while (profile->endpoints.of_request.items[request - profile->recording->requests.items] !=
         endpoint)
    request++;
  return tf_function_get_operation (
      tf_functions_get (&tf_profile_get_trace_input (profile, request)->recording->functions,
                        tf_profile_get_root_span (profile, request)->function));
}

void
tf_options_convert_to_calls (TfOptions *options, const TfView *traces, const TfView *calls,
                             uint32_t endpoint)
{
  const TfSelection *selection = calls->query->other.selection.is_of_base_input
                                     ? calls->base.selection
                                     : calls->other.selection;
  g_autofree char *unit = g_strconcat ("span:", get_function_name (traces->profile, endpoint),
                                       NULL);

  tf_options_remove (options, TF_OPTION_ENDPOINT, NULL);
  tf_options_remove (options, TF_OPTION_JOIN, NULL);
  tf_options_replace (options, calls->options, TF_STAGE_SHAPE);
  tf_options_remove (options, TF_OPTION_MERGE_IDS, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (options_of_calls); i++)
    for (const char *const *value = tf_options_get_all (calls->options, options_of_calls[i]);
         *value != NULL; value++)
      tf_options_add (options, options_of_calls[i], *value, NULL);
  tf_options_add (options, TF_OPTION_UNIT, unit, NULL);
  shift_times (options, find_first_request (traces->profile->input, selection));
}
