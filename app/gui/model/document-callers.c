/* The two halves of the Callers view. */

#include "gui/model/document-private.h"

#include "query/path.h"

static void
on_half_changed (TfDocument *self, TfChange changes, TfDocument *half)
{
  TfDocument *other = self->halves[!half->half];

  if (!(changes & TF_CHANGE_SCENE) && half->selected != TF_NONE &&
      (changes & (TF_CHANGE_SELECTION | TF_CHANGE_ZOOM)))
    {
      self->active_half = half;
      if (other->selected != TF_NONE)
        tf_document_select (other, TF_NONE);
    }
  else if (changes & TF_CHANGE_GRADUAL)
    self->active_half = half;

  if (tf_document_get_mode (self) == TF_MODE_CALLERS)
    tf_document_emit (self, changes & (TF_CHANGE_HOVER | TF_CHANGE_SELECTION | TF_CHANGE_STATUS));
}

TfDocument *
tf_document_get_half (TfDocument *self, TfHalf half)
{
  for (TfHalf i = 0; i < TF_N_HALVES && self->halves[i] == NULL; i++)
    {
      self->halves[i] = g_object_new (TF_TYPE_DOCUMENT, NULL);
      self->active_half = self->halves[TF_HALF_CALLERS];
      self->halves[i]->history = tf_history_new (tf_document_get_options (self));
      self->halves[i]->whole = self;
      self->halves[i]->half = i;
      g_signal_connect_swapped (self->halves[i], "changed", G_CALLBACK (on_half_changed), self);
    }
  return self->halves[half];
}

bool
tf_document_is_half (TfDocument *self, TfHalf *half)
{
  *half = self->half;
  return self->inputs == NULL;
}

void
tf_document_update_halves (TfDocument *self)
{
  GBytes *subject = tf_history_get_step (self->history)->subject;

  for (TfHalf i = 0; i < TF_N_HALVES && tf_document_get_mode (self) == TF_MODE_CALLERS; i++)
    {
      TfDocument *half = tf_document_get_half (self, i);

      /* Another function starts with no zoom. */
      if (!tf_path_equal (subject, tf_history_get_step (half->history)->subject))
        {
          tf_history_free (half->history);
          half->history = tf_history_new (tf_document_get_options (self));
          tf_history_get_step (half->history)->subject = subject != NULL ? g_bytes_ref (subject)
                                                                         : NULL;
          half->scroll = 0;
        }
      tf_document_query (half);
    }
}

void
tf_document_release_halves (TfDocument *self)
{
  for (TfHalf i = 0; i < TF_N_HALVES && self->halves[i] != NULL; i++)
    {
      g_signal_handlers_disconnect_by_data (self->halves[i], self);
      tf_document_close (self->halves[i]);
      self->halves[i]->whole = NULL;
      g_clear_object (&self->halves[i]);
    }
  self->active_half = NULL;
}

TfDocument *
tf_document_get_active (TfDocument *self, bool follows_pointer)
{
  if (tf_document_get_mode (self) != TF_MODE_CALLERS || self->active_half == NULL)
    return self;
  for (TfHalf i = 0; i < TF_N_HALVES && follows_pointer; i++)
    if (self->halves[i]->hovered != TF_NONE)
      return self->halves[i];
  return self->active_half->scene != NULL ? self->active_half : self;
}

const TfFunction *
tf_document_get_subject (TfDocument *self)
{
  TfDocument *active = tf_document_get_active (self, false);

  return active->scene != NULL ? active->scene->view->shape->subject : NULL;
}

void
tf_document_show_callers (TfDocument *self, const TfFunction *function)
{
  TfDocument *whole = self->whole != NULL ? self->whole : self;
  const TfStep *old = tf_history_get_step (whole->history);
  g_autoptr (GBytes) subject = tf_path_new_for_function (function);
  TfStep *step;

  if (old->mode == TF_MODE_CALLERS && tf_path_equal (old->subject, subject))
    return;

  step = tf_history_add_step (whole->history, NULL);
  g_bytes_unref (step->subject);
  step->subject = g_steal_pointer (&subject);
  step->mode = TF_MODE_CALLERS;
  tf_document_query (whole);
  tf_document_emit (whole, TF_CHANGE_OPTIONS | TF_CHANGE_STATUS);
}
