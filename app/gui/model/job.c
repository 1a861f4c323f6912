#include "gui/model/job.h"

#include <errno.h>
#include <unistd.h>

/* Several jobs start with a new picture. At the main thread's priority, they would take most of a
 * small machine from it, just while it lays that picture out. */
#define NICENESS 5

/* The owner has one reference, and the work that runs has another. */
struct TfJob {
  const TfJobFuncs *funcs;
  void *owner;

  void *running; /* or NULL */
  GCancellable *cancellable;
  void *next; /* or NULL */
};

static void on_work_done (GObject *source, GAsyncResult *result, void *data);

/* On Linux, nice() applies to one thread, and cannot be undone. So the thread is not of a pool. */
static void *
run_work (void *data)
{
  g_autoptr (GTask) task = data;
  const TfJob *job = g_task_get_task_data (task);

  if (nice (NICENESS) < 0)
    g_debug ("Could not lower the priority of a job: %s", g_strerror (errno));
  job->funcs->run (job->running, g_task_get_cancellable (task));
  g_task_return_boolean (task, TRUE);
  return NULL;
}

static void
start_next (TfJob *job)
{
  GTask *task;

  if (job->running != NULL || job->next == NULL)
    return;

  job->running = g_steal_pointer (&job->next);
  job->cancellable = g_cancellable_new ();
  task = g_task_new (NULL, job->cancellable, on_work_done, g_rc_box_acquire (job));
  g_task_set_task_data (task, job, NULL);
  g_thread_unref (g_thread_new ("job", run_work, task));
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
