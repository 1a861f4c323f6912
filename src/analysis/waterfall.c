/* The spans of one request, each in a row of its own, with its critical path. */

#include "analysis/timeline-build.h"

#include "analysis/describe.h"
#include "model/quantity.h"
#include "query/request-tree.h"
#include "requests/critical-path.h"
#include "requests/fitting.h"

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
add_span (Waterfall *waterfall, uint32_t index)
{
  const TfView *view = waterfall->view;
  TfTimelineBuilder *builder = waterfall->builder;
  const TfSpanNode *node = &waterfall->tree.spans.nodes.items[index];
  const TfFunction *function = tf_request_tree_get_function (&waterfall->tree, view->profile,
                                                             view->query, index);
  uint32_t caller = index != waterfall->tree.root
                        ? builder->blocks.items[waterfall->rows[node->parent]].node
                        : TF_ROOT;
  TfBlock block = { to_offset (waterfall, node->span->start),
                    to_offset (waterfall, node->span->start + node->span->duration),
                    tf_shape_get_renamed (view->shape,
                                          tf_functions_find (&view->recording->functions,
                                                             function->name, function->module)) };

  block.node = caller != TF_NONE ? tf_tree_find_child (view->shape->tree, caller, block.function)
                                 : TF_NONE;
  waterfall->rows[index] = builder->n_rows;
  tf_timeline_builder_add (builder, builder->n_rows, block);
  builder->timeline->time = (TfTimeRange){ MIN (builder->timeline->time.from, block.start),
                                           MAX (builder->timeline->time.to, block.end) };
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
add_spans (Waterfall *waterfall)
{
  const TfSpanNode *nodes = waterfall->tree.spans.nodes.items;
  g_auto (TfIds) pending = { 0 };

  tf_vector_push (&pending, waterfall->tree.root);
  while (pending.length > 0)
    {
      uint32_t index = tf_vector_pop (&pending);
      size_t first = pending.length;

      add_span (waterfall, index);
      for (uint32_t child = nodes[index].first_child; child != TF_NONE;
           child = nodes[child].next_sibling)
        tf_vector_push (&pending, child);
      tf_sort (pending.items + first, pending.length - first, sizeof (uint32_t),
               compare_latest_first, nodes);
    }
}

static void
add_mark (Waterfall *waterfall, uint32_t node, int64_t start, int64_t end)
{
  if (start < end)
    tf_timeline_builder_add (waterfall->builder,
                             waterfall->builder->timeline->tracks.items[0].n_rows +
                                 waterfall->rows[node],
                             (TfBlock){ to_offset (waterfall, start), to_offset (waterfall, end),
                                        TF_NONE, TF_NONE });
}

/* A span is waited for wherever none of its children on the path is. Those stand latest first. */
static void
mark_critical_path (Waterfall *waterfall)
{
  const TfSpanNode *nodes = waterfall->tree.spans.nodes.items;
  g_auto (TfCriticalPath) path = { 0 };
  g_autofree int64_t *reached = NULL;

  tf_span_tree_fit (&waterfall->tree.spans, waterfall->tree.root);
  tf_critical_path_fill (&path, &waterfall->tree.spans, waterfall->tree.root);
  reached = g_new (int64_t, path.steps.length);
  for (size_t i = 0; i < path.steps.length; i++)
    reached[i] = nodes[path.steps.items[i].node].start;

  for (size_t i = path.steps.length; i-- > 0;)
    {
      TfPathStep step = path.steps.items[i];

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

bool
tf_timeline_build_waterfall (TfTimelineBuilder *builder)
{
  const TfView *view = builder->timeline->view;
  const TfRequest *request = find_slowest (view);
  Waterfall waterfall = { builder, view };

  if (request == NULL)
    return false;

  tf_request_tree_fill (&waterfall.tree, view->profile, view->query,
                        (uint32_t) (request - view->recording->requests.items));
  waterfall.rows = tf_ids_new_unset (waterfall.tree.spans.nodes.length);
  add_spans (&waterfall);

  tf_vector_push (&builder->timeline->tracks,
                  (TfTrack){ label_request (view, request), 0, builder->n_rows, TF_NONE });
  builder->timeline->home = (TfTimeRange){ 0, builder->blocks.items[0].end };
  builder->n_rows *= 2;
  mark_critical_path (&waterfall);

  g_free (waterfall.rows);
  tf_request_tree_clear (&waterfall.tree);
  return true;
}
