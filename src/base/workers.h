/* Runs jobs on several threads and collects them in the order they were added, so that the result
 * does not depend on how many threads there are. */

#pragma once

#include <glib.h>

typedef struct TfWorkers TfWorkers;
typedef void (*TfJobFunc) (void *job, void *data);

/* @work runs on any thread. @collect, if any, runs on the caller's, inside tf_workers_add() and
 * tf_workers_finish(), and owns the job. With one thread, all happens on the caller's. */
TfWorkers *tf_workers_new (unsigned n_threads, TfJobFunc work, TfJobFunc collect, void *data);

/* Waits while enough jobs are under way to keep the threads busy, which bounds memory. */
void tf_workers_add (TfWorkers *workers, void *job);

/* Collects every job that is left and frees @workers. */
void tf_workers_finish (TfWorkers *workers);
