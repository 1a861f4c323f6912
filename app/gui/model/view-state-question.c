/* The options and the mode of a view state, and the steps that Back and Forward go through. */

#include "gui/model/view-state-private.h"

#include "query/defaults.h"
#include "query/path.h"

static void
save_position (TfViewState *self)
{
  tf_position_assign (&tf_view_state_get_step (self)->position,
                      tf_navigator_get_position (self->navigator));
}

TfStep *
tf_view_state_add_step (TfViewState *self, TfGesture gesture)
{
  save_position (self);
  return tf_history_add_step (self->history, gesture);
}

static void
move_in_history (TfViewState *self, int offset)
{
  const TfStep *old = tf_view_state_get_step (self);
  const TfStep *step;

  save_position (self);
  tf_history_move (self->history, offset);
  step = tf_view_state_get_step (self);

  if (tf_steps_have_same_scene (old, step))
    {
      tf_navigator_go_to (self->navigator, &step->position);
      tf_view_state_refine_after_zoom (self);
      tf_view_state_notify_changes (self);
    }
  else
    {
      tf_navigator_go_to_in_next_scene (self->navigator, &step->position);
      tf_view_state_apply_options (self);
    }
}

const TfOptions *
tf_view_state_get_options (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), NULL);

  return tf_view_state_get_step (self)->options;
}

void
tf_view_state_set_options (TfViewState *self, const TfOptions *options, TfGesture gesture)
{
  const TfOptions *old;
  TfStep *step;

  g_return_if_fail (TF_IS_VIEW_STATE (self));
  g_return_if_fail (options != NULL);

  old = tf_view_state_get_step (self)->options;
  if (tf_options_equal (options, old, TF_STAGE_ALL))
    return;

  if (gesture == TF_GESTURE_SWITCH_VIEW && tf_options_compare (old) &&
      !tf_options_compare (options))
    {
      g_clear_pointer (&self->last_comparison, tf_options_free);
      self->last_comparison = tf_options_copy (old);
    }

  step = tf_view_state_add_step (self, gesture);
  tf_options_free (step->options);
  step->options = tf_options_copy (options);
  tf_view_state_apply_options (self);
}

bool
tf_view_state_add_option (TfViewState *self, TfOption option, const char *value, GError **error)
{
  g_autoptr (TfOptions) options = NULL;

  g_return_val_if_fail (TF_IS_VIEW_STATE (self), false);
  g_return_val_if_fail (option < TF_N_OPTIONS && value != NULL, false);

  if (tf_options_has (tf_view_state_get_step (self)->options, option, value))
    return true;

  options = tf_options_copy (tf_view_state_get_step (self)->options);
  if (!tf_options_add (options, option, value, error))
    return false;
  tf_view_state_set_options (self, options, TF_GESTURE_NONE);
  return true;
}

void
tf_view_state_remove_option (TfViewState *self, TfOption option, const char *value)
{
  g_autoptr (TfOptions) options = NULL;

  g_return_if_fail (TF_IS_VIEW_STATE (self));
  g_return_if_fail (option < TF_N_OPTIONS);

  options = tf_options_copy (tf_view_state_get_step (self)->options);
  tf_options_remove (options, option, value);
  tf_view_state_set_options (self, options, TF_GESTURE_NONE);
}

/* The names may be the same as before while what they stand for is not, so this is always a step.
 */
void
tf_view_state_set_base (TfViewState *self, const char *const *names, TfRecording *recording)
{
  TfStep *step;

  g_return_if_fail (TF_IS_VIEW_STATE (self));
  g_return_if_fail (names != NULL && names[0] != NULL);
  g_return_if_fail (self->recording != NULL);

  step = tf_view_state_add_step (self, TF_GESTURE_NONE);
  tf_options_replace (step->options, NULL, TF_STAGE_BAND | TF_STAGE_COMPARISON);
  for (size_t i = 0; names[i] != NULL; i++)
    tf_options_add (step->options, TF_OPTION_BASE_INPUT, names[i], NULL);
  tf_defaults_apply_on_new_base (step->options, self->recording);

  tf_base_source_forget (self->base);
  g_clear_object (&step->held_base);
  g_clear_pointer (&step->held_base_names, g_strfreev);
  if (recording != NULL)
    {
      step->held_base = tf_loader_new_for_recording (names[0], recording);
      step->held_base_names = g_strdupv ((GStrv) names);
    }
  tf_view_state_apply_options (self);
}

const TfOptions *
tf_view_state_get_last_comparison (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), NULL);

  return self->last_comparison;
}

TfMode
tf_view_state_get_mode (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), TF_MODE_GRAPH);

  return tf_view_state_get_step (self)->mode;
}

void
tf_view_state_set_mode (TfViewState *self, TfMode mode, TfGesture gesture)
{
  g_return_if_fail (TF_IS_VIEW_STATE (self));

  if (mode == tf_view_state_get_step (self)->mode)
    return;
  tf_view_state_add_step (self, gesture)->mode = mode;
  tf_view_state_rebuild (self);
}

void
tf_view_state_show_callers (TfViewState *self, const TfFunction *function)
{
  g_autoptr (GBytes) path = NULL;
  TfStep *step;

  g_return_if_fail (TF_IS_VIEW_STATE (self));
  g_return_if_fail (function != NULL);

  path = tf_path_new_for_function (function);
  if (tf_view_state_get_step (self)->mode == TF_MODE_CALLERS &&
      tf_path_equal (tf_view_state_get_step (self)->function, path))
    return;

  step = tf_view_state_add_step (self, TF_GESTURE_NONE);
  g_clear_pointer (&step->function, g_bytes_unref);
  step->function = g_steal_pointer (&path);
  step->mode = TF_MODE_CALLERS;
  tf_view_state_rebuild (self);
}

bool
tf_view_state_can_go_back (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), false);

  return tf_history_can_move (self->history, -1);
}

bool
tf_view_state_can_go_forward (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), false);

  return tf_history_can_move (self->history, 1);
}

void
tf_view_state_go_back (TfViewState *self)
{
  g_return_if_fail (tf_view_state_can_go_back (self));

  move_in_history (self, -1);
}

void
tf_view_state_go_forward (TfViewState *self)
{
  g_return_if_fail (tf_view_state_can_go_forward (self));

  move_in_history (self, 1);
}

void
tf_view_state_end_gesture (TfViewState *self)
{
  g_return_if_fail (TF_IS_VIEW_STATE (self));

  tf_history_end_gesture (self->history);
}

void
tf_view_state_begin_drag (TfViewState *self)
{
  g_return_if_fail (TF_IS_VIEW_STATE (self));

  self->is_dragging = true;
}

void
tf_view_state_end_drag (TfViewState *self)
{
  g_return_if_fail (TF_IS_VIEW_STATE (self));

  if (!self->is_dragging)
    return;
  self->is_dragging = false;
  tf_history_end_gesture (self->history);
  tf_view_state_rebuild (self);
}
