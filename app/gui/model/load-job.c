#include "gui/model/load-job.h"

#include "remote/fetch.h"

/* The owner, the worker and each message on its way hold a reference. */
struct TfLoadJob {
  GPtrArray *inputs;
  TfOptions *options;
  bool follows;
  TfFollowControl control;
  TfProgress progress;
  GCancellable *cancellable;
  TfLoadListener listener;
};

/* From the worker to the main thread. */
typedef struct {
  TfLoadJob *job;
  TfLoadResult result;
  bool is_last;
} Message;

static void
job_clear (void *data)
{
  TfLoadJob *job = data;

  g_ptr_array_unref (job->inputs);
  tf_options_free (job->options);
  g_object_unref (job->cancellable);
}

static void
job_unref (void *job)
{
  g_atomic_rc_box_release_full (job, job_clear);
}

static Message *
message_new (TfLoadJob *job)
{
  Message *message = g_new0 (Message, 1);

  message->job = g_atomic_rc_box_acquire (job);
  return message;
}

static void
message_free (void *data)
{
  Message *message = data;

  g_clear_pointer (&message->result.recording, tf_recording_unref);
  tf_warnings_clear (&message->result.warnings);
  g_clear_pointer (&message->result.download, g_bytes_unref);
  g_clear_error (&message->result.error);
  job_unref (message->job);
  g_free (message);
}

static gboolean
receive_message (void *data)
{
  const Message *message = data;
  const TfLoadListener *listener = &message->job->listener;

  if (g_cancellable_is_cancelled (message->job->cancellable))
    return G_SOURCE_REMOVE;

  if (message->is_last)
    listener->on_finished (listener->data, &message->result);
  else
    listener->on_snapshot (listener->data, &message->result);
  return G_SOURCE_REMOVE;
}

/* The end goes the same way as the snapshots, so that it cannot overtake them. */
static void
send_message (Message *message)
{
  g_idle_add_full (G_PRIORITY_DEFAULT, receive_message, message, message_free);
}

static bool
send_snapshot (TfRecording *snapshot, const TfWarnings *warnings, void *job, GError **error)
{
  Message *message = message_new (job);

  if (snapshot != NULL)
    message->result.recording = tf_recording_ref (snapshot);
  tf_warnings_extend (&message->result.warnings, warnings);
  send_message (message);
  return true;
}

static void
run_job (GTask *task, void *source, void *data, GCancellable *cancellable)
{
  TfLoadJob *job = data;
  Message *message = message_new (job);
  TfLoadResult *result = &message->result;

  if (job->follows)
    {
      TfReadSettings settings = tf_options_get_read_settings (job->options);
      TfFollowListener listener = { .control = &job->control, .show = send_snapshot, .data = job };

      result->recording = tf_follow (job->inputs, &settings, listener, &job->progress,
                                     &result->warnings, cancellable, &result->error);
    }
  else
    result->recording = tf_fetch_and_load (job->inputs, job->options, &result->download,
                                           &job->progress, &result->warnings, cancellable,
                                           &result->error);

  message->is_last = true;
  send_message (message);
  g_task_return_boolean (task, TRUE);
}

TfLoadJob *
tf_load_job_start (GPtrArray *inputs, const TfOptions *options, bool follows, int64_t duration,
                   TfLoadListener listener)
{
  TfLoadJob *job = g_atomic_rc_box_new0 (TfLoadJob);
  g_autoptr (GTask) task = NULL;

  /* A list of its own, since ThreadSanitizer cannot see the references to a shared one. */
  job->inputs = tf_input_array_new ();
  for (guint i = 0; i < inputs->len; i++)
    g_ptr_array_add (job->inputs, tf_input_ref (inputs->pdata[i]));
  job->options = tf_options_copy (options);
  job->follows = follows;
  job->control.duration = duration;
  job->cancellable = g_cancellable_new ();
  job->listener = listener;

  task = g_task_new (NULL, job->cancellable, NULL, NULL);
  g_task_set_task_data (task, g_atomic_rc_box_acquire (job), job_unref);
  g_task_run_in_thread (task, run_job);
  return job;
}

void
tf_load_job_free (TfLoadJob *job)
{
  g_cancellable_cancel (job->cancellable);
  job_unref (job);
}

TfProgress *
tf_load_job_get_progress (TfLoadJob *job)
{
  return &job->progress;
}

TfFollowControl *
tf_load_job_get_follow_control (TfLoadJob *job)
{
  return job->follows ? &job->control : NULL;
}
