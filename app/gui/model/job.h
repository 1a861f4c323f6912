/* Does one kind of work on a worker thread, for an owner that wants only the latest answer. One
 * piece of work runs at a time. Of those that are asked for meanwhile, only the last is done. */

#pragma once

#include <gio/gio.h>
#include <stdbool.h>

/* A piece of work is a structure with the question, and with room for the answer. */
typedef struct {
  void (*run) (void *work, GCancellable *cancellable); /* on the worker */
  void (*finish) (void *owner, void *work);            /* on the main thread, unless cancelled */
  GDestroyNotify free_work;
} TfJobFuncs;

typedef struct TfJob TfJob;

/* @funcs is static. */
TfJob *tf_job_new (const TfJobFuncs *funcs, void *owner);

/* Cancels all work. The owner hears no more of it. */
void tf_job_free (TfJob *job);

/* Takes over @work. What is running goes on, so that answers keep coming during a drag. */
void tf_job_request (TfJob *job, void *work);

/* Drops the work that runs and the one that waits. */
void tf_job_cancel (TfJob *job);

bool tf_job_is_busy (const TfJob *job);
