/* A document whose input grows. Its load then never ends by itself, and sends snapshots. */

#include "gui/model/document-private.h"

typedef struct {
  GTask *task;
  TfRecording *snapshot; /* or NULL */
  TfWarnings warnings;
} Delivery;

static void
delivery_free (void *data)
{
  Delivery *delivery = data;

  g_object_unref (delivery->task);
  g_clear_pointer (&delivery->snapshot, tf_recording_unref);
  tf_warnings_clear (&delivery->warnings);
  g_free (delivery);
}

/* A snapshot does not cancel a query, or one that takes a second would never end. */
void
tf_document_advance (TfDocument *self)
{
  g_autoptr (TfRecording) recording = NULL;

  if (self->next_recording == NULL || self->working != NULL || self->is_dragging ||
      tf_document_is_paused (self))
    return;
  recording = g_steal_pointer (&self->next_recording);
  tf_document_take_recording (self, recording);
}

static gboolean
on_delivery (void *data)
{
  Delivery *delivery = data;
  TfDocument *self = g_task_get_source_object (delivery->task);

  if (g_task_get_cancellable (delivery->task) != self->loading)
    return G_SOURCE_REMOVE;

  self->has_caught_up = true;
  tf_replace_message (&self->load_error, NULL);
  tf_warnings_clear (&self->load_warnings);
  tf_warnings_extend (&self->load_warnings, &delivery->warnings);
  g_clear_pointer (&self->next_recording, tf_recording_unref);
  self->next_recording = g_steal_pointer (&delivery->snapshot);
  tf_document_advance (self);
  tf_document_emit (self, TF_CHANGE_STATUS);
  return G_SOURCE_REMOVE;
}

/* On the worker. */
static bool
deliver (TfRecording *snapshot, const TfWarnings *warnings, void *task, GError **error)
{
  Delivery *delivery = g_new (Delivery, 1);

  *delivery = (Delivery){ g_object_ref (task),
                          snapshot != NULL ? tf_recording_ref (snapshot) : NULL };
  tf_warnings_extend (&delivery->warnings, warnings);
  g_idle_add_full (G_PRIORITY_DEFAULT, on_delivery, delivery, delivery_free);
  return true;
}

TfFollowListener
tf_document_start_following (TfDocument *self, GTask *task)
{
  self->control = g_atomic_rc_box_new0 (TfFollowControl);
  self->control->duration = self->start.duration;
  self->has_caught_up = false;
  return (TfFollowListener){ g_atomic_rc_box_acquire (self->control), deliver, task };
}

bool
tf_document_has_pipe (TfDocument *self)
{
  for (guint i = 0; i < self->inputs->len; i++)
    if (((const TfInput *) self->inputs->pdata[i])->pipe != NULL)
      return true;
  return false;
}

bool
tf_document_can_follow (TfDocument *self)
{
  for (guint i = 0; i < self->inputs->len; i++)
    {
      const TfInput *input = self->inputs->pdata[i];

      if (input->path == NULL && (input->pipe == NULL || self->load_options != NULL))
        return self->control != NULL;
    }
  return self->take != TF_TAKE_FAILED;
}

bool
tf_document_is_following (TfDocument *self)
{
  return self->control != NULL;
}

bool
tf_document_is_stopping (TfDocument *self)
{
  return self->take == TF_TAKE_RUNNING ? self->is_take_stopped
                                       : self->control != NULL && self->control->is_stopped;
}

void
tf_document_set_following (TfDocument *self, bool follows)
{
  if (follows == tf_document_is_following (self) || tf_document_is_stopping (self))
    return;

  self->start.follows = follows;
  if (follows)
    tf_document_reload (self);
  else if (self->take == TF_TAKE_RUNNING)
    self->is_take_stopped = true;
  else
    self->control->is_stopped = true;
  tf_document_emit (self, TF_CHANGE_STATUS);
}

bool
tf_document_is_paused (TfDocument *self)
{
  return self->control != NULL && self->control->is_paused;
}

void
tf_document_set_paused (TfDocument *self, bool is_paused)
{
  if (self->control == NULL)
    return;
  self->control->is_paused = is_paused;
  tf_document_advance (self);
  tf_document_emit (self, TF_CHANGE_STATUS);
}

int64_t
tf_document_get_duration (TfDocument *self)
{
  return self->start.duration;
}

/* What was forgotten of a file can be read again. */
void
tf_document_set_duration (TfDocument *self, int64_t nanoseconds)
{
  bool is_longer = self->start.duration > 0 &&
                   (nanoseconds == 0 || nanoseconds > self->start.duration);

  if (self->control == NULL || tf_document_is_stopping (self))
    return;
  self->control->duration = self->start.duration = nanoseconds;
  self->control->is_paused = false;
  if (is_longer && tf_document_can_reload (self))
    tf_document_reload (self);
  tf_document_emit (self, TF_CHANGE_STATUS);
}
