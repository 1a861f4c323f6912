/* Decides how much of each span its parent can have waited for. */

#pragma once

#include "requests/span-tree.h"

/* Cuts each span beneath @root to its parent, and unlinks those that the parent did not wait for.
 * Returns whether one of those is a server that started long after its client had ended, which may
 * also mean that a clock is wrong. */
bool tf_span_tree_fit (TfSpanTree *tree, uint32_t root);
