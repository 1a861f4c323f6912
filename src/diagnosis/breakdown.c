#include "diagnosis/breakdown.h"

#include "requests/fitting.h"

/* A call is another attempt only if it comes this few calls after the one that failed. */
#define MAX_CALLS_UNTIL_RETRY 16

typedef struct {
  TfBreakdown *breakdown;
  TfRequestParts *parts;
  const TfTraceSet *traces;
  const TfSpanNode *nodes;
  TfSpanShare *shares;
} Walk;

static uint64_t
make_key (TfPartKind kind, uint32_t name, uint32_t caller_service)
{
  return tf_key_from_pair (name, kind == TF_PART_LINK ? caller_service : TF_NONE - kind);
}

uint32_t
tf_request_parts_find_own (const TfRequestParts *parts, uint32_t name)
{
  return tf_keys_find (&parts->keys, make_key (TF_PART_OWN, name, TF_NONE));
}

void
tf_request_parts_clear (TfRequestParts *parts)
{
  tf_vector_clear (&parts->list);
  tf_keys_clear (&parts->keys);
}

static uint32_t
get_name (const Walk *walk, uint32_t node)
{
  return tf_trace_input_get_name (walk->breakdown->tree.input, walk->nodes[node].span);
}

static uint32_t
get_service (const Walk *walk, uint32_t node)
{
  return walk->traces->service_of_name.items[get_name (walk, node)];
}

static bool
has_failed (const Walk *walk, uint32_t node)
{
  return walk->nodes[node].span->status == TF_STATUS_ERROR;
}

static uint32_t
add_part (const Walk *walk, TfPartKind kind, uint32_t node, uint32_t caller_service)
{
  uint32_t name = get_name (walk, node);
  uint32_t part = tf_keys_add (&walk->parts->keys, make_key (kind, name, caller_service));

  if (part >= walk->parts->list.length)
    tf_vector_push (&walk->parts->list, (TfRequestPart){ .kind = kind,
                                                         .name = name,
                                                         .service = get_service (walk, node),
                                                         .caller_service = caller_service });
  return part;
}

/* A span that does nothing but call another service stands for the way there and back. */
static uint32_t
find_part (const Walk *walk, uint32_t node)
{
  uint32_t child = walk->nodes[node].first_child;

  if (child != TF_NONE && walk->nodes[child].next_sibling == TF_NONE &&
      walk->nodes[node].span->kind != TF_SPAN_SERVER &&
      get_service (walk, child) != get_service (walk, node))
    return add_part (walk, TF_PART_LINK, child, get_service (walk, node));
  return add_part (walk, TF_PART_OWN, node, TF_NONE);
}

/* The child that failed last, or TF_NONE. */
static uint32_t
find_failed_child (const Walk *walk, uint32_t node)
{
  uint32_t last = TF_NONE;

  for (uint32_t child = walk->nodes[node].first_child; child != TF_NONE;
       child = walk->nodes[child].next_sibling)
    if (has_failed (walk, child) &&
        (last == TF_NONE || walk->nodes[child].end > walk->nodes[last].end))
      last = child;
  return last;
}

static uint32_t
find_errors_part (const Walk *walk, uint32_t node)
{
  for (uint32_t child; (child = find_failed_child (walk, node)) != TF_NONE;)
    node = child;
  return add_part (walk, TF_PART_ERRORS, node, TF_NONE);
}

/* The steps of the path are a span and then its children, the latest first. */
static bool
is_tried_again (const Walk *walk, size_t step)
{
  const TfPathStep *steps = walk->breakdown->path.steps.items;

  if (!has_failed (walk, steps[step].node))
    return false;
  for (size_t later = step - 1; later > 0 && step - later <= MAX_CALLS_UNTIL_RETRY; later--)
    if (get_name (walk, steps[later].node) == get_name (walk, steps[step].node))
      return true;
  return false;
}

static void
await_children (const Walk *walk, uint32_t node)
{
  TfCriticalPath *path = &walk->breakdown->path;
  TfSpanShare *share = &walk->shares[node];

  tf_critical_path_fill_one_level (path, &walk->breakdown->tree.spans, node);
  share->own_time = MAX (path->steps.items[0].exclusive, 0);

  for (size_t step = 1; step < path->steps.length; step++)
    {
      uint32_t child = path->steps.items[step].node;

      walk->shares[child].is_awaited = true;
      walk->shares[child].is_on_path = share->is_on_path;
      if (share->wasted_by == TF_NONE && is_tried_again (walk, step))
        {
          int64_t wait = walk->nodes[path->steps.items[step - 1].node].start -
                         walk->nodes[child].end;

          walk->shares[child].wasted_by = find_errors_part (walk, child);
          walk->shares[child].backoff = CLAMP (wait, 0, share->own_time);
          share->own_time -= walk->shares[child].backoff;
        }
    }
}

static int
compare_visited_last (const void *first, const void *second, void *data)
{
  const Walk *walk = data;
  uint32_t a = *(const uint32_t *) first;
  uint32_t b = *(const uint32_t *) second;

  if (walk->shares[a].is_on_path != walk->shares[b].is_on_path)
    return TF_COMPARE (walk->shares[a].is_on_path, walk->shares[b].is_on_path);
  return TF_COMPARE (walk->nodes[a].duration, walk->nodes[b].duration);
}

static void
visit (const Walk *walk, uint32_t node)
{
  TfIds *pending = &walk->breakdown->pending;
  TfSpanShare *share = &walk->shares[node];
  size_t first = pending->length;

  tf_vector_push (&walk->breakdown->order, node);
  share->part = find_part (walk, node);
  share->own_time = walk->nodes[node].duration;
  share->is_source_of_failure = has_failed (walk, node) &&
                                find_failed_child (walk, node) == TF_NONE;

  for (uint32_t child = walk->nodes[node].first_child; child != TF_NONE;
       child = walk->nodes[child].next_sibling)
    {
      walk->shares[child] = (TfSpanShare){ .wasted_by = share->wasted_by };
      tf_vector_push (pending, child);
    }
  if (pending->length == first)
    return;

  await_children (walk, node);
  tf_sort (pending->items + first, pending->length - first, sizeof (uint32_t), compare_visited_last,
           walk);
}

void
tf_breakdown_fill (TfBreakdown *breakdown, TfRequestParts *parts, const TfView *view,
                   uint32_t request)
{
  TfRequestTree *tree = &breakdown->tree;
  Walk walk = { .breakdown = breakdown, .parts = parts, .traces = view->profile->traces };

  tf_request_tree_fill (tree, view->profile, view->query, request);
  tf_span_tree_fit (&tree->spans, tree->root);
  tf_vector_reserve (&breakdown->shares, tree->spans.nodes.length);
  breakdown->shares.length = tree->spans.nodes.length;
  breakdown->order.length = 0;

  walk.nodes = tree->spans.nodes.items;
  walk.shares = breakdown->shares.items;
  walk.shares[tree->root] =
      (TfSpanShare){ .is_awaited = true, .is_on_path = true, .wasted_by = TF_NONE };
  visit (&walk, tree->root);
  while (breakdown->pending.length > 0)
    visit (&walk, tf_vector_pop (&breakdown->pending));
}

void
tf_breakdown_clear (TfBreakdown *breakdown)
{
  tf_request_tree_clear (&breakdown->tree);
  tf_vector_clear (&breakdown->shares);
  tf_ids_clear (&breakdown->order);
  tf_critical_path_clear (&breakdown->path);
  tf_ids_clear (&breakdown->pending);
}
