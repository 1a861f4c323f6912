#include "gui/model/job.h"

/* The owner has one reference, and the work that runs has another. */
struct TfJob {
  const TfJobFuncs *funcs;
  void *owner;

  void *running; /* or NULL */
  GCancellable *cancellable;
  void *next; /* or NULL */
};

static void on_work_done (GObject *source, GAsyncResult *result, void *data);

static void
run_work (GTask *task, void *source, void *data, GCancellable *cancellable)
{
  const TfJob *job = data;

  job->funcs->run (job->running, cancellable);
  g_task_return_boolean (task, TRUE);
}

static void
start_next (TfJob *job)
{
  g_autoptr (GTask) task = NULL;

  if (job->running != NULL || job->next == NULL)
    return;

  job->running = g_steal_pointer (&job->next);
  job->cancellable = g_cancellable_new ();
  task = g_task_new (NULL, job->cancellable, on_work_done, g_rc_box_acquire (job));
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, run_work);
}

static void
on_work_done (GObject *source, GAsyncResult *result, void *data)
{
  TfJob *job = data;
  g_autoptr (GCancellable) cancellable = g_steal_pointer (&job->cancellable);
  void *work = g_steal_pointer (&job->running);

  start_next (job);
  if (!g_cancellable_is_cancelled (cancellable))
    job->funcs->finish (job->owner, work);
  job->funcs->free_work (work);
  g_rc_box_release (job);
}

TfJob *
tf_job_new (const TfJobFuncs *funcs, void *owner)
{
  TfJob *job = g_rc_box_new0 (TfJob);

  job->funcs = funcs;
  job->owner = owner;
  return job;
}

void
tf_job_free (TfJob *job)
{
  tf_job_cancel (job);
  g_rc_box_release (job);
}

void
tf_job_request (TfJob *job, void *work)
{
  g_clear_pointer (&job->next, job->funcs->free_work);
  job->next = work;
  start_next (job);
}

void
tf_job_cancel (TfJob *job)
{
  g_cancellable_cancel (job->cancellable);
  g_clear_pointer (&job->next, job->funcs->free_work);
}

bool
tf_job_is_busy (const TfJob *job)
{
  return job->running != NULL;
}
