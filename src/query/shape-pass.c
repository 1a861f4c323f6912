#include "query/shape-pass.h"

uint32_t
tf_shape_pass_add_function (TfShapePass *pass, const char *name)
{
  return tf_functions_add (&pass->shape->own_functions, tf_text (name), TF_TEXT (""));
}

void
tf_shape_pass_adopt_tree (TfShapePass *pass)
{
  tf_tree_clear (&pass->shape->own_tree);
  pass->shape->own_tree = pass->tree;
  pass->shape->tree = &pass->shape->own_tree;
  tf_tree_init (&pass->tree);
}

void
tf_shape_pass_rewrite (TfShapePass *pass, TfShapeStep step, void *data)
{
  const TfTree *old = pass->shape->tree;
  g_autofree uint32_t *moved = tf_new_large (uint32_t, tf_tree_get_size (old));
  uint32_t *nodes = pass->shape->node_of_sample;

  moved[TF_ROOT] = TF_ROOT;
  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (old); node++)
    moved[node] = step (pass, moved[tf_tree_get_parent (old, node)], tf_tree_get_key (old, node),
                        data);
  for (size_t i = 0; i < pass->n_samples; i++)
    if (nodes[i] != TF_NONE)
      nodes[i] = moved[nodes[i]];
  tf_shape_pass_adopt_tree (pass);
}

void
tf_shape_pass_move_emptied (TfShapePass *pass, const char *name)
{
  uint32_t *nodes = pass->shape->node_of_sample;
  uint32_t node = TF_NONE;

  for (size_t i = 0; i < pass->n_samples; i++)
    if (nodes[i] == TF_ROOT)
      {
        if (node == TF_NONE && name != NULL)
          node = tf_tree_add_child (&pass->shape->own_tree, TF_ROOT,
                                    tf_shape_pass_add_function (pass, name));
        nodes[i] = node;
      }
}
