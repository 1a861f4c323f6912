#include "gui/model/history.h"

#include "query/path.h"

#define MAX_STEPS 200

struct TfHistory {
  GPtrArray *steps;
  int current;
  TfGesture gesture;
};

static void
step_free (void *data)
{
  TfStep *step = data;

  tf_options_free (step->options);
  g_clear_pointer (&step->function, g_bytes_unref);
  tf_position_clear (&step->position);
  g_clear_object (&step->held_base);
  g_strfreev (step->held_base_names);
  g_free (step);
}

static TfStep *
step_copy (const TfStep *step)
{
  TfStep *copy = g_new0 (TfStep, 1);

  copy->options = tf_options_copy (step->options);
  copy->mode = step->mode;
  copy->function = tf_path_ref (step->function);
  tf_position_assign (&copy->position, &step->position);
  g_set_object (&copy->held_base, step->held_base);
  copy->held_base_names = g_strdupv (step->held_base_names);
  return copy;
}

bool
tf_steps_have_same_scene (const TfStep *a, const TfStep *b)
{
  return a->mode == b->mode && tf_path_equal (a->function, b->function) &&
         a->held_base == b->held_base && tf_options_equal (a->options, b->options, TF_STAGE_ALL);
}

TfHistory *
tf_history_new (const TfOptions *options)
{
  TfHistory *history = g_new0 (TfHistory, 1);
  TfStep *first = g_new (TfStep, 1);

  *first = (TfStep){ .options = tf_options_copy (options), .position = TF_POSITION_HOME };
  history->steps = g_ptr_array_new_with_free_func (step_free);
  g_ptr_array_add (history->steps, first);
  history->gesture = TF_GESTURE_OPENING;
  return history;
}

void
tf_history_free (TfHistory *history)
{
  g_ptr_array_unref (history->steps);
  g_free (history);
}

TfStep *
tf_history_get_step (const TfHistory *history)
{
  return history->steps->pdata[history->current];
}

TfStep *
tf_history_add_step (TfHistory *history, TfGesture gesture)
{
  if (gesture == TF_GESTURE_NONE || gesture != history->gesture)
    {
      g_ptr_array_set_size (history->steps, history->current + 1);
      g_ptr_array_add (history->steps, step_copy (tf_history_get_step (history)));
      if (history->steps->len > MAX_STEPS)
        g_ptr_array_remove_index (history->steps, 0);
      history->current = (int) history->steps->len - 1;
    }
  history->gesture = gesture;
  return tf_history_get_step (history);
}

void
tf_history_end_gesture (TfHistory *history)
{
  history->gesture = TF_GESTURE_NONE;
}

bool
tf_history_can_move (const TfHistory *history, int offset)
{
  int target = history->current + offset;

  return target >= 0 && target < (int) history->steps->len;
}

void
tf_history_move (TfHistory *history, int offset)
{
  g_return_if_fail (tf_history_can_move (history, offset));

  history->current += offset;
  tf_history_end_gesture (history);
}
