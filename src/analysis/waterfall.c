/* The spans of one request, each in a row of its own, with its critical path. */

#include "analysis/timeline-build.h"

#include "analysis/describe.h"
#include "model/quantity.h"
#include "query/request-tree.h"
#include "requests/critical-path.h"
#include "requests/fitting.h"

#define MIN_EQUAL_CALLS 5

/* Spans that outlast the request are in view at first if they do so by at most this share of it. */
#define MAX_OVERHANG 1.0

typedef struct {
  TfTimelineBuilder *builder;
  const TfView *view;
  TfRequestTree tree;
  uint32_t *rows; /* for each node of the tree, or TF_NONE */
} Waterfall;

static const TfRequest *
find_slowest (const TfView *view)
{
  const TfRequest *slowest = NULL;
  size_t n_selected;
  const TfSelectedSample *selected = tf_side_get_samples (&view->other, &n_selected);

  for (size_t i = 0; i < n_selected && view->recording->requests.length > 0; i++)
    {
      uint32_t request = tf_recording_get_request (view->recording, selected[i].sample);

      if (request != TF_NONE &&
          (slowest == NULL ||
           view->recording->requests.items[request].duration > slowest->duration))
        slowest = &view->recording->requests.items[request];
    }
  return slowest;
}

static int64_t
to_offset (const Waterfall *waterfall, int64_t microseconds)
{
  int64_t limit = TF_MAX_TIME / 1000;

  return CLAMP (microseconds - waterfall->tree.spans.nodes.items[waterfall->tree.root].span->start,
                -limit, limit) *
         1000;
}

static void
add_span (Waterfall *waterfall, uint32_t index, bool is_top)
{
  const TfView *view = waterfall->view;
  TfTimelineBuilder *builder = waterfall->builder;
  TfTimeline *timeline = builder->timeline;
  const TfSpanNode *node = &waterfall->tree.spans.nodes.items[index];
  const TfFunction *function = tf_request_tree_get_function (&waterfall->tree, view->profile,
                                                             view->query, index);
  uint32_t parent = is_top ? TF_NONE : waterfall->rows[node->parent];
  uint32_t caller = index == waterfall->tree.root ? TF_ROOT : TF_NONE;
  TfBlock block = {
    .start = to_offset (waterfall, node->span->start),
    .end = to_offset (waterfall, node->span->start + node->span->duration),
    .function = tf_shape_get_renamed (view->shape,
                                      tf_functions_find (&view->recording->functions,
                                                         function->name, function->module)),
  };
  TfSpanRow row = {
    .span = node->span,
    .service = view->profile->traces->service_of_name
                   .items[tf_trace_input_get_name (waterfall->tree.input, node->span)],
    .role = TF_SPAN_NOT_AWAITED,
    .has_failure = node->span->status == TF_STATUS_ERROR,
    .parent = parent,
    .end = builder->n_rows + 1,
    .first_equal = TF_NONE,
    .next_equal = TF_NONE,
  };

  if (parent != TF_NONE)
    {
      caller = builder->blocks.items[parent].node;
      row.depth = timeline->spans.items[parent].depth + 1;
    }
  block.node = caller != TF_NONE ? tf_tree_find_child (view->shape->tree, caller, block.function)
                                 : TF_NONE;

  waterfall->rows[index] = builder->n_rows;
  tf_vector_push (&timeline->spans, row);
  tf_timeline_builder_add (builder, builder->n_rows, block);
  timeline->time = (TfTimeRange){ MIN (timeline->time.from, block.start),
                                  MAX (timeline->time.to, block.end) };
}

static int
compare_latest_first (const void *a, const void *b, void *data)
{
  const TfSpanNode *nodes = data;

  return TF_COMPARE (nodes[*(const uint32_t *) b].span->start,
                     nodes[*(const uint32_t *) a].span->start);
}

