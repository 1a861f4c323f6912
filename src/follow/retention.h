/* How old the samples and spans of a growing recording are, so that all but the last seconds can be
 * forgotten. A sample without a time is as old as its arrival. Zeroed memory is the state for an
 * empty recording. */

#pragma once

#include "model/recording.h"

/* One time in nanoseconds on each of three clocks, since samples, spans and arrivals need not share
 * one. */
typedef struct {
  int64_t sample;
  int64_t span;
  int64_t arrival;
} TfTimes;

typedef struct {
  int64_t time;
  size_t count; /* of consecutive samples without a time */
} TfArrival;

typedef struct {
  TF_VECTOR (TfArrival) arrivals;
  TfTimes newest;
  size_t n_samples; /* of the recording, when it was last noted */
  size_t n_spans;
  size_t n_forgotten; /* since it was last compacted */
} TfRetention;

/* Takes note of what @recording has gained. */
void tf_retention_note (TfRetention *retention, const TfRecording *recording);

/* Call it when the recording of @other has been appended to @recording. */
void tf_retention_append (TfRetention *retention, const TfRetention *other,
                          const TfRecording *recording);

/* Removes what is more than @duration older than @newest. A trace is kept or removed whole. Returns
 * whether so much has been removed that the recording should be compacted. */
bool tf_retention_forget (TfRetention *retention, TfRecording *recording, TfTimes newest,
                          int64_t duration);

void tf_retention_clear (TfRetention *retention);

TfTimes tf_times_get_later (TfTimes a, TfTimes b);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfRetention, tf_retention_clear)
