#include "analysis/call-tree.h"

#include "query/inversion.h"
#include "query/path.h"

#include <math.h>

static double
get_self (const TfSide *side, uint32_t node)
{
  return side->weights != NULL ? tf_weights_get_amount (side->weights, side->weights->self[node])
                               : 0;
}

static double
get_total (const TfSide *side, uint32_t node)
{
  return side->weights != NULL ? tf_weights_get_amount (side->weights, side->weights->total[node])
                               : 0;
}

static bool
has_weight (const TfView *view, uint32_t node)
{
  return get_total (&view->other, node) > 0 || get_total (&view->base, node) > 0;
}

static bool
calls_anything (const TfSide *side, uint32_t node)
{
  return side->weights != NULL && side->weights->total[node] > side->weights->self[node];
}

static void
add_callees (TfCallTree *tree, uint32_t parent)
{
  const TfView *view = tree->view;
  uint32_t caller = tree->branches.items[parent].node;

  for (uint32_t i = tree->children->first[caller]; i < tree->children->first[caller + 1]; i++)
    {
      uint32_t node = tree->children->nodes[i];

      if (has_weight (view, node))
        tf_vector_push (&tree->branches, (TfBranch){
                                             .function = tf_tree_get_key (view->shape->tree, node),
                                             .node = node,
                                             .total = get_total (&view->other, node),
                                             .self = get_self (&view->other, node),
                                             .base_total = get_total (&view->base, node),
                                             .can_expand = calls_anything (&view->other, node) ||
                                                           calls_anything (&view->base, node),
                                         });
    }
}

/* The branch that @climb goes into, which is added if its function is new. */
static TfBranch *
find_caller (TfCallTree *tree, TfKeys *functions, size_t first_child, TfClimb climb)
{
  uint32_t function = tf_tree_get_key (tree->view->shape->tree, climb.node);
  size_t index = first_child + tf_keys_add (functions, function);

  if (index == tree->branches.length)
    tf_vector_push (&tree->branches, (TfBranch){ .function = function, .node = climb.leaf });
  return &tree->branches.items[index];
}

static void
add_climb (const TfView *view, TfBranch *branch, TfClimb climb)
{
  double amount = get_self (&view->other, climb.leaf);

  branch->total += amount;
  branch->base_total += get_self (&view->base, climb.leaf);
  branch->can_expand |= tf_tree_get_parent (view->shape->tree, climb.node) != TF_ROOT;
  branch->end_stack++;
  if (amount > get_self (&view->other, branch->node))
    branch->node = climb.leaf;
}

/* Shares out the stacks of @parent among its children, each one step further up. */
static void
add_callers (TfCallTree *tree, uint32_t parent)
{
  uint32_t first = tree->branches.items[parent].first_stack;
  uint32_t end = tree->branches.items[parent].end_stack;
  size_t first_child = tree->branches.length;
  g_auto (TfKeys) functions = { 0 };
  TF_VECTOR (TfClimb) climbs = { 0 };

  for (uint32_t i = first; i < end; i++)
    if (tree->climbs.items[i].node != TF_ROOT)
      {
        TfClimb climb = tree->climbs.items[i];

        add_climb (tree->view, find_caller (tree, &functions, first_child, climb), climb);
        tf_vector_push (&climbs, climb);
      }

  for (size_t i = first_child; i < tree->branches.length; i++)
    {
      TfBranch *child = &tree->branches.items[i];

      child->first_stack = first;
      first += child->end_stack;
      child->end_stack = child->first_stack;
    }

  for (size_t i = 0; i < climbs.length; i++)
    {
      TfClimb climb = climbs.items[i];
      TfBranch *child = find_caller (tree, &functions, first_child, climb);

      climb.node = tf_tree_get_parent (tree->view->shape->tree, climb.node);
      tree->climbs.items[child->end_stack++] = climb;
    }
  tf_vector_clear (&climbs);
}

static double
get_importance (const TfCallTree *tree, const TfBranch *branch)
{
  return tree->view->is_comparison ? fabs (tf_branch_get_change (branch)) : branch->total;
}

static int
compare_branches (const void *first, const void *second, void *data)
{
  const TfCallTree *tree = data;
  const TfFunctions *functions = tree->view->shape->functions;
  const TfBranch *a = first;
  const TfBranch *b = second;

  if (get_importance (tree, a) != get_importance (tree, b))
    return TF_COMPARE (get_importance (tree, b), get_importance (tree, a));
  return tf_function_compare (tf_functions_get (functions, a->function),
                              tf_functions_get (functions, b->function));
}

static void
make_children (TfCallTree *tree, uint32_t parent)
{
  uint32_t first = (uint32_t) tree->branches.length;
  TfBranch *branch;

  if (tree->branches.items[parent].first_child != 0)
    return;
  if (tree->direction == TF_TREE_TOP_DOWN)
    add_callees (tree, parent);
  else
    add_callers (tree, parent);

  branch = &tree->branches.items[parent];
  branch->first_child = first;
  branch->n_children = (uint32_t) tree->branches.length - first;
  for (size_t i = first; i < tree->branches.length; i++)
    {
      tree->branches.items[i].parent = parent;
      tree->branches.items[i].depth = branch->depth + 1;
    }
  tf_sort (tree->branches.items + first, branch->n_children, sizeof (TfBranch), compare_branches,
           tree);
}

static void
expand (TfCallTree *tree, uint32_t branch)
{
  make_children (tree, branch);
  tree->branches.items[branch].is_expanded = tree->branches.items[branch].n_children > 0;
}