/* Depth first, and siblings by their start. */
static void
add_subtree (Waterfall *waterfall, uint32_t top)
{
  const TfSpanNode *nodes = waterfall->tree.spans.nodes.items;
  g_auto (TfIds) pending = { 0 };

  tf_vector_push (&pending, top);
  while (pending.length > 0)
    {
      uint32_t index = tf_vector_pop (&pending);
      size_t first = pending.length;

      add_span (waterfall, index, index == top);
      for (uint32_t child = nodes[index].first_child; child != TF_NONE;
           child = nodes[child].next_sibling)
        tf_vector_push (&pending, child);
      tf_sort (pending.items + first, pending.length - first, sizeof (uint32_t),
               compare_latest_first, nodes);
    }
}

/* A whole trace also has spans that follow from others, or whose parent is missing. */
static void
add_spans (Waterfall *waterfall)
{
  const TfSpanTree *tree = &waterfall->tree.spans;
  g_auto (TfIds) tops = { 0 };

  add_subtree (waterfall, waterfall->tree.root);
  if (tf_root_query_is_set (waterfall->view->query->root))
    return;

  for (uint32_t i = 0; i < tree->nodes.length; i++)
    if (tree->nodes.items[i].parent == TF_NONE && i != waterfall->tree.root)
      tf_vector_push (&tops, i);
  tf_vector_sort (&tops, compare_latest_first, tree->nodes.items);
  while (tops.length > 0)
    add_subtree (waterfall, tf_vector_pop (&tops));
}

static void
sum_up_subtrees (TfTimeline *timeline)
{
  TfSpanRow *rows = timeline->spans.items;

  for (size_t i = timeline->spans.length; i-- > 0;)
    if (rows[i].parent != TF_NONE)
      {
        rows[rows[i].parent].end = MAX (rows[rows[i].parent].end, rows[i].end);
        rows[rows[i].parent].has_failure |= rows[i].has_failure;
      }
}

/* Calls are equal if they have the same parent and name. One with a failure is never hidden among
 * those without, nor is one that the request did not wait for among the others. */
static void
find_equal_calls (const TfTimelineBuilder *builder)
{
  TfSpanRow *rows = builder->timeline->spans.items;
  size_t n_rows = builder->timeline->spans.length;
  g_auto (TfKeys) kinds = { 0 };
  g_auto (TfIds) latest = { 0 }; /* for each kind */

  for (uint32_t i = 0; i < n_rows; i++)
    {
      uint32_t likeness = builder->blocks.items[i].function << 2 | (rows[i].has_failure ? 2 : 0) |
                          (rows[i].role == TF_SPAN_NOT_AWAITED ? 1 : 0);
      uint32_t kind = tf_keys_add (&kinds, tf_key_from_pair (rows[i].parent, likeness));

      if (kind >= latest.length)
        {
          tf_vector_push (&latest, i);
          rows[i].first_equal = i;
        }
      else
        {
          rows[latest.items[kind]].next_equal = i;
          rows[i].first_equal = rows[latest.items[kind]].first_equal;
          latest.items[kind] = i;
        }
      rows[rows[i].first_equal].n_equal++;
    }

  for (size_t i = 0; i < n_rows; i++)
    if (rows[rows[i].first_equal].n_equal < MIN_EQUAL_CALLS)
      rows[i].first_equal = rows[i].next_equal = TF_NONE;
}

static void
set_role (const Waterfall *waterfall, uint32_t node, TfSpanRole role)
{
  waterfall->builder->timeline->spans.items[waterfall->rows[node]].role = role;
}

static void
add_mark (Waterfall *waterfall, uint32_t node, int64_t start, int64_t end)
{
  if (start < end)
    tf_timeline_builder_add (waterfall->builder,
                             waterfall->builder->timeline->tracks.items[0].n_rows +
                                 waterfall->rows[node],
                             (TfBlock){
                                 .start = to_offset (waterfall, start),
                                 .end = to_offset (waterfall, end),
                                 .function = TF_NONE,
                                 .node = TF_NONE,
                             });
}

