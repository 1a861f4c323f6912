#include "base/workers.h"

#include <stdbool.h>

#define JOBS_PER_THREAD 4

typedef struct {
  void *job;
  bool is_done;
} Ticket;

struct TfWorkers {
  TfJobFunc work;
  TfJobFunc collect;
  void *data;

  unsigned n_threads;
  GThreadPool *pool;
  GQueue tickets;
  GMutex mutex;
  GCond job_done;
};

static void
run_job (void *item, void *data)
{
  Ticket *ticket = item;
  TfWorkers *workers = data;

  workers->work (ticket->job, workers->data);

  g_mutex_lock (&workers->mutex);
  ticket->is_done = true;
  g_cond_signal (&workers->job_done);
  g_mutex_unlock (&workers->mutex);
}

static void
collect_oldest (TfWorkers *workers)
{
  g_autofree Ticket *ticket = g_queue_pop_head (&workers->tickets);

  g_mutex_lock (&workers->mutex);
  while (!ticket->is_done)
    g_cond_wait (&workers->job_done, &workers->mutex);
  g_mutex_unlock (&workers->mutex);

  if (workers->collect != NULL)
    workers->collect (ticket->job, workers->data);
}

TfWorkers *
tf_workers_new (unsigned n_threads, TfJobFunc work, TfJobFunc collect, void *data)
{
  TfWorkers *workers = g_new (TfWorkers, 1);

  *workers = (TfWorkers){ .work = work, .collect = collect, .data = data, .n_threads = n_threads };
  g_mutex_init (&workers->mutex);
  g_cond_init (&workers->job_done);
  if (n_threads > 1)
    workers->pool = g_thread_pool_new (run_job, workers, (int) n_threads, FALSE, NULL);
  return workers;
}

void
tf_workers_add (TfWorkers *workers, void *job)
{
  Ticket *ticket;

  if (workers->pool == NULL)
    {
      workers->work (job, workers->data);
      if (workers->collect != NULL)
        workers->collect (job, workers->data);
      return;
    }

  if (workers->tickets.length >= workers->n_threads * JOBS_PER_THREAD)
    collect_oldest (workers);

  ticket = g_new (Ticket, 1);
  *ticket = (Ticket){ job, false };
  g_queue_push_tail (&workers->tickets, ticket);
  g_thread_pool_push (workers->pool, ticket, NULL);
}

void
tf_workers_finish (TfWorkers *workers)
{
  while (workers->tickets.length > 0)
    collect_oldest (workers);
  if (workers->pool != NULL)
    g_thread_pool_free (workers->pool, FALSE, TRUE);
  g_cond_clear (&workers->job_done);
  g_mutex_clear (&workers->mutex);
  g_free (workers);
}
