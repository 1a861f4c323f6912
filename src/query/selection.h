/* The samples that the metric, thread, process, time, endpoint and attribute options keep. Shared
 * by reference. */

#pragma once

#include "query/profile.h"

/* A kept sample, and what it weighs in the chosen metric. */
typedef struct {
  int64_t weight;
  uint32_t sample;
  bool is_remainder; /* of an interval, without its start */
} TfSelectedSample;

/* What a thread holds in the chosen metric and time, whether it is kept or not. */
typedef struct {
  int64_t weight;
  size_t n_samples;
  bool is_kept;
} TfThreadTotal;

typedef struct {
  TfExtent extent;
  bool ends_with_interval; /* so the end of the extent is no part of it */
  TfTimeRange time;
  TfTimeRange gap; /* what is left out of that; mostly empty */
  uint32_t metric;
  bool has_thread_states;                /* they are what its metric weighs */
  TF_VECTOR (TfSelectedSample) selected; /* in input order */
  int64_t total;
  TfThreadTotal *threads; /* for each thread of the recording */

  /* For each timed call: whether a sample in it meets the conditions. NULL if there are none. */
  bool *passing_calls;

  /* If nothing is kept: which option is the cause, and what the input does have. */
  char *why_empty;
  char *caveat; /* names the files that lack the metric, if there are any */
} TfSelection;

/* Fails on an option that cannot apply to the input at all. */
TfSelection *tf_selection_new (const TfProfile *profile, const TfSelectionQuery *query,
                               GError **error);
TfSelection *tf_selection_ref (TfSelection *selection);
void tf_selection_unref (TfSelection *selection);

/* Returns the value of --metric that means @metric: its name, with its unit if another shares
 * it. */
char *tf_metric_get_selector (const TfRecording *recording, uint32_t metric);

/* Returns the value of --thread that means @thread and no other: PID/TID, or TID. */
char *tf_thread_get_selector (const TfThread *thread);

/* Returns `NAME (TID)`. */
char *tf_thread_get_label (const TfThread *thread);

/* From the first sample to the end of the last, in nanoseconds. The selection has times. */
static inline int64_t
tf_selection_get_duration (const TfSelection *selection)
{
  return (int64_t) MIN ((uint64_t) selection->extent.end_time -
                            (uint64_t) selection->extent.start_time,
                        INT64_MAX);
}

/* The chosen range, without what lies beyond that. */
static inline TfTimeRange
tf_selection_get_time (const TfSelection *selection)
{
  int64_t duration = tf_selection_get_duration (selection);

  return (TfTimeRange){ MIN (selection->time.from, duration), MIN (selection->time.to, duration) };
}

/* The part of @sample, which has a time, that lies in the selection's range; counted as that is. */
static inline TfTimeRange
tf_selection_clip (const TfSelection *selection, const TfSample *sample)
{
  int64_t start = (int64_t) MIN ((uint64_t) sample->time - (uint64_t) selection->extent.start_time,
                                 INT64_MAX - 1);
  int64_t end = start + MIN (tf_sample_get_duration (sample), INT64_MAX - start);

  return (TfTimeRange){ MAX (start, selection->time.from), MIN (end, selection->time.to) };
}

static inline bool
tf_selection_has_gap (const TfSelection *selection)
{
  return selection->gap.from < selection->gap.to;
}

/* Whether nothing is kept of the time from @from up to @to. */
static inline bool
tf_selection_skips (const TfSelection *selection, int64_t from, int64_t to)
{
  return from >= selection->gap.from && from < selection->gap.to && to <= selection->gap.to;
}

/* What @part of an interval that begins at @start weighs, less what lies in the gap. */
int64_t tf_selection_weigh_part (const TfSelection *selection, const TfSample *sample,
                                 int64_t start, TfTimeRange part);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfSelection, tf_selection_unref)
