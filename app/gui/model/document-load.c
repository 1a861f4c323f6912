/* Reads a document's inputs, off the main loop. */

#include "gui/model/document-private.h"

#include "import/format-table.h"
#include "remote/fetch.h"

typedef struct {
  GPtrArray *inputs;
  TfOptions *options;
  TfProgress *progress;
  TfFollowListener listener; /* without a control, it does not follow */
  TfWarnings warnings;
  GBytes *download;
} Load;

static void
load_free (void *data)
{
  Load *load = data;

  g_ptr_array_unref (load->inputs);
  tf_options_free (load->options);
  g_atomic_rc_box_release (load->progress);
  tf_warnings_clear (&load->warnings);
  g_clear_pointer (&load->listener.control, g_atomic_rc_box_release);
  g_bytes_unref (load->download);
  g_free (load);
}

static void
run_load (GTask *task, void *source, void *data, GCancellable *cancellable)
{
  Load *load = data;
  TfReadSettings settings = tf_options_get_read_settings (load->options);
  GError *error = NULL;
  TfRecording *recording = load->listener.control != NULL
                               ? tf_follow (load->inputs, &settings, load->listener, load->progress,
                                            &load->warnings, cancellable, &error)
                               : tf_fetch_and_load (load->inputs, load->options, &load->download,
                                                    load->progress, &load->warnings, cancellable,
                                                    &error);

  tf_task_return (task, recording, (GDestroyNotify) tf_recording_unref, error);
}

void
tf_document_take_recording (TfDocument *self, TfRecording *recording)
{
  g_autoptr (TfRecording) old = self->recording;

  self->recording = tf_recording_ref (recording);
  if (old == NULL)
    tf_document_choose_start (self);
  tf_document_query (self);
}

void
tf_document_stop_loading (TfDocument *self)
{
  g_cancellable_cancel (self->loading);
  g_clear_object (&self->loading);
  g_clear_pointer (&self->control, g_atomic_rc_box_release);
  g_clear_pointer (&self->next_recording, tf_recording_unref);
}

static void
on_load_done (GObject *source, GAsyncResult *result, void *data)
{
  TfDocument *self = TF_DOCUMENT (source);
  Load *load = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autoptr (TfRecording) recording = g_task_propagate_pointer (G_TASK (result), &error);

  if (g_task_get_cancellable (G_TASK (result)) != self->loading)
    return;

  tf_document_stop_loading (self);
  self->start.follows = false;
  tf_replace_message (&self->load_error, error);
  tf_warnings_clear (&self->load_warnings);
  tf_warnings_extend (&self->load_warnings, &load->warnings);
  if (recording != NULL)
    {
      g_bytes_unref (self->download);
      self->download = g_steal_pointer (&load->download);
      if (load->listener.control == NULL)
        tf_base_clear (&self->read_base);
      tf_document_take_recording (self, recording);
    }
  tf_document_emit (self, TF_CHANGE_STATUS);
}

void
tf_document_reload (TfDocument *self)
{
  Load *load = g_new0 (Load, 1);
  g_autoptr (GTask) task = NULL;

  tf_document_stop_loading (self);
  g_clear_pointer (&self->progress, g_atomic_rc_box_release);
  self->progress = g_atomic_rc_box_new0 (TfProgress);
  self->loading = g_cancellable_new ();

  load->inputs = g_ptr_array_ref (self->inputs);
  load->options = tf_options_copy (tf_document_get_options (self));
  g_clear_pointer (&self->load_options, tf_options_free);
  self->load_options = tf_options_copy (load->options);
  load->progress = g_atomic_rc_box_acquire (self->progress);

  task = g_task_new (self, self->loading, on_load_done, NULL);
  if (self->start.follows)
    load->listener = tf_document_start_following (self, task);
  g_task_set_task_data (task, load, load_free);
  g_task_run_in_thread (task, run_load);
  tf_document_emit (self, TF_CHANGE_STATUS);
}

void
tf_document_close (TfDocument *self)
{
  self->is_closed = true;
  self->is_take_stopped = true;
  tf_document_stop_loading (self);
  g_cancellable_cancel (self->working);
}

bool
tf_document_can_reload (TfDocument *self)
{
  return self->start.frozen == NULL && self->take != TF_TAKE_FAILED && !tf_document_has_pipe (self);
}

GBytes *
tf_document_get_download (TfDocument *self)
{
  return self->download;
}

bool
tf_document_reads_binaries (TfDocument *self)
{
  for (size_t i = 0; self->recording != NULL && i < self->recording->files.length; i++)
    if (g_str_equal (self->recording->files.items[i].format, tf_format_perf_data.name))
      return tf_document_can_reload (self);
  return false;
}

bool
tf_document_is_loading (TfDocument *self)
{
  return self->loading != NULL && !(self->control != NULL && self->has_caught_up);
}

bool
tf_document_is_working (TfDocument *self)
{
  return tf_document_is_loading (self) ||
         (self->working != NULL && (self->control == NULL || self->scene == NULL));
}

TfProgress *
tf_document_get_progress (TfDocument *self)
{
  return self->progress;
}

const char *
tf_document_get_load_error (TfDocument *self)
{
  return self->load_error;
}

GStrv
tf_document_list_warnings (TfDocument *self)
{
  g_auto (TfWarnings) warnings = { 0 };

  /* With a recording to show, a failed reload is only a warning. */
  if (self->load_error != NULL && self->recording != NULL)
    tf_warnings_add (&warnings, tf_document_can_reload (self) ? _ ("Could not reload: %s") : "%s",
                     self->load_error);
  tf_warnings_extend (&warnings, &self->load_warnings);
  tf_warnings_extend (&warnings, &self->take_warnings);

  if (self->scene != NULL)
    {
      tf_warnings_extend (&warnings, &self->scene->view->warnings);
      tf_warnings_extend (&warnings, &self->scene->view->notes);
    }
  else if (self->recording != NULL)
    tf_warnings_extend (&warnings, &self->recording->warnings);
  return tf_warnings_list (&warnings);
}
