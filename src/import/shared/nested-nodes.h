/* For JSON in which each node of a tree holds its children, and may say what it is only after them.
 * Zeroed memory has no nodes. */

#pragma once

#include "import/shared/stacks.h"

#define TF_MAX_NODE_METRICS 2

typedef struct {
  uint32_t parent;                      /* or TF_NONE */
  uint32_t frame;                       /* TF_NONE for none */
  int64_t weights[TF_MAX_NODE_METRICS]; /* its own, in the recording's first metrics */
} TfNestedNode;

typedef struct {
  TF_VECTOR (TfNestedNode) list;
  TfIds open;
} TfNestedNodes;

void tf_nested_nodes_enter (TfNestedNodes *nodes);
void tf_nested_nodes_leave (TfNestedNodes *nodes);

/* Adds the samples of all nodes, and forgets those. */
void tf_nested_nodes_finish (TfNestedNodes *nodes, TfRecording *recording);
void tf_nested_nodes_clear (TfNestedNodes *nodes);

static inline TfNestedNode *
tf_nested_nodes_get_innermost (const TfNestedNodes *nodes)
{
  return &nodes->list.items[*tf_vector_last (&nodes->open)];
}
