/* Tells how much time each sample stands for, whatever kind of file it is from. Only one metric of
 * a file counts, the one that says most about time. */

#pragma once

#include "model/recording.h"

typedef struct {
  uint32_t metric;    /* or TF_NONE */
  double nanoseconds; /* for a weight of 1 */
  bool is_count;
} TfFileMeasure;

/* Returns one for each file, for the caller to free. */
TfFileMeasure *tf_recording_measure_files (const TfRecording *recording);
