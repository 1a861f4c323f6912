/* One reading of a loader's inputs on a worker thread, from its start to its end. A job that
 * follows its inputs also sends snapshots on the way. This is all that a TfLoader shares with a
 * thread. */

#pragma once

#include "base/progress.h"
#include "follow/follow.h"
#include "options/options.h"

/* What a job has to tell. The listener borrows it. */
typedef struct {
  TfRecording *recording; /* NULL after a failure, or while there is nothing to show yet */
  TfWarnings warnings;    /* those that no recording holds */
  GBytes *download;       /* what a server sent, or NULL */
  GError *error;
} TfLoadResult;

/* Both functions are called on the main thread. */
typedef struct {
  void (*on_snapshot) (void *data, const TfLoadResult *result);
  void (*on_finished) (void *data, const TfLoadResult *result);
  void *data;
} TfLoadListener;

typedef struct TfLoadJob TfLoadJob;

/* @inputs holds TfInput. If the job @follows them, it keeps the last @duration nanoseconds, or with
 * 0, everything. */
TfLoadJob *tf_load_job_start (GPtrArray *inputs, const TfOptions *options, bool follows,
                              int64_t duration, TfLoadListener listener);

/* Cancels the job if it is still running. Its listener hears no more of it. */
void tf_load_job_free (TfLoadJob *job);

TfProgress *tf_load_job_get_progress (TfLoadJob *job);

/* NULL unless the job follows. */
TfFollowControl *tf_load_job_get_follow_control (TfLoadJob *job);
