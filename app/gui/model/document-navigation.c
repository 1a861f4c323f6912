/* A document's zoom, selection, hover and scroll position. */

#include "gui/model/document-private.h"

#include "query/path.h"

/* A frame under this share of the view is too narrow to find by eye. */
#define MIN_VISIBLE_SHARE 0.004

static const TfTimeline *
get_timeline (TfDocument *self)
{
  return self->scene != NULL ? self->scene->timeline : NULL;
}

static const TfNavigator *
get_navigator (TfDocument *self)
{
  return get_timeline (self) != NULL ? &tf_timeline_navigator : &tf_graph_navigator;
}

void
tf_document_resolve_step (TfDocument *self)
{
  if (self->scene != NULL)
    get_navigator (self)->resolve_step (self);
}

/* The same call in the timeline of a later snapshot, or TF_NONE. */
static uint32_t
find_same_block (const TfTimeline *old, uint32_t block, const TfTimeline *timeline)
{
  const TfRecording *before = old->view->recording;
  const TfRecording *now = timeline->view->recording;
  const TfFunction *function = tf_functions_get (old->view->shape->functions,
                                                 old->blocks[block].function);
  uint32_t wanted = tf_functions_find (timeline->view->shape->functions, function->name,
                                       function->module);
  int64_t start = old->blocks[block].start;

  if (before == now || before->start_time == TF_NO_TIME || now->start_time == TF_NO_TIME)
    return TF_NONE;
  if (!timeline->is_waterfall)
    start += before->start_time - now->start_time;
  for (uint32_t i = 0; i < timeline->n_blocks; i++)
    if (timeline->blocks[i].function == wanted && timeline->blocks[i].start == start)
      return i;
  return TF_NONE;
}

void
tf_document_take_scene (TfDocument *self, TfScene *scene)
{
  g_autoptr (TfScene) old = self->scene;
  const TfTimeline *old_timeline = old != NULL ? old->timeline : NULL;

  self->scene = scene;
  self->hovered = TF_NONE;
  if (old_timeline != scene->timeline)
    self->selected = old_timeline != NULL && scene->timeline != NULL &&
                             self->selected < old_timeline->n_blocks
                         ? find_same_block (old_timeline, self->selected, scene->timeline)
                         : TF_NONE;
  if ((old_timeline != NULL) != (scene->timeline != NULL))
    self->scroll = 0;
  tf_document_resolve_step (self);
}

/* What is selected in a timeline stays so in the graph. */
static TfChange
store_selection (TfDocument *self, uint32_t id)
{
  TfStep *step = tf_history_get_step (self->history);

  self->selected = id;
  step->has_selection = tf_document_get_selected_node (self) != TF_NONE;
  g_bytes_unref (step->selected_path);
  step->selected_path = step->has_selection ? tf_path_new (self->scene->view->shape,
                                                           tf_document_get_selected_node (self))
                                            : NULL;
  return TF_CHANGE_SELECTION;
}

TfZoom
tf_document_get_zoom (TfDocument *self)
{
  return self->zoom;
}

TfTimeRange
tf_document_get_time_zoom (TfDocument *self)
{
  return self->time_zoom;
}

void
tf_document_zoom_to (TfDocument *self, uint32_t id)
{
  TfChange changes = get_navigator (self)->zoom_to (self, id);

  tf_document_emit (self, changes | store_selection (self, id) | TF_CHANGE_REVEAL);
}

void
tf_document_reset_zoom (TfDocument *self)
{
  TfChange changes = get_navigator (self)->zoom_to (self, TF_NONE);

  /* Pressed again, Esc lets go of the selection too. */
  if (changes == 0)
    {
      changes = store_selection (self, TF_NONE);
      tf_document_set_spotlight (self, (TfSearchTerm){ 0 });
    }
  if (get_timeline (self) == NULL)
    self->scroll = 0;
  tf_document_emit (self, changes | TF_CHANGE_SCROLL);
}

void
tf_document_transform (TfDocument *self, const TfArrangement *arrangement, double factor,
                       double pivot, double shift)
{
  tf_document_emit (self,
                    get_navigator (self)->transform (self, arrangement, factor, pivot, shift) |
                        TF_CHANGE_GRADUAL);
}

