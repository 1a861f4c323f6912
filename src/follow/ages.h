/* How old the samples and spans of a growing recording are, so that all but the last seconds can be
 * forgotten. A sample without a time is as old as its arrival. Zeroed memory knows of none. */

#pragma once

#include "model/recording.h"

/* Samples, spans and arrivals each have a clock of their own. In nanoseconds. */
typedef struct {
  int64_t sample;
  int64_t span;
  int64_t arrival;
} TfClocks;

typedef struct {
  int64_t time;
  size_t count; /* of consecutive samples without a time */
} TfArrival;

typedef struct {
  TF_VECTOR (TfArrival) arrivals;
  TfClocks newest;
  size_t n_samples; /* of the recording, when it was last noted */
  size_t n_spans;
  size_t n_forgotten; /* since it was last compacted */
} TfAges;

/* Takes note of what @recording has gained. */
void tf_ages_note (TfAges *ages, const TfRecording *recording);

/* Call it when the recording of @other has been appended to @recording. */
void tf_ages_append (TfAges *ages, const TfAges *other, const TfRecording *recording);

/* Removes what is more than @duration older than @newest; a trace only as a whole. Returns whether
 * compacting has become worth its time. */
bool tf_ages_forget (TfAges *ages, TfRecording *recording, TfClocks newest, int64_t duration);

void tf_ages_clear (TfAges *ages);

TfClocks tf_clocks_get_later (TfClocks a, TfClocks b);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfAges, tf_ages_clear)
