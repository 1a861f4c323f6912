/* The arithmetic of finding one's way in a timeline, whose zoom is a stretch of time. These
 * functions change nothing, and each zoom that they return lies inside the timeline. */

#pragma once

#include "analysis/timeline.h"
#include "gui/model/position.h"

static inline bool
tf_time_ranges_equal (TfTimeRange a, TfTimeRange b)
{
  return a.from == b.from && a.to == b.to;
}

/* What @position comes to in @timeline. */
TfTimeRange tf_timeline_resolve_zoom (const TfTimeline *timeline, const TfPosition *position);

/* Finds the @block of an @old timeline in the timeline of a later snapshot, or returns TF_NONE. */
uint32_t tf_timeline_find_same_block (const TfTimeline *timeline, const TfTimeline *old,
                                      uint32_t block);

TfTimeRange tf_timeline_zoom_to (const TfTimeline *timeline, uint32_t block);

/* Magnifies @zoom by @factor around @pivot, then moves it by @shift. Both count widths of the view.
 */
TfTimeRange tf_timeline_transform_zoom (const TfTimeline *timeline, TfTimeRange zoom, double factor,
                                        double pivot, double shift);

/* Where @block lies in the view, whose edges are 0 and 1. */
void tf_timeline_locate_block (const TfTimeline *timeline, TfTimeRange zoom, uint32_t block,
                               double *left, double *right);

/* Centres @zoom on @block, and narrows it until that has at least @min_share of it. */
TfTimeRange tf_timeline_zoom_around (const TfTimeline *timeline, TfTimeRange zoom, uint32_t block,
                                     double min_share);

/* The longest block of @function, or TF_NONE. */
uint32_t tf_timeline_find_longest (const TfTimeline *timeline, uint32_t function);