static void
list_rows (TfCallTree *tree)
{
  g_auto (TfIds) pending = { 0 };

  tree->rows.length = 0;
  tf_vector_push (&pending, TF_ROOT);
  while (pending.length > 0)
    {
      uint32_t id = tf_vector_pop (&pending);
      const TfBranch *branch = &tree->branches.items[id];

      if (id != TF_ROOT)
        tf_vector_push (&tree->rows, id);
      for (uint32_t i = branch->is_expanded ? branch->n_children : 0; i-- > 0;)
        tf_vector_push (&pending, branch->first_child + i);
    }
}

TfCallTree *
tf_call_tree_new (TfView *view, TfTreeDirection direction)
{
  TfCallTree *tree = g_new0 (TfCallTree, 1);

  tree->view = view = tf_view_turn_upright (view, NULL);
  tree->direction = direction;
  if (direction == TF_TREE_TOP_DOWN)
    tree->children = tf_children_new (view->shape->tree, NULL, NULL);
  else
    for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (view->shape->tree); node++)
      if (get_self (&view->other, node) > 0 || get_self (&view->base, node) > 0)
        tf_vector_push (&tree->climbs, (TfClimb){ node, node });

  tf_vector_push (&tree->branches, (TfBranch){
                                       .total = get_total (&view->other, TF_ROOT),
                                       .base_total = get_total (&view->base, TF_ROOT),
                                       .end_stack = (uint32_t) tree->climbs.length,
                                   });
  tf_call_tree_set_expanded (tree, TF_ROOT, true);
  return tree;
}

void
tf_call_tree_free (TfCallTree *tree)
{
  tf_view_unref (tree->view);
  tf_vector_clear (&tree->branches);
  tf_ids_clear (&tree->rows);
  g_clear_pointer (&tree->children, tf_children_unref);
  tf_vector_clear (&tree->climbs);
  g_free (tree);
}

void
tf_call_tree_set_expanded (TfCallTree *tree, uint32_t branch, bool is_expanded)
{
  if (is_expanded)
    expand (tree, branch);
  else
    tree->branches.items[branch].is_expanded = false;
  list_rows (tree);
}

/* What is left of a branch beside its children. */
static double
get_own_importance (const TfCallTree *tree, const TfBranch *branch)
{
  TfBranch own = { .total = branch->self };

  if (tree->direction == TF_TREE_BOTTOM_UP)
    return 0;
  own.base_total = get_self (&tree->view->base, branch->node);
  return get_importance (tree, &own);
}

uint32_t
tf_call_tree_expand_heaviest (TfCallTree *tree, uint32_t branch)
{
  for (expand (tree, branch); tree->branches.items[branch].is_expanded; expand (tree, branch))
    {
      const TfBranch *parent = &tree->branches.items[branch];

      if (branch != TF_ROOT &&
          get_own_importance (tree, parent) >
              get_importance (tree, &tree->branches.items[parent->first_child]))
        break;
      branch = parent->first_child;
    }
  list_rows (tree);
  return branch;
}

/* Unfolds @parent. Returns TF_NONE if it has no such child. */
static uint32_t
find_child (TfCallTree *tree, uint32_t parent, uint32_t function)
{
  const TfBranch *branch;

  expand (tree, parent);
  branch = &tree->branches.items[parent];
  for (uint32_t i = branch->first_child; i < branch->first_child + branch->n_children; i++)
    if (tree->branches.items[i].function == function)
      return i;
  return TF_NONE;
}

/* A parent comes before its children. */
void
tf_call_tree_copy_expansion (TfCallTree *tree, const TfCallTree *old)
{
  g_autofree uint32_t *matches = tf_ids_new_unset (old->branches.length);

  matches[TF_ROOT] = TF_ROOT;
  for (uint32_t i = TF_ROOT + 1; i < old->branches.length; i++)
    {
      const TfFunction *function = tf_call_tree_get_function (old, i);
      uint32_t parent = matches[old->branches.items[i].parent];

      if (!old->branches.items[i].is_expanded || parent == TF_NONE)
        continue;
      matches[i] = find_child (tree, parent,
                               tf_functions_find (tree->view->shape->functions, function->name,
                                                  function->module));
      if (matches[i] != TF_NONE)
        expand (tree, matches[i]);
    }
  list_rows (tree);
}

uint32_t
tf_call_tree_reveal (TfCallTree *tree, GBytes *path)
{
  g_auto (TfIds) functions = tf_path_find_functions (path, tree->view->shape->functions);
  uint32_t branch = TF_ROOT;

  for (size_t i = 0; i < functions.length && branch != TF_NONE; i++)
    branch = find_child (tree, branch, functions.items[i]);
  list_rows (tree);
  return branch != TF_ROOT ? branch : TF_NONE;
}

GBytes *
tf_call_tree_get_path (const TfCallTree *tree, uint32_t branch)
{
  size_t depth = tree->branches.items[branch].depth;
  g_autofree const char **names = g_new0 (const char *, 2 * depth + 1);

  for (; depth-- > 0; branch = tree->branches.items[branch].parent)
    {
      const TfFunction *function = tf_call_tree_get_function (tree, branch);

      names[2 * depth] = function->name.data;
      names[2 * depth + 1] = function->module.length > 0 ? function->module.data : "";
    }
  return tf_path_new_for_names (names);
}

uint32_t
tf_call_tree_find_row (const TfCallTree *tree, uint32_t branch)
{
  for (uint32_t row = 0; row < tree->rows.length; row++)
    if (tree->rows.items[row] == branch)
      return row;
  return TF_NONE;
}
