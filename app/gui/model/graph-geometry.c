#include "gui/model/graph-geometry.h"

#include "gui/model/scene-facts.h"
#include "query/path.h"

static uint32_t
resolve_path (const TfScene *scene, GBytes *path, bool *is_exact)
{
  return tf_path_resolve (path, tf_scene_get_shape (scene), scene->children,
                          tf_scene_get_weights (scene, TF_PART_WHOLE), is_exact);
}

TfZoom
tf_graph_resolve_zoom (const TfScene *scene, const TfPosition *position)
{
  bool is_exact;
  uint32_t node = resolve_path (scene, position->zoom_path, &is_exact);

  if (!is_exact)
    return TF_ZOOM_TO (node);
  return (TfZoom){ .node = node, .from = position->zoom_from, .to = position->zoom_to };
}

uint32_t
tf_graph_resolve_selection (const TfScene *scene, const TfPosition *position)
{
  bool is_exact;
  uint32_t node = resolve_path (scene, position->selected_path, &is_exact);

  return position->has_selection && is_exact ? node : TF_NONE;
}

TfZoom
tf_graph_transform_zoom (const TfScene *scene, TfPart part, TfZoom zoom, double factor,
                         double pivot, double shift)
{
  const TfArrangement *arrangement = scene->arrangements[part];
  TfViewport viewport = tf_arrangement_get_viewport (arrangement, zoom);
  double width = MAX (viewport.width / factor, 1);

  if (viewport.width == 0)
    return zoom;
  viewport.start += (viewport.width - width) * pivot + width * shift;
  viewport.width = width;
  return tf_arrangement_get_zoom (arrangement, viewport);
}

/* One side of a comparison may lack a node that the other has. */
static const TfArrangement *
find_arrangement (const TfScene *scene, TfPart part, uint32_t node)
{
  bool has_node = tf_scene_get_weights (scene, part)->total[node] > 0;

  return scene->arrangements[has_node ? part : TF_PART_WHOLE];
}

void
tf_graph_locate_node (const TfScene *scene, TfPart part, TfZoom zoom, uint32_t node, double *left,
                      double *right)
{
  const TfArrangement *arrangement = find_arrangement (scene, part, node);
  TfViewport view = tf_arrangement_get_viewport (arrangement, zoom);
  TfViewport frame = tf_arrangement_get_viewport (arrangement, TF_ZOOM_TO (node));
  double width = MAX (view.width, G_MINFLOAT);

  *left = -tf_viewport_get_start (view, frame.origin) / width;
  *right = *left + frame.width / width;
}

TfZoom
tf_graph_zoom_around (const TfScene *scene, TfPart part, uint32_t node, double min_share)
{
  const int64_t *total = find_arrangement (scene, part, node)->weights->total;
  uint32_t context = node;

  while (context != TF_ROOT)
    {
      uint32_t caller = tf_tree_get_parent (tf_scene_get_tree (scene), context);

      if ((double) total[caller] * min_share > (double) total[node])
        break;
      context = caller;
    }
  return TF_ZOOM_TO (context);
}

uint32_t
tf_graph_find_widest (const TfScene *scene, uint32_t function)
{
  const TfTree *tree = tf_scene_get_tree (scene);
  const int64_t *total = tf_scene_get_weights (scene, TF_PART_WHOLE)->total;
  uint32_t widest = TF_NONE;
  int64_t widest_total = 0;

  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (tree); node++)
    if (tf_tree_get_key (tree, node) == function && total[node] > widest_total)
      {
        widest = node;
        widest_total = total[node];
      }
  return widest;
}

uint32_t
tf_graph_find_most_grown (const TfScene *scene, uint32_t function)
{
  const TfTree *tree = tf_scene_get_tree (scene);
  const TfWeights *base = tf_scene_get_weights (scene, TF_PART_BASE);
  const TfWeights *other = tf_scene_get_weights (scene, TF_PART_OTHER);
  uint32_t best = tf_graph_find_widest (scene, function);
  double most = 0;

  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (tree); node++)
    {
      double growth = tf_weights_get_amount (other, other->total[node]) -
                      tf_weights_get_amount (base, base->total[node]);

      if (tf_tree_get_key (tree, node) == function && growth > most)
        {
          best = node;
          most = growth;
        }
    }
  return best;
}

uint32_t
tf_graph_find_match_index (const TfScene *scene, uint32_t node)
{
  if (scene->search == NULL || node == TF_NONE)
    return TF_NONE;
  for (uint32_t i = 0; i < scene->search->matches.length; i++)
    if (scene->search->matches.items[i] == node)
      return i;
  return TF_NONE;
}

uint32_t
tf_graph_find_next_match (const TfScene *scene, uint32_t node, int step)
{
  const TfIds *matches = &scene->search->matches;
  uint32_t index = tf_graph_find_match_index (scene, node);
  size_t last = matches->length - 1;

  if (matches->length == 0)
    return TF_NONE;
  if (step > 0)
    return matches->items[index == TF_NONE || index == last ? 0 : index + 1];
  return matches->items[index == TF_NONE || index == 0 ? last : index - 1];
}
