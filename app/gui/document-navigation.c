/* A document's zoom, selection, hover and scroll position. */

#include "document-private.h"

#include "query/path.h"

/* A frame under this share of the view is too narrow to find by eye, and is magnified to the other.
 */
#define MIN_VISIBLE_SHARE 0.004
#define REVEALED_SHARE 0.05

void
tf_document_resolve_step (TfDocument *self)
{
  const TfStep *step = tf_history_get_step (self->history);
  const TfView *view;
  bool is_exact;

  if (self->scene == NULL)
    return;

  view = self->scene->view;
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

static void
replace_path (TfDocument *self, GBytes **path, uint32_t node)
{
  g_bytes_unref (*path);
  *path = node != TF_NONE ? tf_path_new (self->scene->view->shape, node) : NULL;
}

/* Returns what changed. */
static TfChange
store_zoom (TfDocument *self, TfZoom zoom, const char *gesture)
{
  TfStep *step;

  if (self->scene == NULL ||
      (zoom.node == self->zoom.node && zoom.from == self->zoom.from && zoom.to == self->zoom.to))
    return 0;

  step = tf_history_add_step (self->history, gesture);
  replace_path (self, &step->zoom_path, zoom.node);
  step->zoom_from = zoom.from;
  step->zoom_to = zoom.to;
  self->zoom = zoom;
  return TF_CHANGE_ZOOM | TF_CHANGE_STATUS;
}

static TfChange
store_selection (TfDocument *self, uint32_t node)
{
  TfStep *step = tf_history_get_step (self->history);

  replace_path (self, &step->selected_path, node);
  step->has_selection = node != TF_NONE;
  self->selected = node;
  return TF_CHANGE_SELECTION;
}

TfZoom
tf_document_get_zoom (TfDocument *self)
{
  return self->zoom;
}

void
tf_document_zoom_to (TfDocument *self, uint32_t node)
{
  TfChange changes = store_zoom (self, TF_ZOOM_TO (node), NULL);

  tf_document_emit (self, changes | store_selection (self, node) | TF_CHANGE_REVEAL);
}

void
tf_document_reset_zoom (TfDocument *self)
{
  TfChange changes = store_zoom (self, TF_ZOOM_TO (TF_ROOT), NULL);

  /* Pressed again, Esc lets go of the selection too. */
  if (changes == 0)
    changes = store_selection (self, TF_NONE);
  self->scroll = 0;
  tf_document_emit (self, changes | TF_CHANGE_SCROLL);
}

static TfZoom
transform (TfDocument *self, const TfArrangement *arrangement, double factor, double pivot,
           double shift)
{
  TfViewport viewport = tf_arrangement_get_viewport (arrangement, self->zoom);
  double width = MAX (viewport.width / factor, 1);

  if (viewport.width == 0)
    return self->zoom;
  viewport.start += (viewport.width - width) * pivot + width * shift;
  viewport.width = width;
  return tf_arrangement_get_zoom (arrangement, viewport);
}

void
tf_document_transform (TfDocument *self, const TfArrangement *arrangement, double factor,
                       double pivot, double shift)
{
  tf_document_emit (self, store_zoom (self, transform (self, arrangement, factor, pivot, shift),
                                      "transform") |
                              TF_CHANGE_GRADUAL);
}

/* Where @node lies in the view, which goes from 0 to 1. */
static void
locate (TfDocument *self, const TfArrangement *arrangement, uint32_t node, double *left,
        double *right)
{
  TfViewport view = tf_arrangement_get_viewport (arrangement, self->zoom);
  TfViewport frame = tf_arrangement_get_viewport (arrangement, TF_ZOOM_TO (node));
  double width = MAX (view.width, G_MINFLOAT);

  *left = -tf_viewport_get_start (view, frame.origin) / width;
  *right = *left + frame.width / width;
  *left = CLAMP (*left, 0, 1);
  *right = CLAMP (*right, 0, 1);
}

void
tf_document_magnify (TfDocument *self, double factor)
{
  double left = 0;
  double right = 1;

  if (self->scene == NULL)
    return;
  if (self->selected != TF_NONE)
    locate (self, self->scene->arrangements[TF_PART_WHOLE], self->selected, &left, &right);
  tf_document_emit (self, store_zoom (self,
                                      transform (self, self->scene->arrangements[TF_PART_WHOLE],
                                                 factor, (left + right) / 2, 0),
                                      "transform"));
}

uint32_t
tf_document_get_selected (TfDocument *self)
{
  return self->selected;
}

void
tf_document_select (TfDocument *self, uint32_t node)
{
  tf_document_emit (self, store_selection (self, node));
}

/* The widest caller under which @node is still easy to see. */
static uint32_t
find_context (const TfArrangement *arrangement, uint32_t node)
{
  const TfTree *tree = arrangement->shape->tree;
  const int64_t *total = arrangement->weights->total;
  uint32_t context = node;

  while (context != TF_ROOT &&
         (double) total[tf_tree_get_parent (tree, context)] * REVEALED_SHARE <=
             (double) total[node])
    context = tf_tree_get_parent (tree, context);
  return context;
}

void
tf_document_reveal (TfDocument *self, const TfArrangement *arrangement, uint32_t node)
{
  TfChange changes = TF_CHANGE_REVEAL;
  double left;
  double right;

  if (arrangement->weights->total[node] == 0)
    arrangement = self->scene->arrangements[TF_PART_WHOLE];
  locate (self, arrangement, node, &left, &right);
  if (right - left < MIN_VISIBLE_SHARE)
    changes |= store_zoom (self, TF_ZOOM_TO (find_context (arrangement, node)), "reveal");
  tf_document_emit (self, changes | store_selection (self, node));
}

uint32_t
tf_document_find_selected_match (TfDocument *self)
{
  const TfSearch *search = self->scene != NULL ? self->scene->search : NULL;

  for (uint32_t i = 0; search != NULL && self->selected != TF_NONE && i < search->matches.length;
       i++)
    if (search->matches.items[i] == self->selected)
      return i;
  return TF_NONE;
}

void
tf_document_step_match (TfDocument *self, int step)
{
  const TfSearch *search = self->scene != NULL ? self->scene->search : NULL;
  uint32_t current = tf_document_find_selected_match (self);
  size_t count = search != NULL ? search->matches.length : 0;
  size_t next;

  self->pending_match_step = self->working != NULL ? step : 0;
  if (count == 0 || self->working != NULL)
    return;
  if (current == TF_NONE)
    next = step > 0 ? 0 : count - 1;
  else
    next = (current + (step > 0 ? 1 : count - 1)) % count;
  tf_document_reveal (self, self->scene->arrangements[TF_PART_WHOLE], search->matches.items[next]);
}

uint32_t
tf_document_get_hovered (TfDocument *self)
{
  return self->hovered;
}

void
tf_document_set_hovered (TfDocument *self, uint32_t node)
{
  if (self->hovered == node)
    return;
  self->hovered = node;
  tf_document_emit (self, TF_CHANGE_HOVER);
}

double
tf_document_get_scroll (TfDocument *self)
{
  return self->scroll;
}

void
tf_document_set_scroll (TfDocument *self, double rows)
{
  if (self->scroll == rows)
    return;
  self->scroll = rows;
  tf_document_emit (self, TF_CHANGE_SCROLL);
}
