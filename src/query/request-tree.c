#include "query/request-tree.h"

void
tf_request_tree_fill (TfRequestTree *tree, const TfProfile *profile, const TfQuery *query,
                      uint32_t request)
{
  const TfTraceInput *input =
      tf_profile_get_trace_input (profile, &profile->recording->requests.items[request]);
  const TfSpan *root = tf_profile_get_root_span (profile,
                                                 &profile->recording->requests.items[request]);
  const uint32_t *start = &input->by_trace.starts[root->trace];

  tree->input = input;
  tree->spans.rules = query->path_rules;
  tf_span_tree_fill (&tree->spans, input->recording, input->by_trace.spans + start[0],
                     start[1] - start[0]);

  tree->root = 0;
  while (tree->spans.nodes.items[tree->root].span != root)
    tree->root++;
}

const TfFunction *
tf_request_tree_get_function (const TfRequestTree *tree, const TfProfile *profile,
                              const TfQuery *query, uint32_t node)
{
  const TfSpan *span = tree->spans.nodes.items[node].span;

  if (query->shape.merges_ids)
    return tf_functions_get (&profile->traces->names, tf_trace_input_get_name (tree->input, span));
  return tf_functions_get (&tree->input->recording->functions, span->function);
}

void
tf_request_tree_clear (TfRequestTree *tree)
{
  tf_span_tree_clear (&tree->spans);
}
