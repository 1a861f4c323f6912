#include "query/children.h"

static inline bool
is_listed (const TfTree *tree, uint32_t node, TfChildrenLimit limit)
{
  return limit.totals == NULL || limit.totals[tf_tree_get_parent (tree, node)] >= limit.least;
}

/* Moves the siblings that reach the limit to the front, and returns how many they are. */
static uint32_t
put_light_last (uint32_t *siblings, uint32_t count, TfChildrenLimit limit)
{
  uint32_t n_heavy = 0;

  for (uint32_t i = 0; i < count; i++)
    {
      uint32_t node = siblings[i];

      if (limit.totals[node] < limit.least)
        continue;
      siblings[i] = siblings[n_heavy];
      siblings[n_heavy++] = node;
    }
  return n_heavy;
}

TfChildren *
tf_children_new_limited (const TfTree *tree, TfChildrenLimit limit, GCompareDataFunc compare,
                         const void *data)
{
  TfChildren *children = g_atomic_rc_box_new0 (TfChildren);
  uint32_t n_nodes = tf_tree_get_size (tree);
  uint32_t *first = tf_new0_large (uint32_t, (size_t) n_nodes + 1);

  /* A counting sort by parent, which fills each list from its end. */
  for (uint32_t node = TF_ROOT + 1; node < n_nodes; node++)
    if (is_listed (tree, node, limit))
      first[tf_tree_get_parent (tree, node)]++;
  for (uint32_t node = TF_ROOT + 1; node <= n_nodes; node++)
    first[node] += first[node - 1];

  children->first = first;
  children->nodes = tf_new_large (uint32_t, (size_t) first[n_nodes] + 1);
  for (uint32_t node = n_nodes - 1; node != TF_ROOT; node--)
    if (is_listed (tree, node, limit))
      children->nodes[--first[tf_tree_get_parent (tree, node)]] = node;

  for (uint32_t node = TF_ROOT; node < n_nodes && compare != NULL; node++)
    {
      uint32_t *siblings = children->nodes + first[node];
      uint32_t count = first[node + 1] - first[node];

      if (count > 1 && limit.puts_light_last)
        count = put_light_last (siblings, count, limit);
      tf_sort (siblings, count, sizeof (uint32_t), compare, data);
    }
  return children;
}

TfChildren *
tf_children_new (const TfTree *tree, GCompareDataFunc compare, const void *data)
{
  return tf_children_new_limited (tree, (TfChildrenLimit){ 0 }, compare, data);
}

TfChildren *
tf_children_ref (TfChildren *children)
{
  return g_atomic_rc_box_acquire (children);
}

static void
clear_children (void *data)
{
  TfChildren *children = data;

  g_free (children->first);
  g_free (children->nodes);
}

void
tf_children_unref (TfChildren *children)
{
  g_atomic_rc_box_release_full (children, clear_children);
}

uint32_t
tf_children_find_position (const TfChildren *children, const TfTree *tree, uint32_t node)
{
  uint32_t position = children->first[tf_tree_get_parent (tree, node)];

  while (children->nodes[position] != node)
    position++;
  return position;
}

static uint32_t
get_node_above (const TfWalk *walk, size_t n_steps)
{
  if (walk->positions.length <= n_steps)
    return TF_ROOT;
  return walk->children->nodes[walk->positions.items[walk->positions.length - 1 - n_steps]];
}

bool
tf_walk_next (TfWalk *walk)
{
  const uint32_t *first = walk->children->first;

  if (!walk->is_leaving && first[walk->node] < first[walk->node + 1])
    tf_vector_push (&walk->positions, first[walk->node]);
  else if (!walk->is_leaving)
    walk->is_leaving = true;
  else if (++*tf_vector_last (&walk->positions) < first[get_node_above (walk, 1) + 1])
    walk->is_leaving = false;
  else
    walk->positions.length--;

  walk->node = get_node_above (walk, 0);
  return walk->node != TF_ROOT;
}

void
tf_walk_skip (TfWalk *walk)
{
  walk->is_leaving = true;
}

void
tf_walk_clear (TfWalk *walk)
{
  tf_ids_clear (&walk->positions);
}
