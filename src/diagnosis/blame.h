/* Decides where slow requests lose their time, and how. */

#pragma once

#include "diagnosis/slow-set.h"

typedef struct {
  const TfRequestTable *table;
  const TfPartTotals *usual;
  const TfPartTotals *slow;
} TfBlame;

/* The part that gained most in the service that gained most. */
uint32_t tf_blame_find_part (TfBlame blame);

TfMechanism tf_blame_find_mechanism (TfBlame blame, uint32_t part);

/* The same where it is known that each call takes longer. */
TfMechanism tf_blame_find_slowdown (TfBlame blame, uint32_t part);

/* A link is its callee's fault, unless most of the caller's other links have slowed too: then the
 * caller is short of processor time or of network. Returns whether that is so for each service, for
 * the caller to free. */
bool *tf_blame_mark_starved (TfBlame blame);

/* @is_starved is a result of that. */
uint32_t tf_blame_get_service (const TfRequestPart *part, const bool *is_starved);
