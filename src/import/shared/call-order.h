/* Puts the functions of a call graph in an order in which each comes after its callers. Of a
 * circle, the call that closes it is left out. */

#pragma once

#include "base/index.h"

/* The items with the key K are items[starts[K]] up to items[starts[K + 1]]. */
typedef struct {
  uint32_t *starts;
  uint32_t *items;
} TfGroups;

/* Groups the indices of @pairs by the high or the low half of each, which is below @n_keys. */
TfGroups tf_groups_new (const TfKeys *pairs, bool by_high_half, size_t n_keys);
void tf_groups_clear (TfGroups *groups);

/* @calls are pairs of caller and callee, and the cost of call N is @costs[N * @stride]. Returns all
 * @n_nodes in order, node 0 first. A call counts if its caller comes before its callee. */
TfIds tf_order_calls (const TfKeys *calls, const int64_t *costs, size_t stride, size_t n_nodes);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfGroups, tf_groups_clear)
