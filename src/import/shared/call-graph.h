/* Estimates stacks for the profilers that record only who calls whom, and at what cost. It assumes
 * that a function does the same for each of its callers. The total of a metric and the own cost of
 * each function stay exact. */

#pragma once

#include "import/shared/stacks.h"

/* The caller of whatever was running when the recording began. */
#define TF_CALL_GRAPH_ROOT 0

/* Costs are rows of @n_metrics numbers, in the order of the recording's metrics. */
typedef struct {
  size_t n_metrics;
  TfKeys nodes;  /* by frame */
  TfKeys calls;  /* pairs of caller and callee */
  TfKeys places; /* pairs of a node and a line of its function, or 0 */
  TF_VECTOR (int64_t) call_costs;
  TF_VECTOR (int64_t) own_costs;
  uint32_t last_call;
  uint32_t last_place;
} TfCallGraph;

void tf_call_graph_init (TfCallGraph *graph, size_t n_metrics);
void tf_call_graph_clear (TfCallGraph *graph);

uint32_t tf_call_graph_add_node (TfCallGraph *graph, uint32_t frame);

/* These return a row to add to, which is valid until the next call of the same function. The cost
 * of a call includes that of all beneath it. A node that nothing calls needs no call from the root.
 * A @line other than 0 needs a node whose frame has none. */
int64_t *tf_call_graph_get_call_costs (TfCallGraph *graph, uint32_t caller, uint32_t callee);
int64_t *tf_call_graph_get_own_costs (TfCallGraph *graph, uint32_t node, uint32_t line);

/* Adds the samples, which get the thread and the decimals of @model. */
void tf_reader_add_call_graph (TfReader *reader, const TfCallGraph *graph, TfSample model);
