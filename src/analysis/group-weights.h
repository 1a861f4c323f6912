/* Adds up weights by what frames have in common, wherever they are called from. */

#pragma once

#include "query/children.h"
#include "query/weights.h"

typedef struct {
  int64_t self;  /* where it is the innermost frame that has a group */
  int64_t total; /* where it is anywhere on the stack, once for each stack */
} TfGroupWeight;

/* @groups has a number under @n_groups for each function of the shape, or TF_NONE to pass over it;
 * with NULL, each function is a group. Returns the weights of each group, for the caller to free.
 */
TfGroupWeight *tf_weigh_groups (const TfShape *shape, const TfChildren *children,
                                const TfWeights *weights, const uint32_t *groups, size_t n_groups);
