#include "requests/own-time.h"

#include <math.h>

/* Grafana's libraries label samples with the first span of the process, and mark it so. */
#define KEY_OF_PROFILED_SPAN "pyroscope.profile.id"

typedef struct {
  TfOwnTimes *times;
  const TfJoin *join;
  const TfSpanTree *tree;
  const TfCriticalPath *path;
} Division;

static const TfSpanNode *
get_node (const Division *division, size_t step)
{
  return &division->tree->nodes.items[division->path->steps.items[step].node];
}

static size_t
get_span_index (const Division *division, size_t step)
{
  return (size_t) (get_node (division, step)->span - division->tree->recording->spans.items);
}

static bool
is_marked (const Division *division, size_t step)
{
  return tf_attributes_find (&division->tree->recording->attributes,
                             get_node (division, step)->span->attributes,
                             KEY_OF_PROFILED_SPAN) != NULL;
}

/* A client mostly waits for an answer, so the work of the process is not its own. */
static bool
inherits_samples (const Division *division, size_t step)
{
  uint32_t caller = division->path->steps.items[step].caller;
  const TfSpan *span = get_node (division, step)->span;
  size_t index = get_span_index (division, step);

  return caller != TF_NONE && span->kind != TF_SPAN_CLIENT &&
         span->resource == get_node (division, caller)->span->resource &&
         division->join->starts[index] == division->join->starts[index + 1] &&
         is_marked (division, division->times->donors.items[caller]) && !is_marked (division, step);
}

static void
find_donors (const Division *division)
{
  TfOwnTimes *times = division->times;

  times->donors.length = 0;
  times->family_times.length = 0;
  for (uint32_t i = 0; i < division->path->steps.length; i++)
    {
      const TfPathStep *step = &division->path->steps.items[i];
      uint32_t donor = inherits_samples (division, i) ? times->donors.items[step->caller] : i;

      tf_vector_push (&times->donors, donor);
      tf_vector_push (&times->family_times, 0);
      times->family_times.items[donor] += (double) MAX (step->exclusive, 0);
    }
}

static void
add_gap (TfOwnTimes *times, int64_t from, int64_t to)
{
  if (to > from)
    tf_vector_push (&times->gaps, (TfTimeRange){ from * TF_NANOSECONDS_PER_MICROSECOND,
                                                 to * TF_NANOSECONDS_PER_MICROSECOND });
}

/* The children of a step stand together, the latest first. So do the gaps between them. */
static void
list_gaps (const Division *division, size_t step, size_t *next_child)
{
  const TfSpanNode *node = get_node (division, step);
  int64_t end = node->end;

  division->times->gaps.length = 0;
  for (; *next_child < division->path->steps.length &&
         division->path->steps.items[*next_child].caller == step;
       ++*next_child)
    {
      const TfSpanNode *child = get_node (division, *next_child);

      add_gap (division->times, MAX (child->end, node->start), end);
      end = MIN (end, child->start);
    }
  add_gap (division->times, node->start, end);
}

/* The share of @placement, which has a time, that lies in the gaps. */
static double
get_share_in_gaps (const TfOwnTimes *times, const TfPlacement *placement)
{
  size_t low = 0;
  size_t high = times->gaps.length;
  double overlap = 0;

  while (low < high)
    {
      size_t middle = low + (high - low) / 2;

      if (times->gaps.items[middle].from > placement->to)
        low = middle + 1;
      else
        high = middle;
    }

  if (placement->from == placement->to)
    return low < times->gaps.length && times->gaps.items[low].to >= placement->from;
  for (; low < times->gaps.length && times->gaps.items[low].to > placement->from; low++)
    overlap += (double) (MIN (times->gaps.items[low].to, placement->to) -
                         MAX (times->gaps.items[low].from, placement->from));
  return overlap / (double) (placement->to - placement->from);
}

/* The running sum is what is rounded, so the shares never exceed the own time. */
static void
divide_step (const Division *division, uint32_t step)
{
  TfOwnTimes *times = division->times;
  uint32_t donor = times->donors.items[step];
  const uint32_t *start = &division->join->starts[get_span_index (division, donor)];
  int64_t own_time = division->path->steps.items[step].exclusive;
  double total = 0;
  double sum = 0;
  int64_t given = 0;

  times->weights.length = 0;
  for (uint32_t i = start[0]; i < start[1] && own_time > 0; i++)
    {
      const TfPlacement *placement = &division->join->placements.items[i];
      double share = placement->from != TF_NO_TIME
                         ? get_share_in_gaps (times, placement)
                         : (double) own_time / times->family_times.items[donor];

      tf_vector_push (&times->weights, share * placement->weight / TF_NANOSECONDS_PER_MICROSECOND);
      total += *tf_vector_last (&times->weights);
    }

  for (size_t i = 0; i < times->weights.length && total > 0; i++)
    {
      int64_t reached;

      sum += times->weights.items[i] * MIN ((double) own_time / total, 1);
      reached = MIN (llround (sum), own_time);
      if (reached > given)
        tf_vector_push (&times->shares,
                        (TfCodeShare){
                            .step = step,
                            .stack = division->join->placements.items[start[0] + i].stack,
                            .time = reached - given });
      given = reached;
    }
}

void
tf_own_times_divide (TfOwnTimes *times, const TfJoin *join, const TfSpanTree *tree,
                     const TfCriticalPath *path)
{
  Division division = { .times = times, .join = join, .tree = tree, .path = path };
  size_t next_child = 1;

  times->shares.length = 0;
  find_donors (&division);
  for (uint32_t step = 0; step < path->steps.length; step++)
    {
      list_gaps (&division, step, &next_child);
      divide_step (&division, step);
    }
}

void
tf_own_times_clear (TfOwnTimes *times)
{
  tf_vector_clear (&times->shares);
  tf_ids_clear (&times->donors);
  tf_vector_clear (&times->family_times);
  tf_vector_clear (&times->gaps);
  tf_vector_clear (&times->weights);
}
