/* A view in order of time: a flame chart with a track for each thread, or the waterfall of one
 * request. Times are nanoseconds since the first sample, or since the request's start. Shared by
 * reference. */

#pragma once

#include "query/view.h"

/* A call, or a run of samples that share a frame. */
typedef struct {
  int64_t start;
  int64_t end;
  uint32_t function; /* of the shape; TF_NONE for a mark */
  uint32_t node;     /* TF_NONE if the shape has none for it */
} TfBlock;

typedef struct {
  char *label;
  uint32_t first_row;
  uint32_t n_rows;
  uint32_t mark_row; /* where the units of the band lie, or TF_NONE */
} TfTrack;

typedef enum {
  TF_SPAN_ON_PATH,
  TF_SPAN_BESIDE_PATH, /* its parent waited for it, but longer for another */
  TF_SPAN_NOT_AWAITED,
} TfSpanRole;

/* What a waterfall knows of each block. The blocks are in preorder. */
typedef struct {
  const TfSpan *span;
  uint32_t service; /* among those of the profile's traces */
  TfSpanRole role;
  bool has_failure; /* in it, or beneath it */

  uint32_t depth;
  uint32_t parent; /* or TF_NONE */
  uint32_t end;    /* the first block that is not beneath it */

  /* Many equal calls from one parent can be folded into the row of the first. */
  uint32_t first_equal; /* TF_NONE if there are too few */
  uint32_t next_equal;  /* or TF_NONE */
  uint32_t n_equal;     /* set in the first */
} TfSpanRow;

typedef struct {
  TfView *view;
  TfTimeRange time;
  TfTimeRange home; /* what to show before any zoom */
  TF_VECTOR (TfTrack) tracks;

  /* Row by row. Within one, blocks are in order and do not overlap. Rows of marks come last. */
  TfBlock *blocks;
  TfIds row_starts;  /* one more marks the end */
  uint32_t n_blocks; /* without the marks */

  /* A waterfall has one track, and a row for each span. As many rows of marks follow, with the
   * stretches in which each span is the one that the request waits for. */
  bool is_waterfall;
  uint32_t request;              /* of the view's recording */
  const TfRecording *span_input; /* the view's input that has its spans */
  TF_VECTOR (TfSpanRow) spans;
} TfTimeline;

/* Of the view's other side, whose shape is not inverted. For requests, of the slowest in it. */
TfTimeline *tf_timeline_new (TfView *view, GCancellable *cancellable, GError **error);
TfTimeline *tf_timeline_ref (TfTimeline *timeline);
void tf_timeline_unref (TfTimeline *timeline);

/* Whether the timeline of @a is that of @b too. */
bool tf_views_share_timeline (const TfView *a, const TfView *b);

/* The first block from @first up to @end, all of one row, that ends after @time; or @end. */
uint32_t tf_timeline_bisect (const TfTimeline *timeline, uint32_t first, uint32_t end,
                             int64_t time);

uint32_t tf_timeline_find_row (const TfTimeline *timeline, uint32_t block);
uint32_t tf_timeline_find_track (const TfTimeline *timeline, uint32_t row);

/* How long the request of a waterfall waited for the span of @block and for none beneath it. */
int64_t tf_timeline_get_wait (const TfTimeline *timeline, uint32_t block);

/* In a flame chart, the block beside @block, to the right if @step is 1 and to the left if -1; or
 * TF_NONE. */
uint32_t tf_timeline_find_neighbor (const TfTimeline *timeline, uint32_t block, int step);

/* The block beneath or above. Past the last of its calls comes the next track. */
uint32_t tf_timeline_find_vertical (const TfTimeline *timeline, uint32_t block, int step);

/* The block whose function is marked in @is_match that starts next after @block, or last before it.
 * It wraps around; with TF_NONE, it begins at @time. */
uint32_t tf_timeline_find_match (const TfTimeline *timeline, const bool *is_match, uint32_t block,
                                 int64_t time, int step);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfTimeline, tf_timeline_unref)
