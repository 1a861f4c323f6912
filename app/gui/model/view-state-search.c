/* A view state's search, and the highlight that a pane may put in its place. */

#include "gui/model/view-state-private.h"

#include "gui/model/scene-facts.h"

static bool
is_scene_coming (TfViewState *self)
{
  return tf_scene_builder_is_busy (self->builder) || tf_base_source_is_loading (self->base);
}

bool
tf_search_term_assign (TfSearchTerm *term, TfSearchTerm source)
{
  if (tf_search_term_is_empty (source))
    source = (TfSearchTerm){ 0 };
  if (tf_search_terms_equal (*term, source))
    return false;

  source.text = g_strdup (source.text);
  g_free ((char *) term->text);
  *term = source;
  return true;
}

TfSearchTerm
tf_view_state_get_search (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), (TfSearchTerm){ 0 });

  return self->search;
}

void
tf_view_state_set_search (TfViewState *self, TfSearchTerm term)
{
  g_return_if_fail (TF_IS_VIEW_STATE (self));

  if (!tf_search_term_assign (&self->search, term))
    return;
  if (tf_search_term_assign (&self->highlight, (TfSearchTerm){ 0 }))
    g_object_notify (G_OBJECT (self), "highlight");
  g_object_notify (G_OBJECT (self), "search");
  tf_view_state_rebuild (self);
}

TfSearchTerm
tf_view_state_get_highlight (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), (TfSearchTerm){ 0 });

  return self->highlight;
}

void
tf_view_state_set_highlight (TfViewState *self, TfSearchTerm term)
{
  g_return_if_fail (TF_IS_VIEW_STATE (self));

  if (!tf_search_term_assign (&self->highlight, term))
    return;
  g_object_notify (G_OBJECT (self), "highlight");
  tf_view_state_rebuild (self);
}

static void
show_callers_of_match (TfViewState *self, const TfScene *scene, int step)
{
  const TfFunction *next = tf_search_step_function (scene->search, tf_scene_get_shape (scene),
                                                    tf_scene_get_weights (scene, TF_PART_WHOLE),
                                                    tf_callers_get_function (self->callers), step);

  if (next != NULL)
    tf_view_state_show_callers (self, next);
}

void
tf_view_state_step_match (TfViewState *self, int step)
{
  const TfScene *scene;

  g_return_if_fail (TF_IS_VIEW_STATE (self));
  g_return_if_fail (step == 1 || step == -1);

  if (is_scene_coming (self))
    {
      self->pending_match_step = step;
      return;
    }

  self->pending_match_step = 0;
  scene = tf_view_state_get_scene (self);
  if (scene == NULL || scene->search == NULL)
    return;
  if (tf_view_state_get_step (self)->mode == TF_MODE_CALLERS)
    show_callers_of_match (self, scene, step);
  else
    tf_navigator_reveal_match (self->navigator, step);
}
