/* Finds out whether slow requests began at some moment, or came in bursts. */

#pragma once

#include "diagnosis/contrast.h"

typedef struct {
  int64_t time; /* microseconds since 1970, or TF_NO_TIME if they are spread over the recording */
  bool is_burst;
} TfOnset;

/* @roles has a TfRole for each row. */
TfOnset tf_onset_find (const TfRequestTable *table, const uint8_t *roles);
