#include "requests/requests.h"

#include "requests/critical-path.h"
#include "requests/fitting.h"
#include "requests/flaws.h"

typedef struct {
  const TfRecording *input;
  TfRecording *output; /* its functions have the input's ids */
  const bool *is_wanted;
  uint16_t metric;

  TfSpanTree tree;
  TfCriticalPath path;
  TfIds stacks;                /* of each step of the path */
  TF_VECTOR (__int128_t) sums; /* for each stack of the output; 0 between requests */

  TfFlaws flaws;
} Resolver;

const char *
tf_function_get_operation (const TfFunction *function)
{
  TfText name = function->name;
  size_t length = function->module.length;

  if (name.length < length + strlen ("[] ") || name.data[0] != '[' ||
      !tf_text_has_prefix (tf_text_skip (name, length + 1), TF_TEXT ("] ")))
    return NULL;
  return name.data + length + strlen ("[] ");
}

static void
add_up_stacks (Resolver *resolver)
{
  TfTree *stacks = &resolver->output->stacks;

  resolver->stacks.length = 0;
  for (size_t i = 0; i < resolver->path.steps.length; i++)
    {
      TfPathStep step = resolver->path.steps.items[i];
      uint32_t stack =
          tf_tree_add_child (stacks,
                             step.caller != TF_NONE ? resolver->stacks.items[step.caller] : TF_ROOT,
                             resolver->tree.nodes.items[step.node].span->function);

      while (resolver->sums.length <= stack)
        tf_vector_push (&resolver->sums, 0);
      resolver->sums.items[stack] += step.exclusive;
      tf_vector_push (&resolver->stacks, stack);
    }
}

static void
add_request (Resolver *resolver, const TfTrace *trace, const TfSpan *root)
{
  TfRecording *output = resolver->output;
  TfSample sample = {
    .time = root->start * TF_NANOSECONDS_PER_MICROSECOND,
    .thread = TF_NONE,
    .metric = resolver->metric,
    .kind = TF_SAMPLE_REQUEST,
    .file = trace->file,
  };
  uint32_t request = (uint32_t) output->requests.length;

  tf_vector_push (&output->requests,
                  (TfRequest){ tf_names_intern (&output->names, tf_text (trace->id)),
                               root->duration, trace->file,
                               (uint32_t) (root - resolver->input->spans.items) });
  add_up_stacks (resolver);

  /* The root always has a sample, so that even a request that takes no time is a unit. */
  for (size_t i = 0; i < resolver->stacks.length; i++)
    {
      sample.stack = resolver->stacks.items[i];
      sample.weight = (int64_t) CLAMP (resolver->sums.items[sample.stack], 0, INT64_MAX);
      resolver->sums.items[sample.stack] = 0;
      if (sample.weight == 0 && i > 0)
        continue;
      tf_sample_columns_set (&output->sample_columns, TF_SAMPLE_COLUMN_REQUEST,
                             output->samples.length, request);
      tf_vector_push (&output->samples, sample);
    }
}

static void
resolve_trace (Resolver *resolver, const TfTrace *trace, const uint32_t *spans, size_t n_spans)
{
  TfSpanTree *tree = &resolver->tree;
  uint32_t root;

  tf_span_tree_fill (tree, resolver->input, spans, n_spans);
  root = tf_span_tree_find_root (tree, resolver->is_wanted);
  tf_flaws_add_of_tree (&resolver->flaws, trace, tree, root, resolver->is_wanted != NULL);
  if (root == TF_NONE)
    return;

  if (tf_span_tree_fit (tree, root))
    tf_flaws_add (&resolver->flaws, TF_FLAW_LATE_SERVER, trace);
  tf_critical_path_fill (&resolver->path, tree, root);
  add_request (resolver, trace, tree->nodes.items[root].span);
}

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

static bool
resolve_traces (Resolver *resolver, GCancellable *cancellable, GError **error)
{
  const TfRecording *input = resolver->input;
  g_auto (TfSpansByTrace) by_trace = tf_spans_by_trace_new (input);

  for (size_t i = 0; i < input->traces.length; i++)
    {
      size_t n_spans = by_trace.starts[i + 1] - by_trace.starts[i];

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return false;

      /* A joinable trace has no spans only if their line was skipped, which has had its warning. */
      if (n_spans > 0 || !input->traces.items[i].is_joinable)
        resolve_trace (resolver, &input->traces.items[i], by_trace.spans + by_trace.starts[i],
                       n_spans);
    }
  return true;
}

static bool *
mark_wanted (const TfRecording *input, TfRootQuery root)
{
  bool *is_wanted;

  if (!tf_root_query_is_set (root))
    return NULL;

  is_wanted = g_new0 (bool, tf_functions_get_count (&input->functions) + 1);
  for (size_t i = 0; i < input->spans.length; i++)
    {
      const TfFunction *function = tf_functions_get (&input->functions,
                                                     input->spans.items[i].function);

      is_wanted[input->spans.items[i].function] =
          (root.service == NULL || g_str_equal (function->module.data, root.service)) &&
          (root.operation == NULL ||
           g_strcmp0 (tf_function_get_operation (function), root.operation) == 0);
    }
  return is_wanted;
}

TfRecording *
tf_requests_resolve (const TfRecording *input, const TfQuery *query, GCancellable *cancellable,
                     GError **error)
{
  g_autofree bool *is_wanted = mark_wanted (input, query->root);
  g_autoptr (TfRecording) output = tf_recording_new ();
  Resolver resolver = {
    .input = input, .output = output, .is_wanted = is_wanted, .tree.rules = query->path_rules
  };
  bool is_done;

  tf_recording_merge (output, input, TF_MERGE_NO_SPANS, NULL);
  resolver.metric = tf_recording_add_metric (output, TF_TEXT (TF_METRIC_TIME),
                                             &tf_unit_microseconds);
  is_done = resolve_traces (&resolver, cancellable, error) && tf_recording_seal (output, error);
  tf_flaws_report (&resolver.flaws, output);

  tf_span_tree_clear (&resolver.tree);
  tf_critical_path_clear (&resolver.path);
  tf_ids_clear (&resolver.stacks);
  tf_vector_clear (&resolver.sums);
  return is_done ? g_steal_pointer (&output) : NULL;
}

static int
compare_operations (const void *first, const void *second, void *data)
{
  const TfOperation *a = first;
  const TfOperation *b = second;
  int by_service = strcmp (a->service, b->service);

  if (a->n_roots != b->n_roots)
    return TF_COMPARE (b->n_roots, a->n_roots);
  return by_service != 0 ? by_service : strcmp (a->operation, b->operation);
}

TfOperations
tf_operations_list (const TfRecording *input)
{
  g_auto (TfKeys) functions = { 0 };
  TfOperations operations = { 0 };

  for (size_t i = 0; i < input->spans.length; i++)
    {
      const TfSpan *span = &input->spans.items[i];
      const TfFunction *function = tf_functions_get (&input->functions, span->function);
      uint32_t index = tf_keys_add (&functions, span->function);

      if (index >= operations.length)
        tf_vector_push (&operations,
                        (TfOperation){ function->module.data, tf_function_get_operation (function),
                                       span->function });
      operations.items[index].n_spans++;
      operations.items[index].n_roots += !span->has_reference;
    }
  tf_vector_sort (&operations, compare_operations, NULL);
  return operations;
}

void
tf_operations_clear (TfOperations *operations)
{
  tf_vector_clear (operations);
}
