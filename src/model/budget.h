/* Stacks share their callers, so work that copies each one whole can take the square of its input.
 * A budget counts the frames of such work, and ends it before time or memory runs out. */

#pragma once

#include "base/error.h"
#include "model/tree.h"

/* It starts zeroed. */
typedef struct {
  uint64_t n_frames;
  uint64_t next_check;
} TfBudget;

/* The rare case of tf_budget_spend(). */
bool tf_budget_check (TfBudget *budget, const TfTree *growing, GError **error);

/* @growing is the tree that the frames went into, or NULL. */
static inline bool
tf_budget_spend (TfBudget *budget, uint64_t n_frames, const TfTree *growing, GError **error)
{
  budget->n_frames += n_frames;
  return budget->n_frames < budget->next_check || tf_budget_check (budget, growing, error);
}
