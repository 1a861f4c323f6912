/* The samples that the metric, thread, process and time options keep. Shared by reference. */

#pragma once

#include "query/profile.h"
#include "query/values.h"

/* A kept sample, and what it weighs in the chosen metric. */
typedef struct {
  int64_t weight;
  uint32_t sample;
} TfPick;

/* What a thread holds in the chosen metric and time, whether it is kept or not. */
typedef struct {
  int64_t weight;
  size_t n_samples;
  bool is_kept;
} TfThreadTotal;

typedef struct {
  TfExtent extent;
  TfTimeRange time;
  uint32_t metric;
  TF_VECTOR (TfPick) picks; /* in input order */
  int64_t total;
  TfThreadTotal *threads; /* for each thread of the recording */

  /* If nothing is kept: which option is to blame, and what the input does have. */
  char *why_empty;
} TfSelection;

/* @metric may be NULL for the default. Fails on an option that cannot apply to @extent at all. */
TfSelection *tf_selection_new (const TfRecording *recording, TfExtent extent, const char *metric,
                               const TfOptions *options, GError **error);
TfSelection *tf_selection_ref (TfSelection *selection);
void tf_selection_unref (TfSelection *selection);

/* Returns the value of --metric that means @metric: its name, with its measure if another shares
 * it. */
char *tf_metric_get_selector (const TfRecording *recording, uint32_t metric);

/* Returns the value of --thread that means @thread and no other: PID/TID, or TID. */
char *tf_thread_get_selector (const TfThread *thread);

/* Returns `NAME (TID)`. */
char *tf_thread_get_label (const TfThread *thread);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfSelection, tf_selection_unref)
