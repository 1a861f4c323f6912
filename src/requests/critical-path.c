#include "requests/critical-path.h"

/* Some tracers, such as OpenTelemetry's for JavaScript, cut the start of a span to a whole
 * millisecond and measure its duration exactly. Such a span really lies up to this much later. */
#define TICK G_TIME_SPAN_MILLISECOND

/* The walk back in time through the children of one span. */
typedef struct {
  TfCriticalPath *path;
  const TfSpanNode *nodes;
  TfPathRules rules;
  bool has_coarse_clock; /* all the children start on a tick */

  const TfSpanNode *later; /* the child that was taken last */
  int64_t rest_of_tick;    /* how much room there is before it, for calls with the same start */
} Walk;

static bool
starts_on_tick (const TfSpanNode *node)
{
  return node->span->start % TICK == 0;
}

/* By a coarse clock, a short call seems to end before the long one that it followed. */
static int64_t
get_rank (const Walk *walk, const TfSpanNode *node)
{
  return walk->has_coarse_clock ? MAX (node->end, node->start + TICK - 1) : node->end;
}

static int
compare_last_first (const void *first, const void *second, void *data)
{
  const Walk *walk = data;
  const TfSpanNode *a = &walk->nodes[*(const uint32_t *) first];
  const TfSpanNode *b = &walk->nodes[*(const uint32_t *) second];

  if (get_rank (walk, a) != get_rank (walk, b))
    return TF_COMPARE (get_rank (walk, b), get_rank (walk, a));
  return a->end != b->end ? TF_COMPARE (b->end, a->end) : TF_COMPARE (b, a);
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
overlaps_by_jitter (const Walk *walk, const TfSpanNode *child)
{
  const TfSpanNode *later = walk->later;

  return child->start < later->start && child->end < later->end &&
         100 * (child->end - later->start) < walk->nodes[child->parent].duration &&
         count_edges_before (walk->path, walk->nodes, child->end + 1) -
                 count_edges_before (walk->path, walk->nodes, later->start) ==
             2;
}

/* Calls with the same start were made in turn only as far as they fit into one tick together. */
static bool
overlaps_within_tick (const Walk *walk, const TfSpanNode *child)
{
  if (!starts_on_tick (child) || !starts_on_tick (walk->later))
    return false;
  if (child->start == walk->later->start)
    return child->duration < walk->rest_of_tick;
  return child->end < walk->later->start + TICK;
}

static bool
precedes (const Walk *walk, const TfSpanNode *child)
{
  if (child->end < walk->later->start)
    return true;
  if (walk->rules != TF_PATH_RULES_CRISP &&
      (child->end == walk->later->start || overlaps_within_tick (walk, child)))
    return true;
  return overlaps_by_jitter (walk, child);
}

static void
list_children (Walk *walk, uint32_t parent)
{
  TfCriticalPath *path = walk->path;

  path->children.length = 0;
  path->edges.length = 0;
  walk->has_coarse_clock = walk->rules != TF_PATH_RULES_CRISP;
  for (uint32_t child = walk->nodes[parent].first_child; child != TF_NONE;
       child = walk->nodes[child].next_sibling)
    {
      tf_vector_push (&path->children, child);
      walk->has_coarse_clock &= starts_on_tick (&walk->nodes[child]);
    }
  tf_vector_sort (&path->children, compare_last_first, walk);
}

/* Goes back in time from the child that ended last. */
static void
take_children (TfCriticalPath *path, const TfSpanTree *tree, uint32_t step)
{
  Walk walk = { .path = path, .nodes = tree->nodes.items, .rules = tree->rules };

  list_children (&walk, path->steps.items[step].node);
  for (size_t i = 0; i < path->children.length; i++)
    {
      uint32_t index = path->children.items[i];
      const TfSpanNode *child = &walk.nodes[index];

      if (walk.later != NULL && !precedes (&walk, child))
        continue;
      if (walk.later != NULL && walk.later->start == child->start)
        walk.rest_of_tick -= child->duration;
      else
        walk.rest_of_tick = TICK;
      walk.later = child;

      path->steps.items[step].exclusive -= child->duration;
      tf_vector_push (&path->steps,
                      (TfPathStep){ .node = index, .caller = step, .exclusive = child->duration });
    }
}

void
tf_critical_path_fill_one_level (TfCriticalPath *path, const TfSpanTree *tree, uint32_t node)
{
  path->steps.length = 0;
  tf_vector_push (&path->steps, (TfPathStep){ .node = node,
                                              .caller = TF_NONE,
                                              .exclusive = tree->nodes.items[node].duration });
  take_children (path, tree, 0);
}

void
tf_critical_path_fill (TfCriticalPath *path, const TfSpanTree *tree, uint32_t root)
{
  tf_critical_path_fill_one_level (path, tree, root);
  for (uint32_t step = 1; step < path->steps.length; step++)
    take_children (path, tree, step);
}

void
tf_critical_path_clear (TfCriticalPath *path)
{
  tf_vector_clear (&path->steps);
  tf_ids_clear (&path->children);
  tf_vector_clear (&path->edges);
}
