/* Each node's children as a list, and a depth-first walk over them. Shared by reference. */

#pragma once

#include "model/tree.h"

/* The children of a node are nodes[first[node]] up to nodes[first[node + 1]]. An index into @nodes
 * is called a position. */
typedef struct {
  uint32_t *first;
  uint32_t *nodes;
} TfChildren;

/* Siblings are sorted by @compare, which gets pointers to two nodes; with NULL, they keep the order
 * of the tree. */
TfChildren *tf_children_new (const TfTree *tree, GCompareDataFunc compare, const void *data);

/* A node whose total is under the @least gets no children. Without @totals, there is no limit. */
typedef struct {
  const int64_t *totals;
  int64_t least;
  bool puts_light_last; /* siblings under the @least follow the others, and are not sorted */
} TfChildrenLimit;

TfChildren *tf_children_new_limited (const TfTree *tree, TfChildrenLimit limit,
                                     GCompareDataFunc compare, const void *data);
TfChildren *tf_children_ref (TfChildren *children);
void tf_children_unref (TfChildren *children);

/* @node is not the root. */
uint32_t tf_children_find_position (const TfChildren *children, const TfTree *tree, uint32_t node);

/* Visits every node below the root twice: on entering it, and after its children, on leaving it. */
typedef struct {
  const TfChildren *children;
  uint32_t node;
  bool is_leaving;
  TfIds positions; /* of the path to @node */
} TfWalk;

/* Start with `{ .children = children }`. */
bool tf_walk_next (TfWalk *walk);

/* Call on entering a node to move on to the next sibling, without leaving it. */
void tf_walk_skip (TfWalk *walk);
void tf_walk_clear (TfWalk *walk);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfChildren, tf_children_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfWalk, tf_walk_clear)
