#include "requests/requests.h"

#include "requests/critical-path.h"
#include "requests/fitting.h"
#include "requests/flaws.h"
#include "requests/operations.h"
#include "requests/own-time.h"

typedef struct {
  const TfTraceInput *input;
  TfRecording *output; /* its functions and stacks have the input's ids */
  const TfJoin *join;  /* or NULL */
  TfEndpointFinder *endpoints;
  const bool *is_wanted;
  const uint32_t *merged_functions; /* the output's, for each merged name; NULL to keep ids */
  uint16_t metric;

  TfSpanTree tree;
  TfCriticalPath path;
  TfOwnTimes own_times;
  TfIds frames;
  TfIds stacks;                /* of each step of the path, and then of the samples in it */
  TF_VECTOR (__int128_t) sums; /* for each stack of the output; 0 between requests */

  TfFlaws flaws;
} Resolver;

static uint32_t
get_function (const Resolver *resolver, const TfSpan *span)
{
  if (resolver->merged_functions == NULL)
    return span->function;
  return resolver->merged_functions[tf_trace_input_get_name (resolver->input, span)];
}

static void
add_time (Resolver *resolver, uint32_t stack, int64_t time)
{
  while (resolver->sums.length <= stack)
    tf_vector_push (&resolver->sums, 0);
  resolver->sums.items[stack] += time;
  tf_vector_push (&resolver->stacks, stack);
}

/* Returns the stack that has the frames of @code above those of @span. */
static uint32_t
graft (Resolver *resolver, uint32_t span, uint32_t code)
{
  TfTree *stacks = &resolver->output->stacks;

  for (uint32_t node = code; node != TF_ROOT; node = tf_tree_get_parent (stacks, node))
    tf_vector_push (&resolver->frames, tf_tree_get_key (stacks, node));
  while (resolver->frames.length > 0)
    span = tf_tree_add_child (stacks, span, tf_vector_pop (&resolver->frames));
  return span;
}

static void
move_time_to_samples (Resolver *resolver)
{
  tf_own_times_divide (&resolver->own_times, resolver->join, &resolver->tree, &resolver->path);
  for (size_t i = 0; i < resolver->own_times.shares.length; i++)
    {
      TfCodeShare share = resolver->own_times.shares.items[i];
      uint32_t span = resolver->stacks.items[share.step];

      resolver->sums.items[span] -= share.time;
      add_time (resolver, graft (resolver, span, share.stack), share.time);
    }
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
                             get_function (resolver, resolver->tree.nodes.items[step.node].span));

      add_time (resolver, stack, step.exclusive);
    }
  if (resolver->join != NULL)
    move_time_to_samples (resolver);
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
                  (TfRequest){
                      .id = tf_names_intern (&output->names, tf_text (trace->id)),
                      .duration = root->duration,
                      .file = trace->file,
                      .root = (uint32_t) (root - resolver->input->recording->spans.items),
                  });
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

  tf_span_tree_fill (tree, resolver->input->recording, spans, n_spans);
  root = tf_span_tree_find_root (tree, resolver->is_wanted);
  tf_flaws_add_of_tree (&resolver->flaws, trace, tree, root, resolver->is_wanted != NULL);
  if (root == TF_NONE)
    return;

  if (tf_span_tree_fit (tree, root))
    tf_flaws_add (&resolver->flaws, TF_FLAW_LATE_SERVER, trace);
  tf_critical_path_fill (&resolver->path, tree, root);
  add_request (resolver, trace, tree->nodes.items[root].span);
  tf_endpoint_finder_add (resolver->endpoints, resolver->input, tree, root);
}

static bool
resolve_traces (Resolver *resolver, GCancellable *cancellable, GError **error)
{
  const TfRecording *input = resolver->input->recording;
  TfSpansByTrace by_trace = resolver->input->by_trace;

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

static bool
is_named (const TfFunction *function, TfRootQuery root)
{
  return (root.service == NULL || g_str_equal (function->module.data, root.service)) &&
         (root.operation == NULL ||
          g_strcmp0 (tf_function_get_operation (function), root.operation) == 0);
}

/* Returns whether a request may start at each span, or NULL for the root of its trace. */
static bool *
mark_wanted (const TfTraceSet *traces, const TfTraceInput *input, const TfQuery *query)
{
  const TfRecording *recording = input->recording;
  bool *is_wanted;

  if (!tf_root_query_is_set (query->root))
    return NULL;

  is_wanted = g_new (bool, recording->spans.length + 1);
  for (size_t i = 0; i < recording->spans.length; i++)
    is_wanted[i] = is_named (tf_functions_get (&recording->functions,
                                               recording->spans.items[i].function),
                             query->root) ||
                   (query->shape.merges_ids &&
                    is_named (tf_functions_get (&traces->names, input->names[i]), query->root));
  return is_wanted;
}

/* Returns the id that each got, for the caller to free. */
static uint32_t *
add_merged_names (TfRecording *output, const TfTraceSet *traces)
{
  uint32_t n_names = tf_functions_get_count (&traces->names);
  uint32_t *functions = g_new (uint32_t, n_names + 1);

  for (uint32_t i = 0; i < n_names; i++)
    functions[i] = tf_functions_add_copy (&output->functions, tf_functions_get (&traces->names, i));
  return functions;
}

TfRecording *
tf_requests_resolve (const TfTraceSet *traces, const TfTraceInput *input, const TfQuery *query,
                     const TfJoin *join, TfEndpointFinder *endpoints, GCancellable *cancellable,
                     GError **error)
{
  g_autofree bool *is_wanted = mark_wanted (traces, input, query);
  g_autofree uint32_t *merged_functions = NULL;
  g_autoptr (TfRecording) output = tf_recording_new ();
  Resolver resolver = {
    .input = input,
    .output = output,
    .join = join,
    .endpoints = endpoints,
    .is_wanted = is_wanted,
    .tree.rules = query->path_rules,
  };
  bool is_done;

  tf_recording_merge (output, input->recording,
                      TF_MERGE_NO_SPANS | (join != NULL ? TF_MERGE_NO_PROFILE : 0), NULL);
  if (query->shape.merges_ids)
    merged_functions = add_merged_names (output, traces);
  resolver.merged_functions = merged_functions;
  resolver.metric = tf_recording_add_metric (output, TF_TEXT (TF_METRIC_TIME),
                                             &tf_unit_microseconds);
  is_done = resolve_traces (&resolver, cancellable, error) && tf_recording_seal (output, error);
  tf_flaws_report (&resolver.flaws, output);

  tf_span_tree_clear (&resolver.tree);
  tf_critical_path_clear (&resolver.path);
  tf_own_times_clear (&resolver.own_times);
  tf_ids_clear (&resolver.frames);
  tf_ids_clear (&resolver.stacks);
  tf_vector_clear (&resolver.sums);
  return is_done ? g_steal_pointer (&output) : NULL;
}
