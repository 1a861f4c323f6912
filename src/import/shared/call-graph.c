#include "import/shared/call-graph.h"

#include "import/shared/call-order.h"
#include "model/budget.h"

/* The ways to reach a function can be more than exponential. One that would get less than this
 * share of the total is added to the largest way through the same caller. */
#define LEAST_SHARE 0.0001

/* A line with less than this share of the total counts only for its function. */
#define LEAST_SHARE_OF_LINE 0.00001

/* One way in which a function is reached. */
typedef struct {
  uint32_t caller; /* its stack */
  uint32_t stack;
  double share; /* of the function's cost */
} Context;

/* The estimate for one metric. */
typedef struct {
  TfReader *reader;
  const TfCallGraph *graph;
  TfSample model;
  double total;
  TfBudget budget;

  TfGroups calls_by_callee;
  TfGroups places_by_node;
  uint32_t *ranks; /* of each node in the order of calls */

  /* Those of the node with rank R are from ends[R - 1] up to ends[R], the largest first. */
  TF_VECTOR (Context) contexts;
  TfIds ends;
} Estimate;

void
tf_call_graph_init (TfCallGraph *graph, size_t n_metrics)
{
  *graph = (TfCallGraph){ .n_metrics = n_metrics };
  tf_call_graph_add_node (graph, TF_NONE);
}

void
tf_call_graph_clear (TfCallGraph *graph)
{
  tf_keys_clear (&graph->nodes);
  tf_keys_clear (&graph->calls);
  tf_keys_clear (&graph->places);
  tf_vector_clear (&graph->call_costs);
  tf_vector_clear (&graph->own_costs);
}

uint32_t
tf_call_graph_add_node (TfCallGraph *graph, uint32_t frame)
{
  return tf_keys_add (&graph->nodes, frame);
}

/* A file with several parts lists the same things in the same order in each, so the row after the
 * @last one is tried before the key is looked up. */
static size_t
find_row (TfKeys *keys, uint64_t key, uint32_t *last)
{
  uint32_t next = *last + 1;

  *last = next < keys->keys.length && keys->keys.items[next] == key ? next
                                                                    : tf_keys_add (keys, key);
  return *last;
}

int64_t *
tf_call_graph_get_call_costs (TfCallGraph *graph, uint32_t caller, uint32_t callee)
{
  size_t row = find_row (&graph->calls, tf_key_from_pair (caller, callee), &graph->last_call);

  while (graph->call_costs.length < (row + 1) * graph->n_metrics)
    tf_vector_push (&graph->call_costs, 0);
  return graph->call_costs.items + row * graph->n_metrics;
}

int64_t *
tf_call_graph_get_own_costs (TfCallGraph *graph, uint32_t node, uint32_t line)
{
  size_t row = find_row (&graph->places, tf_key_from_pair (node, line), &graph->last_place);

  while (graph->own_costs.length < (row + 1) * graph->n_metrics)
    tf_vector_push (&graph->own_costs, 0);
  return graph->own_costs.items + row * graph->n_metrics;
}

static uint32_t
get_frame (const Estimate *estimate, uint32_t node)
{
  return (uint32_t) estimate->graph->nodes.keys.items[node];
}

static uint32_t
get_caller_rank (const Estimate *estimate, uint32_t call)
{
  return estimate->ranks[estimate->graph->calls.keys.items[call] >> 32];
}

static double
get_cost (const Estimate *estimate, uint32_t call)
{
  const TfCallGraph *graph = estimate->graph;

  return (double) graph->call_costs.items[call * graph->n_metrics + estimate->model.metric];
}

/* Adds the contexts of @node that go through the caller with that @rank, who has the @share of it.
 */
static void
add_contexts (Estimate *estimate, uint32_t node, uint32_t rank, double share, double cost)
{
  TfTree *stacks = &estimate->reader->recording->stacks;
  size_t largest = estimate->contexts.length;
  size_t first = rank > 0 ? estimate->ends.items[rank - 1] : 0;

  for (size_t i = first; i < estimate->ends.items[rank]; i++)
    {
      Context outer = estimate->contexts.items[i];
      Context context = { .caller = outer.stack, .share = share * (i == first ? 1 : outer.share) };

      if (i > first && cost * outer.share <= LEAST_SHARE * estimate->total)
        break;
      if (i > first)
        estimate->contexts.items[largest].share -= context.share;
      context.stack = tf_tree_add_child (stacks, outer.stack, get_frame (estimate, node));
      tf_vector_push (&estimate->contexts, context);
    }
}

static int
compare_largest_first (const void *a, const void *b, void *data)
{
  return TF_COMPARE (((const Context *) b)->share, ((const Context *) a)->share);
}

