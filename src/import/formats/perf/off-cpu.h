/* Turns simpleperf's samples at context switches into the time until their thread runs again. */

#pragma once

#include "model/recording.h"

/* A point in time at which a thread is known to run. */
typedef struct {
  int32_t thread_id;
  uint32_t sample; /* of the recording, or TF_NONE */
  int64_t time;
} TfRunPoint;

typedef TF_VECTOR (TfRunPoint) TfRunPoints;

/* Adds the metric `off-cpu`. It sorts @run_points. */
void tf_add_off_cpu (TfRecording *recording, TfRunPoints *run_points);
