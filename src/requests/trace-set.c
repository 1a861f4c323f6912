#include "requests/trace-set.h"

#include "requests/merge-ids.h"
#include "requests/operations.h"
#include "requests/route.h"

/* The distinct names that spans have before ids are merged. */
typedef struct {
  TfTraceSet *traces;
  TfUsedNames list;
  TfNames texts;
} Naming;

/* A stable counting sort. */
TfSpansByTrace
tf_spans_by_trace_new (const TfRecording *recording)
{
  uint32_t *starts = g_new0 (uint32_t, recording->traces.length + 1);
  uint32_t *spans = g_new (uint32_t, recording->spans.length + 1);

  for (size_t i = 0; i < recording->spans.length; i++)
    starts[recording->spans.items[i].trace]++;
  for (size_t i = 1; i <= recording->traces.length; i++)
    starts[i] += starts[i - 1];
  for (uint32_t i = (uint32_t) recording->spans.length; i-- > 0;)
    spans[--starts[recording->spans.items[i].trace]] = i;
  return (TfSpansByTrace){ .spans = spans, .starts = starts };
}

void
tf_spans_by_trace_clear (TfSpansByTrace *by_trace)
{
  g_free (by_trace->spans);
  g_free (by_trace->starts);
}

/* Returns its index. @route may be empty. */
static uint32_t
add_name (Naming *naming, const TfFunction *function, TfText route)
{
  const char *operation = tf_function_get_operation (function);
  TfUsedName name = { .text = operation != NULL ? operation : function->name.data,
                      .group = tf_names_add (&naming->traces->services, function->module) };

  if (route.length > 0)
    {
      g_autofree char *text = g_strdup_printf ("%s %.*s", name.text, (int) route.length,
                                               route.data);

      name.text = tf_names_intern (&naming->texts, tf_text (text));
    }
  tf_vector_push (&naming->list, name);
  return (uint32_t) naming->list.length - 1;
}

/* The path that a client asks for says nothing about the client's own code. */
static TfRouteField
choose_route_field (TfRoute route, const TfSpan *span)
{
  if (route.attributes[TF_ROUTE_TEMPLATE] == TF_NONE && span->kind == TF_SPAN_SERVER)
    return TF_ROUTE_PATH;
  return TF_ROUTE_TEMPLATE;
}

/* Leaves the index of each span's name, among those of @naming, in the input's names. */
static void
collect_names (Naming *naming, TfTraceInput *input)
{
  const TfRecording *recording = input->recording;
  uint32_t n_functions = tf_functions_get_count (&recording->functions);
  g_auto (TfRouteReader) routes = tf_route_reader_new (&recording->attributes);
  g_autofree uint32_t *plain_names = tf_ids_new_unset (n_functions);
  g_auto (TfKeys) bare_kinds = { 0 }; /* pairs of a function and the attribute with its route */
  g_auto (TfIds) bare_names = { 0 };

  for (size_t i = 0; i < recording->spans.length; i++)
    {
      const TfSpan *span = &recording->spans.items[i];
      const TfFunction *function = tf_functions_get (&recording->functions, span->function);
      uint32_t name = plain_names[span->function];

      if (name == TF_NONE && tf_function_get_operation (function) != NULL &&
          tf_operation_is_bare_method (tf_function_get_operation (function)))
        {
          TfRoute route = tf_route_reader_read (&routes, span);
          TfRouteField field = choose_route_field (route, span);
          uint32_t kind = tf_keys_add (&bare_kinds,
                                       tf_key_from_pair (span->function, route.attributes[field]));

          if (kind >= bare_names.length)
            tf_vector_push (&bare_names, add_name (naming, function,
                                                   tf_route_reader_get (&routes, route, field)));
          name = bare_names.items[kind];
        }
      else if (name == TF_NONE)
        name = plain_names[span->function] = add_name (naming, function, TF_TEXT (""));

      g_assert (name < naming->list.length);
      naming->list.items[name].n_uses++;
      input->names[i] = name;
    }
}

/* Returns the merged name of each of @naming's, for the caller to free. */
static uint32_t *
merge_names (Naming *naming)
{
  TfTraceSet *traces = naming->traces;
  uint32_t *merged = g_new (uint32_t, naming->list.length + 1);

  tf_merge_ids (&naming->list, &naming->texts);
  for (size_t i = 0; i < naming->list.length; i++)
    {
      const TfUsedName *name = &naming->list.items[i];

      g_assert (name->group < traces->services.texts.length);
      merged[i] = tf_functions_add_operation (&traces->names,
                                              traces->services.texts.items[name->group].data,
                                              name->text);
      if (merged[i] >= traces->service_of_name.length)
        tf_vector_push (&traces->service_of_name, name->group);
    }
  return merged;
}

TfTraceSet *
tf_trace_set_new (const TfRecording *input, const TfRecording *base_input)
{
  TfTraceSet *traces = g_new0 (TfTraceSet, 1);
  Naming naming = { .traces = traces };
  size_t n_inputs = base_input != NULL ? 2 : 1;
  g_autofree uint32_t *merged = NULL;

  traces->n_inputs = n_inputs;
  for (size_t i = 0; i < n_inputs; i++)
    {
      const TfRecording *recording = i == 0 ? input : base_input;

      traces->inputs[i] = (TfTraceInput){
        .recording = recording,
        .by_trace = tf_spans_by_trace_new (recording),
        .names = g_new (uint32_t, recording->spans.length + 1),
      };
      collect_names (&naming, &traces->inputs[i]);
    }

  merged = merge_names (&naming);
  for (size_t i = 0; i < n_inputs; i++)
    for (size_t span = 0; span < traces->inputs[i].recording->spans.length; span++)
      traces->inputs[i].names[span] = merged[traces->inputs[i].names[span]];

  tf_vector_clear (&naming.list);
  tf_names_clear (&naming.texts);
  return traces;
}

void
tf_trace_set_free (TfTraceSet *traces)
{
  for (size_t i = 0; i < traces->n_inputs; i++)
    {
      tf_spans_by_trace_clear (&traces->inputs[i].by_trace);
      g_free (traces->inputs[i].names);
    }
  tf_functions_clear (&traces->names);
  tf_names_clear (&traces->services);
  tf_ids_clear (&traces->service_of_name);
  g_free (traces);
}