/* Where no call of @node has any cost in this metric, they all count alike. */
static void
find_contexts (Estimate *estimate, uint32_t node)
{
  const TfGroups *groups = &estimate->calls_by_callee;
  uint32_t rank = estimate->ranks[node];
  size_t first = estimate->contexts.length;
  size_t n_calls = 0;
  double sum = 0;

  for (uint32_t i = groups->starts[node]; i < groups->starts[node + 1]; i++)
    if (get_caller_rank (estimate, groups->items[i]) < rank)
      {
        sum += get_cost (estimate, groups->items[i]);
        n_calls++;
      }

  for (uint32_t i = groups->starts[node]; i < groups->starts[node + 1]; i++)
    {
      uint32_t caller = get_caller_rank (estimate, groups->items[i]);
      double cost = get_cost (estimate, groups->items[i]);
      double share = sum > 0 ? cost / sum : 1 / (double) n_calls;

      /* Under recursion, the calls of a function can claim more than the whole program cost. */
      if (caller < rank && (cost > 0 || sum == 0))
        add_contexts (estimate, node, caller, share, share * MIN (sum, estimate->total));
    }
  if (n_calls == 0)
    add_contexts (estimate, node, 0, 1, 0);

  tf_sort (estimate->contexts.items + first, estimate->contexts.length - first, sizeof (Context),
           compare_largest_first, NULL);
  tf_vector_push (&estimate->ends, (uint32_t) estimate->contexts.length);
}

/* Shares @cost among the contexts from @first on. What rounding leaves goes to the largest. */
static void
share_out (Estimate *estimate, size_t first, uint32_t frame, int64_t cost)
{
  TfRecording *recording = estimate->reader->recording;
  TfSample sample = estimate->model;
  int64_t rest = cost;

  for (size_t i = estimate->contexts.length; i-- > first && cost > 0;)
    {
      Context context = estimate->contexts.items[i];

      sample.weight = i > first ? MIN (tf_weight_from_double ((double) cost * context.share), rest)
                                : rest;
      if (sample.weight == 0)
        continue;
      rest -= sample.weight;
      sample.stack = tf_tree_add_child (&recording->stacks, context.caller, frame);
      tf_recording_add_sample (recording, sample, TF_NONE);
    }
  tf_budget_spend (&estimate->budget, estimate->contexts.length - first, &recording->stacks,
                   &estimate->reader->error);
}

static void
add_own_costs (Estimate *estimate, uint32_t node, size_t first_context)
{
  const TfCallGraph *graph = estimate->graph;
  const TfGroups *groups = &estimate->places_by_node;
  int64_t of_small_lines = 0;

  for (uint32_t i = groups->starts[node];
       i < groups->starts[node + 1] && estimate->reader->error == NULL; i++)
    {
      uint32_t place = groups->items[i];
      int64_t cost = graph->own_costs.items[place * graph->n_metrics + estimate->model.metric];
      uint32_t line = (uint32_t) graph->places.keys.items[place];

      if ((double) cost > LEAST_SHARE_OF_LINE * estimate->total)
        share_out (estimate, first_context,
                   tf_recording_add_frame (estimate->reader->recording, get_frame (estimate, node),
                                           line),
                   cost);
      else
        of_small_lines = tf_add_weights (of_small_lines, cost);
    }
  if (estimate->reader->error == NULL)
    share_out (estimate, first_context, get_frame (estimate, node), of_small_lines);
}

static void
estimate_metric (Estimate *estimate, const TfIds *order)
{
  const TfCallGraph *graph = estimate->graph;

  estimate->total = 0;
  for (size_t i = estimate->model.metric; i < graph->own_costs.length; i += graph->n_metrics)
    estimate->total += (double) graph->own_costs.items[i];

  estimate->contexts.length = 0;
  estimate->ends.length = 0;
  tf_vector_push (&estimate->contexts, (Context){ .stack = TF_ROOT, .share = 1 });
  tf_vector_push (&estimate->ends, 1);
  for (size_t rank = 1;
       rank < order->length && estimate->total > 0 && estimate->reader->error == NULL; rank++)
    {
      size_t first = estimate->contexts.length;

      find_contexts (estimate, order->items[rank]);
      add_own_costs (estimate, order->items[rank], first);
    }
}

void
tf_reader_add_call_graph (TfReader *reader, const TfCallGraph *graph, TfSample model)
{
  size_t n_nodes = graph->nodes.keys.length;
  g_auto (TfIds) order = tf_order_calls (&graph->calls, graph->call_costs.items, graph->n_metrics,
                                         n_nodes);
  g_auto (TfGroups) calls_by_callee = tf_groups_new (&graph->calls, false, n_nodes);
  g_auto (TfGroups) places_by_node = tf_groups_new (&graph->places, true, n_nodes);
  g_autofree uint32_t *ranks = g_new0 (uint32_t, n_nodes);
  Estimate estimate = {
    .reader = reader,
    .graph = graph,
    .model = model,
    .calls_by_callee = calls_by_callee,
    .places_by_node = places_by_node,
    .ranks = ranks,
  };

  for (uint32_t rank = 0; rank < order.length; rank++)
    ranks[order.items[rank]] = rank;
  for (estimate.model.metric = 0; estimate.model.metric < graph->n_metrics; estimate.model.metric++)
    estimate_metric (&estimate, &order);
  tf_vector_clear (&estimate.contexts);
  tf_ids_clear (&estimate.ends);

  if (graph->calls.keys.length > 0)
    tf_recording_set_fact (
        reader->recording, TF_FACT_ESTIMATE,
        tf_text (_ (
            "the file has calls but no stacks, so the graph is an estimate; self weights and the total are exact")));
}
