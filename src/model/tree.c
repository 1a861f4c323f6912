#include "model/tree.h"

void
tf_tree_init (TfTree *tree)
{
  *tree = (TfTree){ 0 };
  tf_vector_push (&tree->nodes, (TfNode){ .parent = TF_ROOT, .key = TF_NONE });
}

void
tf_tree_init_copy (TfTree *tree, const TfTree *original)
{
  *tree = (TfTree){ .later_children = tf_index_copy (&original->later_children) };
  tf_vector_reserve (&tree->nodes, original->nodes.length);
  memcpy (tree->nodes.items, original->nodes.items, original->nodes.length * sizeof (TfNode));
  tree->nodes.length = original->nodes.length;
}

void
tf_tree_clear (TfTree *tree)
{
  tf_vector_clear (&tree->nodes);
  tf_index_clear (&tree->later_children);
}

static uint64_t
hash_child (uint32_t parent, uint32_t key)
{
  return tf_hash_number (tf_key_from_pair (parent, key));
}

uint32_t
tf_tree_find_child (const TfTree *tree, uint32_t parent, uint32_t key)
{
  const TfNode *nodes = tree->nodes.items;
  uint32_t child = nodes[parent].first_child;
  TfProbe probe;

  if (child == TF_ROOT)
    return TF_NONE;
  if (nodes[child].key == key)
    return child;

  probe = tf_index_probe (&tree->later_children, hash_child (parent, key));
  while (tf_probe_next (&probe, &child))
    if (nodes[child].parent == parent && nodes[child].key == key)
      return child;
  return TF_NONE;
}

uint32_t
tf_tree_add_later_child (TfTree *tree, uint32_t parent, uint32_t key)
{
  uint32_t child = tf_tree_find_child (tree, parent, key);

  if (child != TF_NONE)
    return child;

  child = tf_tree_get_size (tree);
  tf_vector_push (&tree->nodes, (TfNode){ .parent = parent, .key = key });
  tf_index_insert (&tree->later_children, hash_child (parent, key), child);
  return child;
}

uint32_t
tf_tree_add_path (TfTree *tree, const TfIds *keys)
{
  uint32_t node = TF_ROOT;

  for (size_t i = keys->length; i-- > 0;)
    node = tf_tree_add_child (tree, node, keys->items[i]);
  return node;
}

uint32_t
tf_tree_get_depth (const TfTree *tree, uint32_t node)
{
  uint32_t depth = 0;

  for (; node != TF_ROOT; node = tf_tree_get_parent (tree, node))
    depth++;
  return depth;
}

uint32_t *
tf_tree_measure_depths (const TfTree *tree)
{
  uint32_t *depths = tf_new0_large (uint32_t, tf_tree_get_size (tree));

  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (tree); node++)
    depths[node] = depths[tf_tree_get_parent (tree, node)] + 1;
  return depths;
}

uint8_t
tf_tree_get_height (const TfTree *tree)
{
  g_autofree uint8_t *depths = tf_new0_large (uint8_t, tf_tree_get_size (tree));
  uint8_t height = 0;

  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (tree) && height < UINT8_MAX; node++)
    {
      depths[node] = (uint8_t) (depths[tf_tree_get_parent (tree, node)] + 1);
      height = MAX (height, depths[node]);
    }
  return height;
}

TfIds
tf_tree_get_path (const TfTree *tree, uint32_t node)
{
  uint32_t depth = tf_tree_get_depth (tree, node);
  TfIds path = { g_new (uint32_t, depth), depth, depth };

  for (; depth > 0; node = tf_tree_get_parent (tree, node))
    path.items[--depth] = node;
  return path;
}

bool
tf_tree_is_within (const TfTree *tree, uint32_t node, uint32_t ancestor)
{
  while (node > ancestor)
    node = tf_tree_get_parent (tree, node);
  return node == ancestor;
}
