/* The spans of one request of a profile, as a tree. */

#pragma once

#include "query/profile.h"

/* Zeroed memory is empty, and one can be filled again and again. */
typedef struct {
  TfSpanTree spans;
  uint32_t root;
  const TfTraceInput *input;
} TfRequestTree;

/* The spans are not yet fitted to their parents. */
void tf_request_tree_fill (TfRequestTree *tree, const TfProfile *profile, const TfQuery *query,
                           uint32_t request);

/* The name that the span of @node has in the stacks of a profile that was made for @query. */
const TfFunction *tf_request_tree_get_function (const TfRequestTree *tree, const TfProfile *profile,
                                                const TfQuery *query, uint32_t node);
void tf_request_tree_clear (TfRequestTree *tree);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfRequestTree, tf_request_tree_clear)
