#include "requests/span-tree.h"

static void
link_nodes (TfSpanTree *tree, const TfKeys *ids)
{
  TfSpanNode *nodes = tree->nodes.items;

  for (uint32_t i = (uint32_t) tree->nodes.length; i-- > 0;)
    {
      uint32_t parent = nodes[i].span->has_parent ? tf_keys_find (ids, nodes[i].span->parent)
                                                  : TF_NONE;

      nodes[i].parent = parent;
      if (parent != TF_NONE)
        {
          nodes[i].next_sibling = nodes[parent].first_child;
          nodes[parent].first_child = i;
        }
    }
}

/* The node after @node in a preorder walk of the subtree of @top, or TF_NONE. */
static uint32_t
step_preorder (const TfSpanNode *nodes, uint32_t node, uint32_t top)
{
  if (nodes[node].first_child != TF_NONE)
    return nodes[node].first_child;
  while (node != top && nodes[node].next_sibling == TF_NONE)
    node = nodes[node].parent;
  return node != top ? nodes[node].next_sibling : TF_NONE;
}

void
tf_span_tree_fill (TfSpanTree *tree, const TfSpan *spans, const uint32_t *indices, size_t count)
{
  g_auto (TfKeys) ids = { 0 };

  tf_vector_reserve (&tree->nodes, count);
  for (size_t i = 0; i < count; i++)
    {
      const TfSpan *span = &spans[indices[i]];

      tree->nodes.items[tf_keys_add (&ids, span->id)] = (TfSpanNode){
        span, span->start, span->start + span->duration, span->duration, TF_NONE, TF_NONE, TF_NONE
      };
    }
  tree->nodes.length = ids.keys.length;
  tree->n_duplicates = count - ids.keys.length;
  link_nodes (tree, &ids);

  tree->n_tops = 0;
  tree->preorder.length = 0;
  for (uint32_t top = 0; top < tree->nodes.length; top++)
    if (tree->nodes.items[top].parent == TF_NONE)
      {
        tree->n_tops++;
        for (uint32_t node = top; node != TF_NONE;
             node = step_preorder (tree->nodes.items, node, top))
          tf_vector_push (&tree->preorder, node);
      }
}

/* A top that refers to no other span is a likelier root than one whose parent was lost. */
static bool
is_better_root (const TfSpan *span, const TfSpan *best)
{
  if (span->has_reference != best->has_reference)
    return !span->has_reference;
  return span->duration > best->duration;
}

uint32_t
tf_span_tree_find_root (const TfSpanTree *tree, const bool *is_wanted)
{
  uint32_t root = TF_NONE;

  for (size_t i = 0; i < tree->preorder.length; i++)
    {
      const TfSpanNode *node = &tree->nodes.items[tree->preorder.items[i]];

      if (is_wanted != NULL && is_wanted[node->span->function])
        return tree->preorder.items[i];
      if (is_wanted == NULL && node->parent == TF_NONE &&
          (root == TF_NONE || is_better_root (node->span, tree->nodes.items[root].span)))
        root = tree->preorder.items[i];
    }
  return root;
}

/* Whether an only child ran on another machine, whose clock says nothing about its parent's. */
static bool
is_remote (const TfSpanNode *child, const TfSpanNode *parent, const TfSpanNode *grandparent)
{
  const TfSpan *callee = child->span;
  const TfSpan *caller = parent->span;

  if (100 * child->duration > 101 * parent->duration)
    return false;
  if (callee->kind == TF_SPAN_SERVER &&
      (caller->kind == TF_SPAN_CLIENT || (caller->kind != TF_SPAN_SERVER && grandparent != NULL &&
                                          grandparent->span->kind == TF_SPAN_SERVER)))
    return true;
  return callee->host != TF_NONE && caller->host != TF_NONE && callee->host != caller->host;
}

/* Returns false if nothing of @child is left. */
static bool
cut_to_parent (TfSpanNode *child, const TfSpanNode *parent)
{
  if (child->start >= parent->start && child->end <= parent->end)
    return true;
  if (child->end <= parent->start || child->start >= parent->end)
    return false;

  child->start = MAX (child->start, parent->start);
  child->end = MIN (child->end, parent->end);
  child->duration = child->end - child->start;
  return true;
}

static void
fit_children (TfSpanNode *nodes, TfSpanNode *parent, const TfSpanNode *grandparent)
{
  uint32_t *link = &parent->first_child;

  if (*link != TF_NONE && nodes[*link].next_sibling == TF_NONE &&
      is_remote (&nodes[*link], parent, grandparent))
    {
      nodes[*link].duration = MIN (nodes[*link].duration, parent->duration);
      return;
    }

  while (*link != TF_NONE)
    if (cut_to_parent (&nodes[*link], parent))
      link = &nodes[*link].next_sibling;
    else
      *link = nodes[*link].next_sibling;
}

void
tf_span_tree_fit (TfSpanTree *tree, uint32_t root)
{
  TfSpanNode *nodes = tree->nodes.items;

  for (uint32_t node = root; node != TF_NONE; node = step_preorder (nodes, node, root))
    fit_children (nodes, &nodes[node], node != root ? &nodes[nodes[node].parent] : NULL);
}

void
tf_span_tree_clear (TfSpanTree *tree)
{
  tf_vector_clear (&tree->nodes);
  tf_ids_clear (&tree->preorder);
}
