#include "remote/many-traces.h"

#include "base/i18n.h"
#include "base/workers.h"

/* These threads mostly wait for the server. */
#define N_CONNECTIONS 8

/* After so many failures in a row, the server is taken to be down. */
#define MAX_FAILURES 16

typedef struct {
  const char *id;
  TfTracePage page;
  GError *error;
} Job;

typedef struct {
  TfGetTraceFunc get_trace;
  GAsyncQueue *idle_connections;
  TfDownload *download;
  size_t n_fetched;
  size_t n_failures_in_a_row;
  GError *first_failure;
} Batch;

static void
run_job (void *item, void *data)
{
  Job *job = item;
  const Batch *batch = data;
  TfConnection *connection = g_async_queue_pop (batch->idle_connections);

  batch->get_trace (connection, job->id, &job->page, &job->error);
  g_async_queue_push (batch->idle_connections, connection);
}

static void
collect_job (void *item, void *data)
{
  g_autofree Job *job = item;
  g_autoptr (GError) error = job->error;
  g_auto (TfTracePage) page = job->page;
  Batch *batch = data;

  if (error == NULL)
    {
      tf_download_add (batch->download, &page);
      tf_download_write_from (batch->download, INT64_MIN);
      batch->n_fetched++;
      batch->n_failures_in_a_row = 0;
      return;
    }

  batch->n_failures_in_a_row++;
  if (batch->first_failure == NULL)
    g_propagate_prefixed_error (&batch->first_failure, g_steal_pointer (&error), "%s: ", job->id);
}

static void
complain (const Batch *batch, size_t n_listed)
{
  size_t n_missing = n_listed - batch->n_fetched;
  g_autofree char *message = NULL;
  g_autofree char *reason = NULL;

  if (batch->first_failure == NULL)
    return;
  reason = tf_quote_server (tf_text (batch->first_failure->message));
  message = g_strdup_printf (
      tf_ngettext (
          "%zu of the %zu traces that were found could not be fetched, which may bias percentiles (%s)",
          "%zu of the %zu traces that were found could not be fetched, which may bias percentiles (first: %s)",
          n_missing),
      n_missing, n_listed, reason);
  tf_names_add (&batch->download->complaints, tf_text (message));
}

void
tf_get_many_traces (const TfConnection *connection, TfGetTraceFunc get_trace, GStrv ids,
                    TfDownload *download)
{
  GCancellable *cancellable = connection->settings.cancellable;
  g_autoptr (GAsyncQueue) idle = g_async_queue_new_full ((GDestroyNotify) tf_connection_free);
  Batch batch = { .get_trace = get_trace, .idle_connections = idle, .download = download };
  TfWorkers *workers;

  download->time = (TfTimeRange){ INT64_MIN, INT64_MAX };
  for (size_t i = 0; i < N_CONNECTIONS; i++)
    g_async_queue_push (idle, tf_connection_new (connection->search, connection->settings.progress,
                                                 cancellable));

  workers = tf_workers_new (N_CONNECTIONS, run_job, collect_job, &batch);
  for (size_t i = 0; ids[i] != NULL && batch.n_failures_in_a_row < MAX_FAILURES &&
                     !g_cancellable_is_cancelled (cancellable);
       i++)
    {
      Job *job = g_new0 (Job, 1);

      job->id = ids[i];
      tf_workers_add (workers, job);
    }
  tf_workers_finish (workers);

  complain (&batch, g_strv_length (ids));
  g_clear_error (&batch.first_failure);
}
