/* The spans of one trace as a tree, with each child fitted into its parent. */

#pragma once

#include "model/recording.h"

typedef struct {
  const TfSpan *span;

  /* After fitting. A span on another clock keeps its start and end, so they may disagree with its
   * duration. */
  int64_t start;
  int64_t end;
  int64_t duration;

  uint32_t parent; /* these three are TF_NONE for none */
  uint32_t first_child;
  uint32_t next_sibling;
} TfSpanNode;

/* Zeroed memory is an empty tree, and one can be filled again and again. */
typedef struct {
  TF_VECTOR (TfSpanNode) nodes; /* in input order */
  TfIds preorder;               /* every node that is a top or beneath one */
  size_t n_tops;                /* spans without a parent in the trace */
  size_t n_duplicates;
} TfSpanTree;

/* Of spans with one id, the last wins, in the first one's position. */
void tf_span_tree_fill (TfSpanTree *tree, const TfSpan *spans, const uint32_t *indices,
                        size_t count);

/* Returns the first node, in preorder, whose function is marked in @is_wanted; or if that is NULL,
 * the longest top. TF_NONE if there is none. */
uint32_t tf_span_tree_find_root (const TfSpanTree *tree, const bool *is_wanted);

/* Cuts each span beneath @root to its parent, and unlinks those that lie outside it. */
void tf_span_tree_fit (TfSpanTree *tree, uint32_t root);

void tf_span_tree_clear (TfSpanTree *tree);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfSpanTree, tf_span_tree_clear)