static void
locate (TfDocument *self, const TfArrangement *arrangement, uint32_t id, double *left,
        double *right)
{
  get_navigator (self)->locate (self, arrangement, id, left, right);
  *left = CLAMP (*left, 0, 1);
  *right = CLAMP (*right, 0, 1);
}

void
tf_document_magnify (TfDocument *self, double factor)
{
  double left = 0;
  double right = 1;

  if (self->selected != TF_NONE)
    locate (self, NULL, self->selected, &left, &right);
  tf_document_emit (self,
                    get_navigator (self)->transform (self, NULL, factor, (left + right) / 2, 0));
}

uint32_t
tf_document_get_selected (TfDocument *self)
{
  return self->selected;
}

uint32_t
tf_document_get_selected_node (TfDocument *self)
{
  return get_timeline (self) != NULL && self->selected != TF_NONE
             ? get_timeline (self)->blocks[self->selected].node
             : self->selected;
}

const TfFunction *
tf_document_get_selected_function (TfDocument *self)
{
  if (self->selected == TF_NONE)
    return self->scene != NULL ? self->scene->view->shape->subject : NULL;
  if (get_timeline (self) != NULL)
    return tf_functions_get (self->scene->view->shape->functions,
                             get_timeline (self)->blocks[self->selected].function);
  return self->selected != TF_ROOT
             ? tf_shape_get_function (self->scene->view->shape, self->selected)
             : self->scene->view->shape->subject;
}

TfCaption
tf_document_describe (TfDocument *self, uint32_t id, const char *separator)
{
  if (get_timeline (self) == NULL)
    return tf_describe_frame (self->scene->view, id != TF_NONE ? id : TF_ROOT, separator);
  if (id == TF_NONE)
    return (TfCaption){ _ ("In view"), "", tf_describe_time (self->time_zoom) };
  return tf_describe_block (get_timeline (self), id, separator);
}

void
tf_document_select (TfDocument *self, uint32_t id)
{
  tf_document_emit (self, store_selection (self, id));
}

void
tf_document_reveal (TfDocument *self, const TfArrangement *arrangement, uint32_t id)
{
  TfChange changes = TF_CHANGE_REVEAL;
  double left;
  double right;

  locate (self, arrangement, id, &left, &right);
  if (right - left < MIN_VISIBLE_SHARE)
    changes |= get_navigator (self)->zoom_around (self, arrangement, id);
  tf_document_emit (self, changes | store_selection (self, id));
}

void
tf_document_reveal_function (TfDocument *self, const TfFunction *function)
{
  uint32_t id;

  if (tf_document_get_mode (self) == TF_MODE_CALLERS)
    {
      tf_document_show_callers (self, function);
      return;
    }

  id = get_navigator (self)->find_function (self,
                                            tf_functions_find (self->scene->view->shape->functions,
                                                               function->name, function->module));

  if (id == TF_NONE)
    return;
  tf_document_reveal (self, NULL, id);
  tf_document_set_hovered (self, id);
}

static void
step_subject (TfDocument *self, int step)
{
  const TfFunction *next =
      tf_search_step_function (self->scene->search, self->scene->view->shape,
                               self->scene->arrangements[TF_PART_WHOLE]->weights,
                               tf_document_get_subject (self), step);

  if (next != NULL)
    tf_document_show_callers (self, next);
}

void
tf_document_step_match (TfDocument *self, int step)
{
  uint32_t next;

  self->pending_match_step = self->working != NULL ? step : 0;
  if (self->working != NULL || self->scene == NULL || self->scene->search == NULL)
    return;
  if (tf_document_get_mode (self) == TF_MODE_CALLERS)
    step_subject (self, step);
  else if ((next = get_navigator (self)->find_match (self, step)) != TF_NONE)
    tf_document_reveal (self, NULL, next);
}

uint32_t
tf_document_get_hovered (TfDocument *self)
{
  return self->hovered;
}

void
tf_document_set_hovered (TfDocument *self, uint32_t id)
{
  if (self->hovered == id)
    return;
  self->hovered = id;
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
