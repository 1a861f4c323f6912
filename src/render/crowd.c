#include "render/crowd.h"

#include <math.h>

#define MAX_PROBES 64
#define GOLDEN_RATIO 1.618033988749895
#define MIN_SHARE 0.25
#define FAVORITE_BONUS 1.6

typedef struct {
  uint32_t block; /* the longest */
  double time;
} Tally;

static double
get_length (const TfBlock *block)
{
  return (double) (block->end - block->start);
}

static uint32_t
count_probes (TfCrowd crowd)
{
  return MIN (crowd.end - crowd.first, MAX_PROBES);
}

/* How many blocks each probe stands for. */
static double
get_probe_weight (TfCrowd crowd)
{
  return (double) (crowd.end - crowd.first) / MAX (count_probes (crowd), 1);
}

/* Calls repeat, and even steps could meet the same one each time. Those of the golden ratio keep
 * step with no pattern. */
static uint32_t
find_probe (TfCrowd crowd, uint32_t number)
{
  uint32_t size = crowd.end - crowd.first;

  if (size <= MAX_PROBES)
    return crowd.first + number;
  return crowd.first + (uint32_t) (fmod (number * GOLDEN_RATIO, 1) * size);
}

/* Estimates how much of @time the outermost row of @track covers. */
static double
measure_busy_time (const TfTimeline *timeline, const TfTrack *track, TfTimeRange time)
{
  const uint32_t *starts = timeline->row_starts.items + track->first_row;
  TfCrowd roots = { .first = tf_timeline_bisect (timeline, starts[0], starts[1], time.from) };
  double sum = 0;

  roots.end = MIN (tf_timeline_bisect (timeline, roots.first, starts[1], time.to) + 1, starts[1]);
  for (uint32_t probe = 0; probe < count_probes (roots); probe++)
    {
      const TfBlock *root = &timeline->blocks[find_probe (roots, probe)];

      sum += (double) MAX (MIN (root->end, time.to) - MAX (root->start, time.from), 0);
    }
  return sum * get_probe_weight (roots);
}

uint32_t
tf_crowd_find_dominant (const TfTimeline *timeline, const TfTrack *track, TfCrowd crowd,
                        uint32_t favorite)
{
  const TfBlock *blocks = timeline->blocks;
  TfTimeRange time = { blocks[crowd.first].start, blocks[crowd.end - 1].end };
  Tally tallies[MAX_PROBES];
  Tally best = { .block = TF_NONE };
  size_t n_tallies = 0;

  for (uint32_t probe = 0; probe < count_probes (crowd); probe++)
    {
      uint32_t i = find_probe (crowd, probe);
      Tally *tally = tallies;

      while (tally < tallies + n_tallies && blocks[tally->block].function != blocks[i].function)
        tally++;
      if (tally == tallies + n_tallies)
        tallies[n_tallies++] = (Tally){ .block = i };
      if (get_length (&blocks[i]) > get_length (&blocks[tally->block]))
        tally->block = i;

      tally->time += get_length (&blocks[i]) * get_probe_weight (crowd) *
                     (blocks[i].function == favorite ? FAVORITE_BONUS : 1);
      if (tally->time > best.time)
        best = *tally;
    }
  return best.time >= MIN_SHARE * measure_busy_time (timeline, track, time) ? best.block : TF_NONE;
}
