/* Finding one's way in a timeline. The zoom is a stretch of time. */

#include "gui/model/document-private.h"

/* In nanoseconds. */
#define MIN_WIDTH 10

static bool
are_equal (TfTimeRange a, TfTimeRange b)
{
  return a.from == b.from && a.to == b.to;
}

static double
measure (TfTimeRange range)
{
  return (double) range.to - (double) range.from;
}

/* The stretch @width long from @offset past @origin, moved inside the timeline. */
static TfTimeRange
fit (const TfTimeline *timeline, int64_t origin, double offset, double width)
{
  int64_t length = tf_weight_from_double (MIN (MAX (width, MIN_WIDTH), measure (timeline->time)) +
                                          0.5);
  int64_t from = origin + tf_weight_from_double (
                              CLAMP (offset, (double) timeline->time.from - (double) origin,
                                     (double) timeline->time.to - (double) origin) +
                              0.5);

  from = MAX (MIN (from, timeline->time.to - length), timeline->time.from);
  return (TfTimeRange){ from, from + MIN (length, timeline->time.to - from) };
}

/* Choosing another unit or time range starts afresh; choosing other threads does not. */
static void
resolve_step (TfDocument *self)
{
  const TfStep *step = tf_history_get_step (self->history);
  const TfTimeline *timeline = self->scene->timeline;
  bool is_kept = measure (step->time_zoom) > 0 && step->time_zoom.from < timeline->time.to &&
                 step->time_zoom.to > timeline->time.from &&
                 (are_equal (step->time_home, timeline->home) ||
                  (!timeline->is_waterfall && are_equal (timeline->home, timeline->time)));

  self->time_zoom = is_kept ? fit (timeline, step->time_zoom.from, 0, measure (step->time_zoom))
                            : timeline->home;
}

static TfChange
store_zoom (TfDocument *self, TfTimeRange zoom, const char *gesture)
{
  const TfTimeline *timeline = self->scene->timeline;
  TfStep *step;

  if (are_equal (zoom, self->time_zoom))
    return 0;
  step = tf_history_add_step (self->history, gesture);
  step->time_zoom = are_equal (zoom, timeline->home) ? (TfTimeRange){ 0 } : zoom;
  step->time_home = timeline->home;
  self->time_zoom = zoom;
  return TF_CHANGE_ZOOM | TF_CHANGE_STATUS;
}

static TfTimeRange
get_time (TfDocument *self, uint32_t block)
{
  return (TfTimeRange){ self->scene->timeline->blocks[block].start,
                        self->scene->timeline->blocks[block].end };
}

static TfChange
zoom_to (TfDocument *self, uint32_t block)
{
  const TfTimeline *timeline = self->scene->timeline;

  return store_zoom (self,
                     block != TF_NONE ? fit (timeline, get_time (self, block).from, 0,
                                             measure (get_time (self, block)))
                                      : timeline->home,
                     NULL);
}

static TfChange
transform (TfDocument *self, const TfArrangement *arrangement, double factor, double pivot,
           double shift)
{
  double old_width = measure (self->time_zoom);
  double width = MAX (old_width / factor, MIN_WIDTH);

  return store_zoom (self,
                     fit (self->scene->timeline, self->time_zoom.from,
                          (old_width - width) * pivot + width * shift, width),
                     "transform");
}

static void
locate (TfDocument *self, const TfArrangement *arrangement, uint32_t block, double *left,
        double *right)
{
  *left = measure ((TfTimeRange){ self->time_zoom.from, get_time (self, block).from }) /
          measure (self->time_zoom);
  *right = *left + measure (get_time (self, block)) / measure (self->time_zoom);
}

static TfChange
zoom_around (TfDocument *self, const TfArrangement *arrangement, uint32_t block)
{
  TfTimeRange time = get_time (self, block);
  double width = measure (self->time_zoom);

  if (measure (time) > 0)
    width = MIN (width, measure (time) / TF_REVEALED_SHARE);
  return store_zoom (self,
                     fit (self->scene->timeline, time.from, MIN ((measure (time) - width) / 2, 0),
                          width),
                     "reveal");
}

static uint32_t
find_match (TfDocument *self, int step)
{
  return tf_timeline_find_match (self->scene->timeline, self->scene->search->is_match,
                                 self->selected, self->time_zoom.from, step);
}

static uint32_t
find_function (TfDocument *self, uint32_t function)
{
  const TfTimeline *timeline = self->scene->timeline;
  uint32_t best = TF_NONE;

  for (uint32_t block = 0; block < timeline->n_blocks; block++)
    if (timeline->blocks[block].function == function &&
        (best == TF_NONE || measure (get_time (self, block)) > measure (get_time (self, best))))
      best = block;
  return best;
}

const TfNavigator tf_timeline_navigator = { resolve_step, zoom_to,       transform, locate,
                                            zoom_around,  find_function, find_match };
