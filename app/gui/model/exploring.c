#include "gui/model/exploring.h"

#include "gui/model/comparing.h"
#include "gui/model/properties.h"
#include "gui/model/scene-facts.h"
#include "options/comparison.h"

TfViewKind
tf_get_view_kind (TfViewState *state)
{
  TfMode mode = tf_view_state_get_mode (state);

  if (mode == TF_MODE_CALLERS)
    return TF_VIEW_KIND_CALLERS;
  if (mode == TF_MODE_TIMELINE)
    return TF_VIEW_KIND_TIMELINE;
  if (tf_options_compare (tf_view_state_get_options (state)))
    return TF_VIEW_KIND_COMPARE;
  return TF_VIEW_KIND_GRAPH;
}

static const TfFunction *
choose_function_for_callers (TfViewState *state)
{
  const TfScene *scene = tf_view_state_get_scene (state);
  TfNavigator *navigator = tf_view_state_get_active_navigator (state);
  const TfFunction *selected = tf_navigator_get_selected_function (navigator);

  if (selected != NULL)
    return selected;
  if (scene == NULL || scene->search == NULL || tf_view_state_get_mode (state) == TF_MODE_CALLERS)
    return NULL;
  return tf_search_step_function (scene->search, tf_scene_get_shape (scene),
                                  tf_scene_get_weights (scene, TF_PART_WHOLE), NULL, 1);
}

void
tf_switch_view (TfViewState *state, TfViewKind kind)
{
  TfEmptyReason reason = tf_view_state_get_empty_reason (state);
  bool has_comparison_failed = reason == TF_EMPTY_NO_BASE || reason == TF_EMPTY_ONE_UNIT;
  TfMode mode = tf_view_kind_get_mode (kind);

  g_return_if_fail (kind != TF_VIEW_KIND_AUTOMATIC);

  if (kind == TF_VIEW_KIND_CALLERS)
    {
      const TfFunction *function = choose_function_for_callers (state);

      if (function != NULL)
        tf_view_state_show_callers (state, function);
    }

  /* Callers and Timeline keep a comparison, unless it would leave them empty too. */
  if (mode == TF_MODE_GRAPH || has_comparison_failed)
    tf_set_comparing (state, kind == TF_VIEW_KIND_COMPARE);
  tf_view_state_set_mode (state, mode, TF_GESTURE_SWITCH_VIEW);
  tf_view_state_end_gesture (state);
}

const TfFunction *
tf_get_callers_function (TfViewState *state)
{
  if (tf_view_state_get_mode (state) != TF_MODE_CALLERS)
    return NULL;
  return tf_callers_get_function (tf_view_state_get_callers (state));
}

void
tf_go_to_function (TfViewState *state, const TfFunction *function)
{
  if (tf_view_state_get_mode (state) == TF_MODE_CALLERS)
    tf_view_state_show_callers (state, function);
  else
    tf_navigator_reveal_function (tf_view_state_get_navigator (state), function);
}

void
tf_reset_zoom_or_selection (TfViewState *state)
{
  TfNavigator *navigator = tf_view_state_get_active_navigator (state);

  if (tf_navigator_reset_zoom (navigator))
    return;
  tf_navigator_select (navigator, TF_NONE);
  tf_view_state_set_highlight (state, (TfSearchTerm){ 0 });
}

uint32_t
tf_find_selected_function (TfViewState *state)
{
  const TfScene *scene = tf_view_state_get_scene (state);
  const TfFunction *function = tf_navigator_get_selected_function (
      tf_view_state_get_active_navigator (state));

  return scene != NULL && function != NULL ? tf_scene_find_function (scene, function) : TF_NONE;
}

void
tf_watch_selected_function (TfViewState *state, GCallback callback, void *listener)
{
  tf_object_watch (state, callback, listener, "scene", "active-navigator", NULL);
  tf_object_watch (tf_view_state_get_navigator (state), callback, listener, "selected", NULL);
  for (TfHalf half = 0; half < TF_N_HALVES; half++)
    tf_object_watch (tf_callers_get_navigator (tf_view_state_get_callers (state), half), callback,
                     listener, "scene", "selected", NULL);
}
