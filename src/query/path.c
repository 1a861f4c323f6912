#include "query/path.h"

GBytes *
tf_path_new (const TfShape *shape, uint32_t node)
{
  g_auto (TfIds) nodes = { 0 };
  GString *steps;

  if (node == TF_ROOT)
    return NULL;

  nodes = tf_tree_get_path (shape->tree, node);
  steps = g_string_new (NULL);
  for (size_t i = 0; i < nodes.length; i++)
    {
      const TfFunction *function = tf_shape_get_function (shape, nodes.items[i]);

      g_string_append_len (steps, function->name.data, (gssize) function->name.length + 1);
      g_string_append_len (steps, function->module.data, (gssize) function->module.length + 1);
    }
  return g_string_free_to_bytes (steps);
}

static bool
has_weight (uint32_t node, TfWeights *const *sides, size_t n_sides)
{
  for (size_t side = 0; side < n_sides && node != TF_NONE; side++)
    if (sides[side]->total[node] > 0)
      return true;
  return false;
}

uint32_t
tf_path_resolve (GBytes *path, const TfShape *shape, TfWeights *const *sides, size_t n_sides,
                 bool *is_exact)
{
  TfText steps = TF_TEXT ("");
  uint32_t node = TF_ROOT;

  if (path != NULL)
    steps.data = g_bytes_get_data (path, &steps.length);

  *is_exact = true;
  while (steps.length > 0)
    {
      TfText name = tf_text (steps.data);
      TfText module = tf_text (tf_text_end (name) + 1);
      uint32_t child = tf_tree_find_child (shape->tree, node,
                                           tf_functions_find (shape->functions, name, module));

      *is_exact = has_weight (child, sides, n_sides);
      if (*is_exact)
        node = child;
      steps = tf_text_skip (steps, name.length + module.length + 2);
    }
  return node;
}

bool
tf_path_equal (GBytes *a, GBytes *b)
{
  return a == b || (a != NULL && b != NULL && g_bytes_equal (a, b));
}

char *
tf_path_to_text (const TfShape *shape, uint32_t node, const char *separator)
{
  g_auto (TfIds) nodes = tf_tree_get_path (shape->tree, node);
  GString *text = g_string_new (NULL);

  for (size_t i = 0; i < nodes.length; i++)
    g_string_append (g_string_append (text, i > 0 ? separator : ""),
                     tf_shape_get_function (shape, nodes.items[i])->name.data);
  return g_string_free (text, FALSE);
}
