#include "diagnosis/what-if.h"

#include <math.h>

/* A span counts as repeated if the request makes this many times its usual calls. */
#define MIN_REPETITION 1.25

/* What becomes of one span. */
typedef struct {
  bool leads_to_cause; /* it is of the blamed part, or has such a span beneath it */
  double kept;     /* the share of it that is left, with all beneath it and the pause before it */
  double own_kept; /* the share of its own time that is left, on top of that */
  double duration;
} Outcome;

/* A child as it is played again. Times count from the start of its parent. */
typedef struct {
  uint32_t node;
  double latest_end; /* the new end of this one and of all that ended before it */
} Played;

typedef struct {
  const TfRequestTable *table;
  const TfSlowSet *set;
  const TfPartTotals *usual;
  uint32_t row;
  TfBreakdown breakdown;
  TF_VECTOR (Outcome) outcomes; /* for each node */
  TF_VECTOR (Played) children;
} Replay;

static const TfSpanNode *
get_node (const Replay *replay, uint32_t node)
{
  return &replay->breakdown.tree.spans.nodes.items[node];
}

/* Of extra calls, the outermost span that is repeated goes, and everything beneath it. */
static double
find_kept_share (const Replay *replay, uint32_t node)
{
  const TfSpanShare *share = &replay->breakdown.shares.items[node];
  double inherited = node != replay->breakdown.tree.root
                         ? replay->outcomes.items[get_node (replay, node)->parent].kept
                         : 1;
  double usual_calls = tf_part_totals_get_mean_calls (replay->usual, share->part);
  const TfPartUse *use;

  if (share->wasted_by == replay->set->part)
    return 0;
  if (inherited < 1 || node == replay->breakdown.tree.root ||
      replay->set->mechanism != TF_MECHANISM_MORE_CALLS ||
      !replay->outcomes.items[node].leads_to_cause)
    return inherited;

  use = tf_request_table_find_use (replay->table, replay->row, share->part);
  return use->n_calls > MIN_REPETITION * usual_calls ? usual_calls / use->n_calls : 1;
}

static double
find_kept_own_share (const Replay *replay, uint32_t node)
{
  const TfSpanShare *share = &replay->breakdown.shares.items[node];
  const TfPartTotal *usual = tf_part_totals_get (replay->usual, share->part);
  double usual_time = usual->n_calls_on_path > 0
                          ? tf_part_total_get_time_of_call (usual)
                          : usual->cost / fmax ((double) usual->uses.length, 1);

  if (share->part != replay->set->part || replay->set->mechanism == TF_MECHANISM_MORE_CALLS)
    return 1;
  return fmin (usual_time / fmax ((double) share->own_time, 1), 1);
}

static void
decide_outcomes (Replay *replay)
{
  const TfIds *order = &replay->breakdown.order;

  replay->outcomes.length = 0;
  for (size_t i = 0; i < replay->breakdown.shares.length; i++)
    tf_vector_push (&replay->outcomes, (Outcome){ 0 });

  for (size_t i = order->length; i-- > 1;)
    {
      Outcome *outcome = &replay->outcomes.items[order->items[i]];

      outcome->leads_to_cause |= replay->breakdown.shares.items[order->items[i]].part ==
                                 replay->set->part;
      replay->outcomes.items[get_node (replay, order->items[i])->parent].leads_to_cause |=
          outcome->leads_to_cause;
    }
  for (size_t i = 0; i < order->length; i++)
    {
      replay->outcomes.items[order->items[i]].kept = find_kept_share (replay, order->items[i]);
      replay->outcomes.items[order->items[i]].own_kept = find_kept_own_share (replay,
                                                                              order->items[i]);
    }
}

static int
compare_ends (const void *a, const void *b, void *data)
{
  return TF_COMPARE (get_node (data, ((const Played *) a)->node)->end,
                     get_node (data, ((const Played *) b)->node)->end);
}

