#include "gui/model/timeline-geometry.h"

#include "render/arrangement.h"

/* The narrowest zoom, in nanoseconds. */
#define MIN_WIDTH 10

static double
measure (TfTimeRange range)
{
  return (double) range.to - (double) range.from;
}

static TfTimeRange
get_time (const TfTimeline *timeline, uint32_t block)
{
  return (TfTimeRange){ .from = timeline->blocks[block].start, .to = timeline->blocks[block].end };
}

/* The stretch that starts @offset past @origin and is @width long, moved inside the timeline. The
 * origin stays an integer, because a double would lose nanoseconds. */
static TfTimeRange
fit (const TfTimeline *timeline, int64_t origin, double offset, double width)
{
  TfTimeRange all = timeline->time;
  double min_offset = (double) all.from - (double) origin;
  double max_offset = (double) all.to - (double) origin;
  int64_t length = tf_weight_from_double (MIN (MAX (width, MIN_WIDTH), measure (all)) + 0.5);
  int64_t from = origin + tf_weight_from_double (CLAMP (offset, min_offset, max_offset) + 0.5);

  from = MAX (MIN (from, all.to - length), all.from);
  return (TfTimeRange){ .from = from, .to = from + MIN (length, all.to - from) };
}

/* Choosing another unit or time range starts afresh. Choosing other threads does not. */
TfTimeRange
tf_timeline_resolve_zoom (const TfTimeline *timeline, const TfPosition *position)
{
  TfTimeRange zoom = position->time_zoom;
  bool overlaps = measure (zoom) > 0 && zoom.from < timeline->time.to &&
                  zoom.to > timeline->time.from;
  bool has_same_home = tf_time_ranges_equal (position->time_home, timeline->home);
  bool shows_all = !timeline->is_waterfall && tf_time_ranges_equal (timeline->home, timeline->time);

  if (overlaps && (has_same_home || shows_all))
    return fit (timeline, zoom.from, 0, measure (zoom));
  return timeline->home;
}

uint32_t
tf_timeline_find_same_block (const TfTimeline *timeline, const TfTimeline *old, uint32_t block)
{
  const TfRecording *before = old->view->recording;
  const TfRecording *now = timeline->view->recording;
  const TfFunction *function = tf_functions_get (old->view->shape->functions,
                                                 old->blocks[block].function);
  uint32_t wanted = tf_functions_find (timeline->view->shape->functions, function->name,
                                       function->module);
  int64_t start = old->blocks[block].start;

  if (before == now || before->start_time == TF_NO_TIME || now->start_time == TF_NO_TIME)
    return TF_NONE;
  if (!timeline->is_waterfall)
    start += before->start_time - now->start_time;
  for (uint32_t i = 0; i < timeline->n_blocks; i++)
    if (timeline->blocks[i].function == wanted && timeline->blocks[i].start == start)
      return i;
  return TF_NONE;
}

TfTimeRange
tf_timeline_zoom_to (const TfTimeline *timeline, uint32_t block)
{
  TfTimeRange time = get_time (timeline, block);

  return fit (timeline, time.from, 0, measure (time));
}

TfTimeRange
tf_timeline_transform_zoom (const TfTimeline *timeline, TfTimeRange zoom, double factor,
                            double pivot, double shift)
{
  double old_width = measure (zoom);
  double width = MAX (old_width / factor, MIN_WIDTH);

  return fit (timeline, zoom.from, (old_width - width) * pivot + width * shift, width);
}

void
tf_timeline_locate_block (const TfTimeline *timeline, TfTimeRange zoom, uint32_t block,
                          double *left, double *right)
{
  TfTimeRange time = get_time (timeline, block);

  *left = ((double) time.from - (double) zoom.from) / measure (zoom);
  *right = *left + measure (time) / measure (zoom);
}

TfTimeRange
tf_timeline_zoom_around (const TfTimeline *timeline, TfTimeRange zoom, uint32_t block,
                         double min_share)
{
  TfTimeRange time = get_time (timeline, block);
  double width = measure (zoom);

  if (measure (time) > 0)
    width = MIN (width, measure (time) / min_share);
  return fit (timeline, time.from, MIN ((measure (time) - width) / 2, 0), width);
}

uint32_t
tf_timeline_find_longest (const TfTimeline *timeline, uint32_t function)
{
  uint32_t longest = TF_NONE;
  double longest_length = -1;

  for (uint32_t block = 0; block < timeline->n_blocks; block++)
    {
      double length = measure (get_time (timeline, block));

      if (timeline->blocks[block].function == function && length > longest_length)
        {
          longest = block;
          longest_length = length;
        }
    }
  return longest;
}
