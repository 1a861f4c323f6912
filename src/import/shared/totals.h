/* For files that list a tree in which each weight includes those of the callees. What is left of it
 * without them is the node's own. Zeroed memory is an empty tree. */

#pragma once

#include "import/shared/stacks.h"

typedef struct {
  TF_VECTOR (TfSample) open; /* the path to the last node, with what is left of each weight */
} TfTotals;

/* Adds a node beneath the last one of @depth - 1. @sample has its total, with the decimals of all
 * others, and no stack yet. A @frame of TF_NONE is none. Fails if there is no such parent. */
bool tf_totals_add (TfTotals *totals, TfRecording *recording, size_t depth, uint32_t frame,
                    TfSample sample);

/* Adds the samples of the nodes that are still open. */
void tf_totals_finish (TfTotals *totals, TfRecording *recording);
void tf_totals_clear (TfTotals *totals);
