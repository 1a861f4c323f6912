/* A view as rows that unfold: from the callers down, or from where the weight lies up. A branch is
 * made only when it is unfolded, so the size of the profile hardly matters. Unlike most results it
 * changes, and so belongs to one thread at a time. */

#pragma once

#include "query/children.h"
#include "query/view.h"

typedef enum {
  TF_TREE_TOP_DOWN,
  TF_TREE_BOTTOM_UP,
} TfTreeDirection;

/* Amounts are in the metric's unit. */
typedef struct {
  uint32_t function;
  uint32_t node;   /* of the view's shape; bottom-up, the heaviest of those that it stands for */
  uint32_t parent; /* a branch */
  uint32_t depth;  /* 1 for the outermost rows */
  double total;
  double self;
  double base_total;
  bool can_expand;
  bool is_expanded;

  /* Children are made together, so their ids are in a row. The heaviest comes first, or in a
   * comparison, the one that changed most. */
  uint32_t first_child;
  uint32_t n_children;

  /* Bottom-up: the stacks that lead here. */
  uint32_t first_stack;
  uint32_t end_stack;
} TfBranch;

/* A stack that ends in @leaf, and has been followed up to @node. */
typedef struct {
  uint32_t leaf;
  uint32_t node;
} TfClimb;

typedef struct {
  TfView *view; /* upright */
  TfTreeDirection direction;
  TF_VECTOR (TfBranch) branches; /* the first is the root, which has no row */
  TfIds rows;                    /* the branches that are in sight */

  TfChildren *children;
  TF_VECTOR (TfClimb) climbs;
} TfCallTree;

/* Starts with only the outermost rows. */
TfCallTree *tf_call_tree_new (TfView *view, TfTreeDirection direction);
void tf_call_tree_free (TfCallTree *tree);

void tf_call_tree_set_expanded (TfCallTree *tree, uint32_t branch, bool is_expanded);

/* Unfolds @branch, its first child and so on, until a frame's own weight outweighs that child.
 * Returns the branch at which that ends. */
uint32_t tf_call_tree_expand_heaviest (TfCallTree *tree, uint32_t branch);

/* Unfolds the branches that are unfolded in @old, going by the names of their functions. */
void tf_call_tree_copy_expansion (TfCallTree *tree, const TfCallTree *old);

/* Unfolds the way to the branch at @path, and returns it; or TF_NONE. A path is as in path.h. */
uint32_t tf_call_tree_reveal (TfCallTree *tree, GBytes *path);
GBytes *tf_call_tree_get_path (const TfCallTree *tree, uint32_t branch);

/* TF_NONE if it is out of sight. */
uint32_t tf_call_tree_find_row (const TfCallTree *tree, uint32_t branch);

static inline const TfFunction *
tf_call_tree_get_function (const TfCallTree *tree, uint32_t branch)
{
  return tf_functions_get (tree->view->shape->functions, tree->branches.items[branch].function);
}

static inline double
tf_branch_get_change (const TfBranch *branch)
{
  return tf_amount_get_change (branch->base_total, branch->total);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfCallTree, tf_call_tree_free)
