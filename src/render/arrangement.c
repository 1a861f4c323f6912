#include "render/arrangement.h"

TfArrangement *
tf_arrangement_new (TfShape *shape, TfChildren *children, TfWeights *weights)
{
  TfArrangement *arrangement = g_atomic_rc_box_new (TfArrangement);
  uint32_t n_nodes = tf_tree_get_size (shape->tree);
  int64_t *ends = tf_new_large (int64_t, (size_t) children->first[n_nodes] + 1);

  for (uint32_t node = TF_ROOT; node < n_nodes; node++)
    {
      int64_t end = 0;

      for (uint32_t position = children->first[node]; position < children->first[node + 1];
           position++)
        ends[position] = end += weights->total[children->nodes[position]];
    }
  *arrangement = (TfArrangement){
    .shape = tf_shape_ref (shape),
    .children = tf_children_ref (children),
    .weights = tf_weights_ref (weights),
    .ends = ends,
  };
  return arrangement;
}

TfArrangement *
tf_arrangement_ref (TfArrangement *arrangement)
{
  return g_atomic_rc_box_acquire (arrangement);
}

static void
clear_arrangement (void *data)
{
  TfArrangement *arrangement = data;

  tf_shape_unref (arrangement->shape);
  tf_children_unref (arrangement->children);
  tf_weights_unref (arrangement->weights);
  g_free (arrangement->ends);
}

void
tf_arrangement_unref (TfArrangement *arrangement)
{
  g_atomic_rc_box_release_full (arrangement, clear_arrangement);
}

uint32_t
tf_arrangement_bisect (const TfArrangement *arrangement, uint32_t low, uint32_t high,
                       int64_t offset)
{
  while (low < high)
    {
      uint32_t middle = low + (high - low) / 2;

      if (arrangement->ends[middle] <= offset)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

TfViewport
tf_arrangement_get_viewport (const TfArrangement *arrangement, TfZoom zoom)
{
  const TfTree *tree = arrangement->shape->tree;
  const int64_t *total = arrangement->weights->total;
  double width = (double) total[zoom.node];
  int64_t origin = 0;

  for (uint32_t node = zoom.node; node != TF_ROOT; node = tf_tree_get_parent (tree, node))
    origin += arrangement->ends[tf_children_find_position (arrangement->children, tree, node)] -
              total[node];
  return (TfViewport){ .origin = origin,
                       .start = zoom.from * width,
                       .width = (zoom.to - zoom.from) * width };
}

TfZoom
tf_arrangement_get_zoom (const TfArrangement *arrangement, TfViewport viewport)
{
  const TfChildren *children = arrangement->children;
  const int64_t *total = arrangement->weights->total;
  double width = CLAMP (viewport.width, 1, (double) total[TF_ROOT]);
  uint32_t anchor = TF_ROOT;
  uint32_t node = TF_ROOT;
  int64_t origin = 0;
  double start;

  if (total[TF_ROOT] == 0)
    return TF_ZOOM_TO (TF_ROOT);
  viewport.start = CLAMP (viewport.start, (double) -viewport.origin,
                          (double) (total[TF_ROOT] - viewport.origin) - width);

  for (;;)
    {
      uint32_t end = children->first[node + 1];
      uint32_t position;

      start = tf_viewport_get_start (viewport, origin);
      position = tf_arrangement_bisect (arrangement, children->first[node], end,
                                        tf_weight_from_double (start));
      if (position == end || start + width > (double) arrangement->ends[position])
        break;

      node = children->nodes[position];
      origin += arrangement->ends[position] - total[node];
      if (total[node] < total[anchor])
        anchor = node;
    }
  return (TfZoom){ .node = anchor,
                   .from = start / (double) total[anchor],
                   .to = (start + width) / (double) total[anchor] };
}

uint32_t
tf_arrangement_find_callee (const TfArrangement *arrangement, uint32_t node)
{
  const TfChildren *children = arrangement->children;
  uint32_t heaviest = TF_NONE;
  int64_t most = 0;

  for (uint32_t position = children->first[node]; position < children->first[node + 1]; position++)
    if (arrangement->weights->total[children->nodes[position]] > most)
      {
        heaviest = children->nodes[position];
        most = arrangement->weights->total[heaviest];
      }
  return heaviest;
}

/* The first child of @parent that has weight, going by @step from @position; or TF_NONE. */
static uint32_t
scan_children (const TfArrangement *arrangement, uint32_t parent, int64_t position, int step)
{
  const TfChildren *children = arrangement->children;

  for (; position >= children->first[parent] && position < children->first[parent + 1];
       position += step)
    if (arrangement->weights->total[children->nodes[position]] > 0)
      return (uint32_t) position;
  return TF_NONE;
}

uint32_t
tf_arrangement_find_neighbor (const TfArrangement *arrangement, uint32_t node, int step)
{
  const TfTree *tree = arrangement->shape->tree;
  const TfChildren *children = arrangement->children;
  g_auto (TfIds) positions = tf_tree_get_path (tree, node);
  size_t depth = positions.length;
  bool is_entering = false;

  for (size_t i = 0; i < depth; i++)
    positions.items[i] = tf_children_find_position (children, tree, positions.items[i]);

  /* A depth-first walk from @node that goes no deeper than @node is. */
  while (positions.length > 0)
    {
      uint32_t *position = tf_vector_last (&positions);
      uint32_t parent = positions.length > 1 ? children->nodes[position[-1]] : TF_ROOT;
      int64_t edge = step > 0 ? children->first[parent] : (int64_t) children->first[parent + 1] - 1;

      *position = scan_children (arrangement, parent,
                                 is_entering ? edge : (int64_t) *position + step, step);
      is_entering = *position != TF_NONE;
      if (!is_entering)
        positions.length--;
      else if (positions.length == depth)
        return children->nodes[*position];
      else
        positions.length++;
    }
  return TF_NONE;
}
