/* One recording in progress, and what recording with perf and with jcmd have in common. */

#pragma once

#include "record/probes.h"
#include "record/processes.h"
#include "record/record.h"

typedef struct {
  const TfRecordSettings *settings;
  const char *path;
  const atomic_bool *is_stopped;
  TfRecordOutcome *outcome;

  const TfProcess *target; /* NULL for a command */
  const TfProbes *probes;  /* NULL unless calls are timed */
  int64_t start;           /* the monotonic time of the first sample, or 0 before it */
} TfRecorder;

bool tf_record_with_perf (TfRecorder *recorder, GError **error);
bool tf_record_with_jcmd (TfRecorder *recorder, GError **error);

/* Sleeps for @microseconds, or less. Returns whether to go on recording. */
bool tf_recorder_sleep (const TfRecorder *recorder, int64_t microseconds);

/* Fails, with the remedy, if the target is another user's and this one is not root. */
bool tf_recorder_check_owner (const TfRecorder *recorder, GError **error);
