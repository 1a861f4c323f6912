/* A trie in one flat array, each parent before its children, so that every pass over it is a loop.
 * Node TF_ROOT is the empty path. What a key means is the owner's business. */

#pragma once

#include "base/index.h"

#define TF_ROOT 0

typedef struct {
  uint32_t parent;
  uint32_t key;

  /* Most nodes have one child, so only the later ones go through the index. TF_ROOT for none. */
  uint32_t first_child;
} TfNode;

typedef struct {
  TF_VECTOR (TfNode) nodes;
  TfIndex later_children;
} TfTree;

void tf_tree_init (TfTree *tree);
void tf_tree_init_copy (TfTree *tree, const TfTree *original);
void tf_tree_clear (TfTree *tree);

/* The rare case of tf_tree_add_child(). */
uint32_t tf_tree_add_later_child (TfTree *tree, uint32_t parent, uint32_t key);

/* Adds the path whose keys are listed from its end to its start, and returns that end. */
uint32_t tf_tree_add_path (TfTree *tree, const TfIds *keys);

/* The child of @parent that has @key, or TF_NONE if there is none. */
uint32_t tf_tree_find_child (const TfTree *tree, uint32_t parent, uint32_t key);

/* How many steps @node is from the root. */
uint32_t tf_tree_get_depth (const TfTree *tree, uint32_t node);

/* The same for every node, for the caller to free. */
uint32_t *tf_tree_measure_depths (const TfTree *tree);

/* The depth of the deepest node, or UINT8_MAX if that is less. */
uint8_t tf_tree_get_height (const TfTree *tree);

/* Returns the nodes from below the root down to @node. The caller clears them. */
TfIds tf_tree_get_path (const TfTree *tree, uint32_t node);

/* Whether @node is @ancestor or lies beneath it. */
bool tf_tree_is_within (const TfTree *tree, uint32_t node, uint32_t ancestor);

static inline uint32_t
tf_tree_get_size (const TfTree *tree)
{
  return (uint32_t) tree->nodes.length;
}

static inline uint32_t
tf_tree_get_parent (const TfTree *tree, uint32_t node)
{
  return tree->nodes.items[node].parent;
}

static inline uint32_t
tf_tree_get_key (const TfTree *tree, uint32_t node)
{
  return tree->nodes.items[node].key;
}

/* Returns the child of @parent that has @key, adding it if need be. */
static inline uint32_t
tf_tree_add_child (TfTree *tree, uint32_t parent, uint32_t key)
{
  uint32_t child = tree->nodes.items[parent].first_child;

  if (child != TF_ROOT)
    return tf_tree_get_key (tree, child) == key ? child
                                                : tf_tree_add_later_child (tree, parent, key);

  child = tree->nodes.items[parent].first_child = tf_tree_get_size (tree);
  tf_vector_push (&tree->nodes, (TfNode){ .parent = parent, .key = key });
  return child;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfTree, tf_tree_clear)
