/* What a view state has to show: a scene, or the reason why there is none. */

#include "gui/model/view-state-private.h"

#include "gui/model/scene-facts.h"

static TfNavigator *
choose_navigator (TfViewState *self, TfNavigator *of_callers)
{
  if (tf_view_state_get_step (self)->mode == TF_MODE_CALLERS && of_callers != NULL)
    return of_callers;
  return self->navigator;
}

TfNavigator *
tf_view_state_get_active_navigator (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), NULL);

  return choose_navigator (self, tf_callers_get_active_navigator (self->callers));
}

TfNavigator *
tf_view_state_get_pointed_navigator (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), NULL);

  return choose_navigator (self, tf_callers_get_pointed_navigator (self->callers));
}

TfRecording *
tf_view_state_get_recording (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), NULL);

  return self->recording;
}

TfScene *
tf_view_state_get_scene (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), NULL);

  return tf_navigator_get_scene (self->navigator);
}

bool
tf_view_state_has_content (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), false);

  return tf_view_state_get_scene (self) != NULL && tf_view_state_get_empty_message (self) == NULL;
}

TfEmptyReason
tf_view_state_get_empty_reason (TfViewState *self)
{
  const TfScene *scene;

  g_return_val_if_fail (TF_IS_VIEW_STATE (self), TF_EMPTY_NONE);

  if (tf_view_state_get_empty_message (self) == NULL)
    return TF_EMPTY_NONE;
  if (tf_base_source_get_error (self->base) != NULL)
    return TF_EMPTY_NO_BASE;
  if (tf_scene_builder_get_error (self->builder) != NULL)
    return TF_EMPTY_NOTHING_LEFT;

  scene = tf_view_state_get_scene (self);
  if (scene->view->why_empty != NULL && tf_scene_compares_bands (scene) &&
      tf_scene_get_ranking (scene)->n_units == 1)
    return TF_EMPTY_ONE_UNIT;
  return TF_EMPTY_NOTHING_LEFT;
}

const char *
tf_view_state_get_empty_message (TfViewState *self)
{
  const TfScene *scene;

  g_return_val_if_fail (TF_IS_VIEW_STATE (self), NULL);

  scene = tf_view_state_get_scene (self);
  if (tf_base_source_get_error (self->base) != NULL)
    return tf_base_source_get_error (self->base);
  if (tf_scene_builder_get_error (self->builder) != NULL)
    return tf_scene_builder_get_error (self->builder);
  if (scene == NULL)
    return NULL;
  if (scene->view->why_empty == NULL && tf_view_state_get_step (self)->mode == TF_MODE_CALLERS)
    return tf_callers_get_error (self->callers);
  return scene->view->why_empty;
}

GStrv
tf_view_state_list_warnings (TfViewState *self)
{
  g_auto (TfWarnings) warnings = { 0 };
  const TfScene *scene;

  g_return_val_if_fail (TF_IS_VIEW_STATE (self), NULL);

  tf_loader_collect_warnings (self->loader, &warnings);
  if (tf_base_source_get_loader (self->base) != NULL)
    tf_loader_collect_warnings (tf_base_source_get_loader (self->base), &warnings);

  scene = tf_view_state_get_scene (self);
  if (scene != NULL)
    {
      tf_warnings_extend (&warnings, &scene->view->warnings);
      tf_warnings_extend (&warnings, &scene->view->notes);
    }
  else if (self->recording != NULL)
    tf_warnings_extend (&warnings, &self->recording->warnings);
  return tf_warnings_list (&warnings);
}

bool
tf_view_state_is_working (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), false);

  if (tf_loader_is_loading (self->loader) || tf_base_source_is_loading (self->base))
    return true;
  if (tf_loader_is_following (self->loader) && tf_view_state_get_scene (self) != NULL)
    return false;
  return tf_scene_builder_is_busy (self->builder) || tf_callers_is_working (self->callers);
}
