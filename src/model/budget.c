#include "model/budget.h"

#include "base/i18n.h"

#define MAX_BILLIONS 2
#define FRAMES_PER_CHECK 2000000

/* For its weights, its order and the doubling of its arrays. */
#define MORE_BYTES_PER_NODE 32

bool
tf_budget_check (TfBudget *budget, const TfTree *growing, GError **error)
{
  if (budget->n_frames > MAX_BILLIONS * UINT64_C (1000000000))
    return tf_fail (
        error, TF_ERROR_INPUT,
        _ ("the stacks are so deep that they add up to more than %d billion frames, the limit"),
        MAX_BILLIONS);
  if (growing != NULL && budget->next_check > 0 &&
      !tf_memory_has_room ((uint64_t) tf_tree_get_size (growing) * MORE_BYTES_PER_NODE))
    return tf_memory_fail (error);
  budget->next_check = budget->n_frames + FRAMES_PER_CHECK;
  return true;
}
