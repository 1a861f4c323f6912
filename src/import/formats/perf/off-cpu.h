/* Turns samples at context switches into the time until their thread runs again. */

#pragma once

#include "model/recording.h"

/* A moment at which a thread is known to run. */
typedef struct {
  int32_t thread_id;
  uint32_t sample; /* of the recording, or TF_NONE */
  int64_t time;
} TfSighting;

typedef TF_VECTOR (TfSighting) TfSightings;

/* Adds the metric `off-cpu`. It sorts @sightings. */
void tf_add_off_cpu (TfRecording *recording, TfSightings *sightings);
