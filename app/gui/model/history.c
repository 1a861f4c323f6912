#include "gui/model/history.h"

#define MAX_STEPS 200

struct TfHistory {
  GPtrArray *steps;
  int position;
  const char *gesture;
};

static void
step_free (void *data)
{
  TfStep *step = data;

  tf_options_free (step->options);
  tf_base_clear (&step->lent_base);
  g_bytes_unref (step->zoom_path);
  g_bytes_unref (step->selected_path);
  g_bytes_unref (step->subject);
  g_free (step);
}

static TfStep *
step_copy (const TfStep *step)
{
  TfStep *copy = g_memdup2 (step, sizeof *step);

  copy->options = tf_options_copy (step->options);
  copy->lent_base = tf_base_new ((const char *const *) step->lent_base.names,
                                 step->lent_base.recording);
  if (copy->zoom_path != NULL)
    g_bytes_ref (copy->zoom_path);
  if (copy->selected_path != NULL)
    g_bytes_ref (copy->selected_path);
  if (copy->subject != NULL)
    g_bytes_ref (copy->subject);
  return copy;
}

TfHistory *
tf_history_new (const TfOptions *options)
{
  TfHistory *history = g_new0 (TfHistory, 1);
  TfStep *first = g_new (TfStep, 1);

  *first = (TfStep){ .options = tf_options_copy (options), .zoom_to = 1 };
  history->steps = g_ptr_array_new_with_free_func (step_free);
  g_ptr_array_add (history->steps, first);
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
  return history->steps->pdata[history->position];
}

TfStep *
tf_history_add_step (TfHistory *history, const char *gesture)
{
  if (gesture == NULL || g_strcmp0 (gesture, history->gesture) != 0)
    {
      g_ptr_array_set_size (history->steps, history->position + 1);
      g_ptr_array_add (history->steps, step_copy (tf_history_get_step (history)));
      if (history->steps->len > MAX_STEPS)
        g_ptr_array_remove_index (history->steps, 0);
      history->position = (int) history->steps->len - 1;
    }
  history->gesture = g_intern_string (gesture);
  return tf_history_get_step (history);
}

bool
tf_history_can_move (const TfHistory *history, int offset)
{
  return history->position + offset >= 0 && history->position + offset < (int) history->steps->len;
}

void
tf_history_move (TfHistory *history, int offset)
{
  if (tf_history_can_move (history, offset))
    history->position += offset;
  history->gesture = NULL;
}