/* A span is waited for wherever none of its children on the path is. Those stand latest first. */
static void
mark_critical_path (Waterfall *waterfall)
{
  const TfSpanNode *nodes = waterfall->tree.spans.nodes.items;
  g_auto (TfCriticalPath) path = { 0 };
  g_autofree int64_t *reached = NULL;

  tf_span_tree_fit (&waterfall->tree.spans, waterfall->tree.root);
  for (uint32_t node = waterfall->tree.root; node != TF_NONE;
       node = tf_span_tree_step (&waterfall->tree.spans, node, waterfall->tree.root))
    set_role (waterfall, node, TF_SPAN_BESIDE_PATH);

  tf_critical_path_fill (&path, &waterfall->tree.spans, waterfall->tree.root);
  reached = g_new (int64_t, path.steps.length);
  for (size_t i = 0; i < path.steps.length; i++)
    reached[i] = nodes[path.steps.items[i].node].start;

  for (size_t i = path.steps.length; i-- > 0;)
    {
      TfPathStep step = path.steps.items[i];

      set_role (waterfall, step.node, TF_SPAN_ON_PATH);
      add_mark (waterfall, step.node, reached[i], nodes[step.node].end);
      if (step.caller == TF_NONE)
        continue;
      add_mark (waterfall, path.steps.items[step.caller].node, reached[step.caller],
                nodes[step.node].start);
      reached[step.caller] = MAX (reached[step.caller], nodes[step.node].end);
    }
}

static char *
label_request (const TfView *view, const TfRequest *request)
{
  g_autofree char *duration = tf_format_duration ((double) request->duration * 1000);
  g_autofree char *units = tf_describe_units (view->other.ranking->rule,
                                              tf_range_count (view->other.range));

  if (view->other.ranking->rule.kind == TF_UNIT_REQUEST && tf_range_count (view->other.range) == 1)
    /* Translators: a trace id, and a duration. */
    return g_strdup_printf (_ ("Request %s · %s"), request->id, duration);
  /* Translators: a trace id, a duration, and a count such as “3 requests”. */
  return g_strdup_printf (_ ("Request %s · %s · the slowest in %s"), request->id, duration, units);
}

static TfTimeRange
choose_home (const TfTimelineBuilder *builder)
{
  int64_t duration = builder->blocks.items[0].end;
  double overhang = (double) builder->timeline->time.to - (double) duration;

  return (TfTimeRange){ 0, overhang <= MAX_OVERHANG * (double) duration ? builder->timeline->time.to
                                                                        : duration };
}

bool
tf_timeline_build_waterfall (TfTimelineBuilder *builder)
{
  const TfView *view = builder->timeline->view;
  const TfRequest *request = find_slowest (view);
  Waterfall waterfall = { .builder = builder, .view = view };

  if (request == NULL)
    return false;

  builder->timeline->request = (uint32_t) (request - view->recording->requests.items);
  tf_request_tree_fill (&waterfall.tree, view->profile, view->query, builder->timeline->request);
  builder->timeline->span_input = waterfall.tree.input->recording;
  waterfall.rows = tf_ids_new_unset (waterfall.tree.spans.nodes.length);
  add_spans (&waterfall);
  sum_up_subtrees (builder->timeline);

  tf_vector_push (&builder->timeline->tracks, (TfTrack){
                                                  .label = label_request (view, request),
                                                  .first_row = 0,
                                                  .n_rows = builder->n_rows,
                                                  .mark_row = TF_NONE,
                                              });
  builder->timeline->home = choose_home (builder);
  builder->n_rows *= 2;
  mark_critical_path (&waterfall);
  find_equal_calls (builder);

  g_free (waterfall.rows);
  tf_request_tree_clear (&waterfall.tree);
  return true;
}
