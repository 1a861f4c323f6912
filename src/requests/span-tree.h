/* The spans of one trace as a tree. */

#pragma once

#include "model/recording.h"
#include "options/query.h"

/* Why a span has no parent in its trace. The first is the likeliest root. */
typedef enum {
  TF_TOP_ROOT,     /* it refers to no other span */
  TF_TOP_ORPHAN,   /* the span that it refers to is missing */
  TF_TOP_FOLLOWER, /* it follows from a span that did not wait for it */
  TF_N_TOP_KINDS,
} TfTopKind;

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
  TfTopKind top_kind; /* if it has no parent */
} TfSpanNode;

/* Zeroed memory is an empty tree with the default rules, and one can be filled again and again. */
typedef struct {
  TfPathRules rules;

  const TfRecording *recording;
  TF_VECTOR (TfSpanNode) nodes; /* in input order */
  TfIds preorder;               /* every node that is a top or beneath one */
  size_t n_tops[TF_N_TOP_KINDS];
  size_t n_duplicates;
  TfKeys ids; /* of the spans, in the order of the nodes */
} TfSpanTree;

/* @indices are those of the spans of one trace of @recording. Of spans with one id, the last wins,
 * in the first one's position. By the default rules, a client and its server may share an id. */
void tf_span_tree_fill (TfSpanTree *tree, const TfRecording *recording, const uint32_t *indices,
                        size_t count);

/* Returns the first node, in preorder, whose span is marked in @is_wanted; or if that is NULL,
 * the longest top of the likeliest kind. TF_NONE if there is none. */
uint32_t tf_span_tree_find_root (const TfSpanTree *tree, const bool *is_wanted);

/* The node after @node in a preorder walk of the subtree of @top, or TF_NONE. */
uint32_t tf_span_tree_step (const TfSpanTree *tree, uint32_t node, uint32_t top);

void tf_span_tree_clear (TfSpanTree *tree);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfSpanTree, tf_span_tree_clear)
