/* Finding one's way in a graph. Zoom and selection are kept as paths. */

#include "gui/model/document-private.h"

#include "query/path.h"

static const TfArrangement *
choose_arrangement (TfDocument *self, const TfArrangement *arrangement)
{
  return arrangement != NULL ? arrangement : self->scene->arrangements[TF_PART_WHOLE];
}

static void
resolve_step (TfDocument *self)
{
  const TfStep *step = tf_history_get_step (self->history);
  const TfView *view = self->scene->view;
  bool is_exact;

  self->zoom = TF_ZOOM_TO (tf_path_resolve (step->zoom_path, view->shape, self->scene->children,
                                            self->scene->arrangements[TF_PART_WHOLE]->weights,
                                            &is_exact));
  if (is_exact)
    self->zoom = (TfZoom){ self->zoom.node, step->zoom_from, step->zoom_to };

  self->selected = tf_path_resolve (step->selected_path, view->shape, self->scene->children,
                                    self->scene->arrangements[TF_PART_WHOLE]->weights, &is_exact);
  if (!is_exact || !step->has_selection)
    self->selected = TF_NONE;
}

static TfChange
store_zoom (TfDocument *self, TfZoom zoom, const char *gesture)
{
  TfStep *step;

  if (zoom.node == self->zoom.node && zoom.from == self->zoom.from && zoom.to == self->zoom.to)
    return 0;

  step = tf_history_add_step (self->history, gesture);
  g_bytes_unref (step->zoom_path);
  step->zoom_path = tf_path_new (self->scene->view->shape, zoom.node);
  step->zoom_from = zoom.from;
  step->zoom_to = zoom.to;
  self->zoom = zoom;
  return TF_CHANGE_ZOOM | TF_CHANGE_STATUS;
}

static TfChange
zoom_to (TfDocument *self, uint32_t node)
{
  return store_zoom (self, TF_ZOOM_TO (node != TF_NONE ? node : TF_ROOT), NULL);
}

static TfChange
transform (TfDocument *self, const TfArrangement *arrangement, double factor, double pivot,
           double shift)
{
  TfViewport viewport = tf_arrangement_get_viewport (choose_arrangement (self, arrangement),
                                                     self->zoom);
  double width = MAX (viewport.width / factor, 1);

  if (viewport.width == 0)
    return 0;
  viewport.start += (viewport.width - width) * pivot + width * shift;
  viewport.width = width;
  return store_zoom (self,
                     tf_arrangement_get_zoom (choose_arrangement (self, arrangement), viewport),
                     "transform");
}

/* One side may lack a node that the other has. */
static const TfArrangement *
find_arrangement (TfDocument *self, const TfArrangement *arrangement, uint32_t node)
{
  return choose_arrangement (self, arrangement != NULL && arrangement->weights->total[node] > 0
                                       ? arrangement
                                       : NULL);
}

static void
locate (TfDocument *self, const TfArrangement *arrangement, uint32_t node, double *left,
        double *right)
{
  TfViewport view = tf_arrangement_get_viewport (find_arrangement (self, arrangement, node),
                                                 self->zoom);
  TfViewport frame = tf_arrangement_get_viewport (find_arrangement (self, arrangement, node),
                                                  TF_ZOOM_TO (node));
  double width = MAX (view.width, G_MINFLOAT);

  *left = -tf_viewport_get_start (view, frame.origin) / width;
  *right = *left + frame.width / width;
}

/* To the widest caller under which @node is still easy to see. */
static TfChange
zoom_around (TfDocument *self, const TfArrangement *arrangement, uint32_t node)
{
  const TfTree *tree = self->scene->view->shape->tree;
  const int64_t *total = find_arrangement (self, arrangement, node)->weights->total;
  uint32_t context = node;

  while (context != TF_ROOT &&
         (double) total[tf_tree_get_parent (tree, context)] * TF_REVEALED_SHARE <=
             (double) total[node])
    context = tf_tree_get_parent (tree, context);
  return store_zoom (self, TF_ZOOM_TO (context), "reveal");
}

uint32_t
tf_document_find_selected_match (TfDocument *self)
{
  const TfSearch *search = self->scene != NULL && self->scene->timeline == NULL
                               ? self->scene->search
                               : NULL;

  for (uint32_t i = 0; search != NULL && self->selected != TF_NONE && i < search->matches.length;
       i++)
    if (search->matches.items[i] == self->selected)
      return i;
  return TF_NONE;
}

static uint32_t
find_match (TfDocument *self, int step)
{
  const TfIds *matches = &self->scene->search->matches;
  uint32_t current = tf_document_find_selected_match (self);

  if (matches->length == 0)
    return TF_NONE;
  if (current == TF_NONE)
    return matches->items[step > 0 ? 0 : matches->length - 1];
  return matches->items[(current + (step > 0 ? 1 : matches->length - 1)) % matches->length];
}

static uint32_t
find_function (TfDocument *self, uint32_t function)
{
  const TfTree *tree = self->scene->view->shape->tree;
  const int64_t *total = self->scene->arrangements[TF_PART_WHOLE]->weights->total;
  uint32_t best = TF_NONE;

  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (tree); node++)
    if (tf_tree_get_key (tree, node) == function &&
        total[node] > (best != TF_NONE ? total[best] : 0))
      best = node;
  return best;
}

const TfNavigator tf_graph_navigator = { resolve_step, zoom_to,       transform, locate,
                                         zoom_around,  find_function, find_match };
