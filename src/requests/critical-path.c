#include "requests/critical-path.h"

static int
compare_last_first (const void *first, const void *second, void *data)
{
  const TfSpanNode *nodes = data;
  uint32_t a = *(const uint32_t *) first;
  uint32_t b = *(const uint32_t *) second;

  return nodes[a].end != nodes[b].end ? TF_COMPARE (nodes[b].end, nodes[a].end) : TF_COMPARE (b, a);
}

static int
compare_times (const void *a, const void *b, void *data)
{
  return TF_COMPARE (*(const int64_t *) a, *(const int64_t *) b);
}

/* How many starts and ends of the children lie before @time. */
static size_t
count_edges_before (TfCriticalPath *path, const TfSpanNode *nodes, int64_t time)
{
  size_t low = 0;
  size_t high = 2 * path->children.length;

  if (path->edges.length == 0)
    {
      for (size_t i = 0; i < high; i++)
        tf_vector_push (&path->edges, i % 2 == 0 ? nodes[path->children.items[i / 2]].start
                                                 : nodes[path->children.items[i / 2]].end);
      tf_vector_sort (&path->edges, compare_times, NULL);
    }

  while (low < high)
    {
      size_t middle = low + (high - low) / 2;

      if (path->edges.items[middle] < time)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* Clocks jitter, so a call that seems to end just after the next one starts still came before it,
 * provided that nothing else happened in the overlap. */
static bool
precedes (TfCriticalPath *path, const TfSpanNode *nodes, const TfSpanNode *child,
          const TfSpanNode *later)
{
  if (child->end < later->start)
    return true;
  return child->start < later->start && child->end < later->end &&
         100 * (child->end - later->start) < nodes[child->parent].duration &&
         count_edges_before (path, nodes, child->end + 1) -
                 count_edges_before (path, nodes, later->start) ==
             2;
}

/* Goes back in time from the child that ended last. */
static void
take_children (TfCriticalPath *path, const TfSpanNode *nodes, uint32_t step)
{
  const TfSpanNode *later = NULL;

  path->children.length = path->edges.length = 0;
  for (uint32_t child = nodes[path->steps.items[step].node].first_child; child != TF_NONE;
       child = nodes[child].next_sibling)
    tf_vector_push (&path->children, child);
  tf_vector_sort (&path->children, compare_last_first, nodes);

  for (size_t i = 0; i < path->children.length; i++)
    {
      uint32_t child = path->children.items[i];

      if (later != NULL && !precedes (path, nodes, &nodes[child], later))
        continue;
      later = &nodes[child];
      path->steps.items[step].exclusive -= later->duration;
      tf_vector_push (&path->steps, (TfPathStep){ child, step, later->duration });
    }
}

void
tf_critical_path_fill (TfCriticalPath *path, const TfSpanTree *tree, uint32_t root)
{
  path->steps.length = 0;
  tf_vector_push (&path->steps, (TfPathStep){ root, TF_NONE, tree->nodes.items[root].duration });
  for (uint32_t step = 0; step < path->steps.length; step++)
    take_children (path, tree->nodes.items, step);
}

void
tf_critical_path_clear (TfCriticalPath *path)
{
  tf_vector_clear (&path->steps);
  tf_ids_clear (&path->children);
  tf_vector_clear (&path->edges);
}