/* How many of the first @count children had ended at @time. */
static size_t
count_ended (const Replay *replay, size_t count, int64_t time)
{
  TfRankRange range = { 0, count };

  while (range.first < range.end)
    {
      size_t middle = range.first + tf_range_count (range) / 2;

      if (get_node (replay, replay->children.items[middle].node)->end <= time)
        range.first = middle + 1;
      else
        range.end = middle;
    }
  return range.first;
}

/* Returns the new end of the child at @index, which waited for the @n_before first ones. */
static double
play_child (const Replay *replay, uint32_t parent, size_t index, size_t n_before)
{
  uint32_t child = replay->children.items[index].node;
  const Outcome *outcome = &replay->outcomes.items[child];
  double kept_pause = outcome->kept * replay->outcomes.items[parent].own_kept;
  const Played *before;

  if (n_before == 0)
    return kept_pause *
               (double) (get_node (replay, child)->start - get_node (replay, parent)->start) +
           outcome->duration;

  before = &replay->children.items[n_before - 1];
  if (replay->breakdown.shares.items[before->node].wasted_by == replay->set->part)
    kept_pause = 0;
  return before->latest_end +
         kept_pause *
             (double) (get_node (replay, child)->start - get_node (replay, before->node)->end) +
         outcome->duration;
}

/* Returns the new end of the last child. One on the path waited for the one before it there, even
 * if the clock says that they overlap. */
static double
play_children (Replay *replay, uint32_t parent)
{
  double latest_end = 0;
  size_t n_awaited = 0; /* up to the last one that is on the path */

  tf_vector_sort (&replay->children, compare_ends, replay);
  for (size_t i = 0; i < replay->children.length; i++)
    {
      uint32_t child = replay->children.items[i].node;
      size_t n_before = count_ended (replay, i, get_node (replay, child)->start);

      if (replay->breakdown.shares.items[child].is_awaited)
        {
          n_before = MAX (n_before, n_awaited);
          n_awaited = i + 1;
        }
      latest_end = fmax (latest_end, play_child (replay, parent, i, n_before));
      replay->children.items[i].latest_end = latest_end;
    }
  return latest_end;
}

/* An only child may be on another clock, so just its duration counts. */
static void
play_span (Replay *replay, uint32_t index)
{
  const TfSpanNode *node = get_node (replay, index);
  Outcome *outcome = &replay->outcomes.items[index];
  double own_kept = outcome->kept * outcome->own_kept;

  replay->children.length = 0;
  for (uint32_t child = node->first_child; child != TF_NONE;
       child = get_node (replay, child)->next_sibling)
    tf_vector_push (&replay->children, (Played){ .node = child });

  if (replay->children.length > 1)
    {
      outcome->duration = play_children (replay, index);
      outcome->duration +=
          own_kept *
          (double) (node->end - get_node (replay, tf_vector_last (&replay->children)->node)->end);
    }
  else
    outcome->duration =
        own_kept * (double) replay->breakdown.shares.items[index].own_time +
        (node->first_child != TF_NONE ? replay->outcomes.items[node->first_child].duration : 0);
  outcome->duration = CLAMP (outcome->duration, 0, (double) node->duration);
}

void
tf_what_if_shorten (TfRequestTable *table, const TfSlowSet *set, const TfPartTotals *usual,
                    double *durations)
{
  Replay replay = { .table = table, .set = set, .usual = usual };

  for (size_t i = 0; i < set->affected.length; i++)
    {
      const TfRow *row = &table->rows.items[set->affected.items[i]];

      replay.row = set->affected.items[i];
      tf_breakdown_fill (&replay.breakdown, &table->parts, table->view, row->request);
      decide_outcomes (&replay);
      for (size_t j = replay.breakdown.order.length; j-- > 0;)
        play_span (&replay, replay.breakdown.order.items[j]);
      durations[replay.row] -= (double) row->duration -
                               replay.outcomes.items[replay.breakdown.tree.root].duration;
    }

  tf_breakdown_clear (&replay.breakdown);
  tf_vector_clear (&replay.outcomes);
  tf_vector_clear (&replay.children);
}
