/* The pass that puts each stack beneath a frame for its process or thread. */

#include "query/selection.h"
#include "query/shape-pass.h"

static uint32_t
add_group (TfShapePass *pass, const TfThread *thread)
{
  g_autofree char *label = tf_thread_get_label (thread);
  uint32_t node = TF_ROOT;

  if (pass->query->groups_by_process && thread->process_id[0] != '\0')
    node = tf_tree_add_child (&pass->tree, node,
                              tf_shape_pass_add_function (pass, thread->process_name[0] != '\0'
                                                                    ? thread->process_name
                                                                    : thread->process_id));
  if (pass->query->groups_by_thread)
    node = tf_tree_add_child (&pass->tree, node, tf_shape_pass_add_function (pass, label));
  return node;
}

/* Where a node of the old tree was last copied to, and for which group. */
typedef struct {
  uint32_t group;
  uint32_t copy;
} Copy;

static uint32_t
copy_into_group (TfShapePass *pass, uint32_t node, uint32_t group, Copy *copies, TfIds *missing)
{
  const TfTree *old = pass->shape->tree;
  uint32_t copy;

  for (; node != TF_ROOT && (copies[node].copy == TF_ROOT || copies[node].group != group);
       node = tf_tree_get_parent (old, node))
    tf_vector_push (missing, node);

  pass->budget.n_frames += missing->length;
  copy = node == TF_ROOT ? group : copies[node].copy;
  while (missing->length > 0)
    {
      node = tf_vector_pop (missing);
      copy = tf_tree_add_child (&pass->tree, copy, tf_tree_get_key (old, node));
      copies[node] = (Copy){ group, copy };
    }
  return copy;
}

/* Samples are taken thread by thread, so that each stack is copied once for each thread. */
static bool
group_samples (TfShapePass *pass, GError **error)
{
  const TfRecording *recording = pass->shape->recording;
  size_t n_threads = recording->threads.length;
  g_autofree uint32_t *first = tf_ids_new_unset (n_threads + 1);
  g_autofree uint32_t *next = g_new (uint32_t, pass->n_samples + 1);
  g_autofree Copy *copies = tf_new0_large (Copy, tf_tree_get_size (pass->shape->tree));
  uint32_t *nodes = pass->shape->node_of_sample;
  g_auto (TfIds) missing = { 0 };

  pass->shape->first_group = tf_functions_get_count (pass->shape->functions);
  for (uint32_t i = 0; i < pass->n_samples; i++)
    if (nodes[i] != TF_NONE)
      {
        size_t thread = MIN (recording->samples.items[i].thread, n_threads);

        next[i] = first[thread];
        first[thread] = i;
      }

  for (size_t thread = 0; thread <= n_threads; thread++)
    {
      uint32_t root = thread < n_threads ? add_group (pass, &recording->threads.items[thread])
                                         : TF_ROOT;

      for (uint32_t i = first[thread]; i != TF_NONE; i = next[i])
        nodes[i] = copy_into_group (pass, nodes[i], root, copies, &missing);
      if (!tf_budget_spend (&pass->budget, 0, &pass->tree, error))
        {
          g_prefix_error (error, "--group: ");
          return false;
        }
    }
  tf_shape_pass_adopt_tree (pass);
  return true;
}

bool
tf_shape_pass_group (TfShapePass *pass, GError **error)
{
  if (!tf_shape_query_groups (pass->query))
    return true;
  return group_samples (pass, error);
}
