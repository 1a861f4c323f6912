#include "analysis/call-counts.h"

#include "query/request-tree.h"
#include "requests/fitting.h"

typedef struct {
  const TfView *view;
  double *counts;
  bool skips_frames; /* the shape may lack a span and yet have those beneath it */

  TfRequestTree tree;
  TfIds nodes;      /* of the shape, for each span of the request at hand; or TF_NONE */
  TfKeys functions; /* the addresses of those that spans have */
  TfIds renamed;    /* what each of those is in the shape */
} Counter;

static size_t
get_examined_rank (const TfSide *side, size_t index)
{
  size_t n_units = tf_range_count (side->range);

  return side->range.first + index * n_units / MIN (n_units, TF_MAX_EXAMINED_REQUESTS);
}

TfIds
tf_side_list_requests (const TfSide *side)
{
  TfIds requests = { 0 };

  for (size_t i = 0; i < MIN (tf_range_count (side->range), TF_MAX_EXAMINED_REQUESTS); i++)
    tf_vector_push (&requests, side->ranking->units[get_examined_rank (side, i)].id);
  return requests;
}

static uint32_t
find_function (Counter *counter, uint32_t span)
{
  const TfView *view = counter->view;
  const TfFunction *function = tf_request_tree_get_function (&counter->tree, view->profile,
                                                             view->query, span);
  uint32_t index = tf_keys_add (&counter->functions, (uintptr_t) function);

  if (index >= counter->renamed.length)
    tf_vector_push (&counter->renamed,
                    tf_shape_get_renamed (view->shape,
                                          tf_functions_find (&view->recording->functions,
                                                             function->name, function->module)));
  return counter->renamed.items[index];
}

/* The innermost frame of --group that the request of @rank lies beneath, or the root. */
static uint32_t
find_group (const TfView *view, const TfSide *side, size_t rank)
{
  const TfShape *shape = view->shape;
  size_t n_selected;
  const TfSelectedSample *selected =
      tf_ranking_get_samples (side->ranking, (TfRankRange){ rank, rank + 1 }, &n_selected);
  uint32_t node = TF_NONE;

  if (shape->first_group == TF_NONE)
    return TF_ROOT;
  for (size_t i = 0; i < n_selected && node == TF_NONE; i++)
    node = tf_shape_get_node (shape, selected[i].sample);
  while (node != TF_NONE && node != TF_ROOT &&
         tf_tree_get_key (shape->tree, node) < shape->first_group)
    node = tf_tree_get_parent (shape->tree, node);
  return node;
}

static void
count_request (Counter *counter, const TfSide *side, size_t rank)
{
  const TfView *view = counter->view;
  TfSpanTree *spans = &counter->tree.spans;
  uint32_t root;

  tf_request_tree_fill (&counter->tree, view->profile, view->query, side->ranking->units[rank].id);
  root = counter->tree.root;
  tf_span_tree_fit (spans, root);
  tf_vector_reserve (&counter->nodes, spans->nodes.length);

  for (uint32_t span = root; span != TF_NONE; span = tf_span_tree_step (spans, span, root))
    {
      uint32_t caller = span != root ? counter->nodes.items[spans->nodes.items[span].parent]
                                     : find_group (view, side, rank);
      uint32_t node = caller != TF_NONE ? tf_tree_find_child (view->shape->tree, caller,
                                                              find_function (counter, span))
                                        : TF_NONE;

      if (node != TF_NONE)
        counter->counts[node]++;
      counter->nodes.items[span] = node == TF_NONE && counter->skips_frames ? caller : node;
    }
}

static size_t
count_requests (const TfView *view, const TfSide *side, double *counts)
{
  const TfShapeQuery *shape = &view->query->shape;
  size_t n_requests = MIN (tf_range_count (side->range), TF_MAX_EXAMINED_REQUESTS);
  Counter counter = {
    .view = view,
    .skips_frames = shape->hidden_names != NULL || shape->hidden_modules != NULL ||
                    shape->hides_system_code || shape->focus != NULL,
  };

  counter.counts = counts;
  for (size_t i = 0; i < n_requests; i++)
    count_request (&counter, side, get_examined_rank (side, i));

  tf_request_tree_clear (&counter.tree);
  tf_ids_clear (&counter.nodes);
  tf_keys_clear (&counter.functions);
  tf_ids_clear (&counter.renamed);
  return n_requests;
}

/* Returns whether the side has any. The start of a call that is hidden is no call of its caller. */
static bool
count_traced_calls (const TfView *view, const TfSide *side, double *counts)
{
  const TfRecording *recording = view->recording;
  size_t n_selected;
  const TfSelectedSample *selected = tf_side_get_samples (side, &n_selected);
  bool has_calls = false;

  for (size_t i = 0; i < n_selected; i++)
    {
      const TfSample *sample = &recording->samples.items[selected[i].sample];
      uint32_t node = tf_shape_get_node (view->shape, selected[i].sample);
      uint32_t function = tf_recording_get_frame_function (recording,
                                                           tf_tree_get_key (&recording->stacks,
                                                                            sample->stack));

      has_calls |= tf_sample_is_of_call (sample);
      if (sample->kind == TF_SAMPLE_CALL_START && !selected[i].is_remainder && node != TF_NONE &&
          tf_tree_get_key (view->shape->tree, node) == tf_shape_get_renamed (view->shape, function))
        counts[node]++;
    }
  return has_calls;
}

double *
tf_call_counts_new (const TfView *view, const TfSide *side)
{
  uint32_t n_nodes = tf_tree_get_size (view->shape->tree);
  size_t n_units = tf_range_count (side->range);
  g_autofree double *counts = NULL;

  if (view->query->shape.inverts ||
      (side->ranking->rule.kind != TF_UNIT_REQUEST && !view->recording->has_calls))
    return NULL;

  counts = tf_new0_large (double, n_nodes);
  if (side->ranking->rule.kind == TF_UNIT_REQUEST)
    n_units = count_requests (view, side, counts);
  else if (!count_traced_calls (view, side, counts))
    return NULL;

  for (uint32_t node = TF_ROOT; node < n_nodes; node++)
    counts[node] /= (double) MAX (n_units, 1);
  return g_steal_pointer (&counts);
}
