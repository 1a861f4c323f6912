#include "import/shared/nested-nodes.h"

void
tf_nested_nodes_enter (TfNestedNodes *nodes)
{
  uint32_t parent = nodes->open.length > 0 ? *tf_vector_last (&nodes->open) : TF_NONE;

  tf_vector_push (&nodes->open, (uint32_t) nodes->list.length);
  tf_vector_push (&nodes->list, (TfNestedNode){ .parent = parent, .frame = TF_NONE });
}

void
tf_nested_nodes_leave (TfNestedNodes *nodes)
{
  nodes->open.length--;
}

void
tf_nested_nodes_finish (TfNestedNodes *nodes, TfRecording *recording)
{
  g_autofree uint32_t *stacks = g_new0 (uint32_t, nodes->list.length + 1);

  for (size_t i = 0; i < nodes->list.length; i++)
    {
      const TfNestedNode *node = &nodes->list.items[i];

      stacks[i] = node->parent != TF_NONE ? stacks[node->parent] : TF_ROOT;
      if (node->frame != TF_NONE)
        stacks[i] = tf_tree_add_child (&recording->stacks, stacks[i], node->frame);
      for (uint16_t metric = 0; metric < TF_MAX_NODE_METRICS; metric++)
        tf_recording_add_weight (recording, stacks[i], metric, node->weights[metric]);
    }
  tf_nested_nodes_clear (nodes);
}

void
tf_nested_nodes_clear (TfNestedNodes *nodes)
{
  tf_vector_clear (&nodes->list);
  tf_ids_clear (&nodes->open);
}
