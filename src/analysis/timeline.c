#include "analysis/timeline-build.h"

/* A stable counting sort by row. */
static void
sort_blocks (TfTimeline *timeline, const TfTimelineBuilder *builder)
{
  uint32_t *starts = g_new0 (uint32_t, (size_t) builder->n_rows + 1);

  timeline->row_starts = (TfIds){ starts, (size_t) builder->n_rows + 1,
                                  (size_t) builder->n_rows + 1 };
  timeline->blocks = g_new (TfBlock, builder->blocks.length + 1);
  for (size_t i = 0; i < builder->rows.length; i++)
    starts[builder->rows.items[i]]++;
  for (size_t row = 1; row <= builder->n_rows; row++)
    starts[row] += starts[row - 1];
  for (size_t i = builder->rows.length; i-- > 0;)
    {
      timeline->blocks[--starts[builder->rows.items[i]]] = builder->blocks.items[i];
      timeline->n_blocks += builder->blocks.items[i].function != TF_NONE;
    }
}

TfTimeline *
tf_timeline_new (TfView *view, GCancellable *cancellable, GError **error)
{
  g_autoptr (TfTimeline) timeline = g_atomic_rc_box_new0 (TfTimeline);
  TfTimelineBuilder builder = { .timeline = timeline };
  bool is_built;

  timeline->view = tf_view_ref (view);
  timeline->is_waterfall = tf_timeline_build_waterfall (&builder);
  is_built = timeline->is_waterfall || tf_timeline_build_chart (&builder, cancellable, error);
  if (is_built)
    sort_blocks (timeline, &builder);
  tf_vector_clear (&builder.blocks);
  tf_ids_clear (&builder.rows);

  timeline->time.to = MAX (timeline->time.to, timeline->time.from + 1);
  if (timeline->home.to <= timeline->home.from)
    timeline->home = timeline->time;
  return is_built ? g_steal_pointer (&timeline) : NULL;
}

TfTimeline *
tf_timeline_ref (TfTimeline *timeline)
{
  return g_atomic_rc_box_acquire (timeline);
}

static void
clear_timeline (void *data)
{
  TfTimeline *timeline = data;

  tf_view_unref (timeline->view);
  while (timeline->tracks.length > 0)
    g_free (tf_vector_pop (&timeline->tracks).label);
  tf_vector_clear (&timeline->tracks);
  g_free (timeline->blocks);
  tf_vector_clear (&timeline->spans);
  tf_ids_clear (&timeline->row_starts);
}

void
tf_timeline_unref (TfTimeline *timeline)
{
  g_atomic_rc_box_release_full (timeline, clear_timeline);
}

bool
tf_views_share_timeline (const TfView *a, const TfView *b)
{
  return a->shape == b->shape && a->other.ranking == b->other.ranking &&
         a->other.range.first == b->other.range.first && a->other.range.end == b->other.range.end;
}

uint32_t
tf_timeline_bisect (const TfTimeline *timeline, uint32_t first, uint32_t end, int64_t time)
{
  /* The answer is mostly near the start, so the range first grows from there. */
  for (uint32_t stride = 1; stride < end - first; stride *= 2)
    {
      if (timeline->blocks[first + stride].end > time)
        {
          end = first + stride;
          break;
        }
      first += stride;
    }
  while (first < end)
    {
      uint32_t middle = first + (end - first) / 2;

      if (timeline->blocks[middle].end <= time)
        first = middle + 1;
      else
        end = middle;
    }
  return first;
}

uint32_t
tf_timeline_find_row (const TfTimeline *timeline, uint32_t block)
{
  return (uint32_t) tf_ids_count_up_to (&timeline->row_starts, block) - 1;
}

uint32_t
tf_timeline_find_track (const TfTimeline *timeline, uint32_t row)
{
  uint32_t track = 0;

  while (row >= timeline->tracks.items[track].first_row + timeline->tracks.items[track].n_rows)
    track++;
  return track;
}

int64_t
tf_timeline_get_wait (const TfTimeline *timeline, uint32_t block)
{
  const uint32_t *marks = timeline->row_starts.items + timeline->n_blocks + block;
  int64_t sum = 0;

  for (uint32_t i = marks[0]; i < marks[1]; i++)
    sum += timeline->blocks[i].end - timeline->blocks[i].start;
  return sum;
}

uint32_t
tf_timeline_find_neighbor (const TfTimeline *timeline, uint32_t block, int step)
{
  uint32_t next = block + (uint32_t) step;

  if (next >= timeline->n_blocks ||
      tf_timeline_find_row (timeline, next) != tf_timeline_find_row (timeline, block))
    return TF_NONE;
  return next;
}

/* The block of @row, which has some, at or after @time; or else its last. */
static uint32_t
find_near (const TfTimeline *timeline, uint32_t row, int64_t time)
{
  const uint32_t *starts = timeline->row_starts.items;

  return tf_timeline_bisect (timeline, starts[row], starts[row + 1] - 1, time);
}

uint32_t
tf_timeline_find_vertical (const TfTimeline *timeline, uint32_t block, int step)
{
  const TfBlock *from = &timeline->blocks[block];
  uint32_t row = tf_timeline_find_row (timeline, block);
  uint32_t track = tf_timeline_find_track (timeline, row);
  const TfTrack *tracks = timeline->tracks.items;
  uint32_t found;

  if (row + (uint32_t) step - tracks[track].first_row < tracks[track].n_rows)
    {
      found = find_near (timeline, row + (uint32_t) step, from->start);
      if (step < 0 || (timeline->blocks[found].start >= from->start &&
                       timeline->blocks[found].end <= from->end))
        return found;
    }
  track += (uint32_t) step;
  return track < timeline->tracks.length
             ? find_near (timeline, tracks[track].first_row, from->start)
             : TF_NONE;
}

static int
compare_places (const TfTimeline *timeline, uint32_t a, int64_t time, uint32_t b)
{
  return timeline->blocks[a].start != time
             ? TF_COMPARE (timeline->blocks[a].start, time)
             : TF_COMPARE ((int64_t) a, b != TF_NONE ? (int64_t) b : -1);
}

uint32_t
tf_timeline_find_match (const TfTimeline *timeline, const bool *is_match, uint32_t block,
                        int64_t time, int step)
{
  uint32_t best[2] = { TF_NONE, TF_NONE }; /* of those behind, and of those ahead */

  if (block != TF_NONE)
    time = timeline->blocks[block].start;
  for (uint32_t i = 0; i < timeline->n_blocks; i++)
    if (is_match[timeline->blocks[i].function])
      {
        uint32_t *rival = &best[compare_places (timeline, i, time, block) == step];

        if (*rival == TF_NONE ||
            compare_places (timeline, i, timeline->blocks[*rival].start, *rival) != step)
          *rival = i;
      }
  return best[best[1] != TF_NONE];
}
