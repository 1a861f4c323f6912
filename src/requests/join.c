#include "requests/join.h"

#include "requests/sample-times.h"
#include "requests/span-ids.h"
#include "requests/thread-match.h"

/* A thread works alone if it has this share of its file's samples. */
#define LONE_SHARE 0.9

typedef struct {
  size_t n_samples;
  bool is_matched;
  TfThreadMatch match;
} FileThread;

typedef struct {
  const TfRecording *recording;
  const TfQuery *query;
  TfJoin *join;
  TfFileMeasure *measures;
  TfSpanIds *ids;

  bool has_tracks; /* they are made when a sample needs them */
  TfSpanTracks tracks;
  TfKeys pairs;                   /* of file and thread */
  TF_VECTOR (FileThread) threads; /* for each of those */
  size_t *n_samples;              /* for each file */
} Joining;

static bool
weigh (const Joining *joining, const TfSample *sample, int64_t *weight)
{
  uint32_t metric = joining->measures[sample->file].metric;

  return metric != TF_NONE && tf_recording_weigh (joining->recording, sample, metric, weight);
}

static void
count_samples (Joining *joining)
{
  for (size_t i = 0; i < joining->recording->samples.length; i++)
    {
      const TfSample *sample = &joining->recording->samples.items[i];
      uint32_t index = tf_keys_add (&joining->pairs,
                                    tf_key_from_pair (sample->file, sample->thread));

      if (index >= joining->threads.length)
        tf_vector_push (&joining->threads, (FileThread){ 0 });
      joining->threads.items[index].n_samples++;
      joining->n_samples[sample->file]++;
    }
}

static TfThreadMatch
match_thread (Joining *joining, const TfSample *sample)
{
  FileThread *thread;

  if (!joining->has_tracks)
    {
      joining->tracks = tf_span_tracks_new (joining->recording);
      count_samples (joining);
      joining->has_tracks = true;
    }

  thread = &joining->threads.items[tf_keys_find (&joining->pairs,
                                                 tf_key_from_pair (sample->file, sample->thread))];
  if (!thread->is_matched)
    thread->match =
        tf_thread_match_find (&joining->tracks, joining->recording, sample->file, sample->thread,
                              (double) thread->n_samples >=
                                  LONE_SHARE * (double) joining->n_samples[sample->file]);
  thread->is_matched = true;
  return thread->match;
}

/* A counted sample that weighs more than 1 stands for a run of equal ones. */
static void
set_wall_time (const Joining *joining, const TfSample *sample, int64_t weight,
               TfPlacement *placement)
{
  int64_t offset = joining->recording->files.items[sample->file].clock_offset;
  int64_t duration = tf_sample_get_duration (sample);

  if (offset == TF_NO_TIME)
    offset = joining->query->clock_offset;
  if (joining->measures[sample->file].is_count && weight > 1)
    duration = (int64_t) MIN (placement->weight, (double) TF_MAX_TIME);

  if (sample->time == TF_NO_TIME || offset == TF_NO_TIME ||
      __builtin_add_overflow (sample->time, offset, &placement->from) ||
      __builtin_add_overflow (placement->from, duration, &placement->to))
    placement->from = placement->to = TF_NO_TIME;
}

/* The id holds even if the clocks disagree. */
static void
place_by_id (Joining *joining, TfPlacement placement)
{
  const TfSpan *span = &joining->recording->spans.items[placement.span];

  if (placement.to < span->start * TF_NANOSECONDS_PER_MICROSECOND ||
      placement.from > (span->start + span->duration) * TF_NANOSECONDS_PER_MICROSECOND)
    placement.from = placement.to = TF_NO_TIME;
  tf_vector_push (&joining->join->placements, placement);
}

static TfFate
place_by_time (Joining *joining, TfThreadMatch match, TfPlacement whole)
{
  TfFate fate = TF_UNPLACED_OUTSIDE;

  for (size_t i = tf_span_track_seek (match.track, whole.from); i < match.track->segments.length;
       i++)
    {
      const TfSpanSegment *segment = &match.track->segments.items[i];
      TfPlacement part = whole;

      if (segment->from > whole.from && segment->from >= whole.to)
        break;
      if (segment->span == TF_NONE)
        {
          fate = fate == TF_UNPLACED_OUTSIDE ? TF_UNPLACED_AMBIGUOUS : fate;
          continue;
        }

      part.span = segment->span;
      part.from = MAX (whole.from, segment->from);
      part.to = MIN (whole.to, segment->to);
      if (whole.to > whole.from)
        part.weight *= (double) (part.to - part.from) / (double) (whole.to - whole.from);
      tf_vector_push (&joining->join->placements, part);
      fate = match.fate;
    }
  return fate;
}

static TfFate
place (Joining *joining, size_t index, int64_t weight)
{
  const TfSample *sample = &joining->recording->samples.items[index];
  TfPlacement placement = {
    .weight = (double) weight * joining->measures[sample->file].nanoseconds,
    .stack = joining->query->shows_wakers ? tf_recording_get_woken_stack (joining->recording, index)
                                          : sample->stack,
  };
  TfThreadMatch match;
  TfFate fate;

  set_wall_time (joining, sample, weight, &placement);
  if (tf_span_ids_find (joining->ids, index, &fate, &placement.span))
    {
      if (fate == TF_PLACED_BY_ID)
        place_by_id (joining, placement);
      return fate;
    }

  if (placement.from == TF_NO_TIME)
    return sample->time == TF_NO_TIME ? TF_UNPLACED_NO_TIME : TF_UNPLACED_NO_CLOCK;
  match = match_thread (joining, sample);
  return match.track != NULL ? place_by_time (joining, match, placement) : match.fate;
}

static int
compare_placements (const void *first, const void *second, void *data)
{
  const TfPlacement *a = first;
  const TfPlacement *b = second;

  return a->span != b->span ? TF_COMPARE (a->span, b->span) : TF_COMPARE (a->from, b->from);
}

static void
index_by_span (TfJoin *join, size_t n_spans)
{
  tf_vector_sort (&join->placements, compare_placements, NULL);
  join->starts = g_new0 (uint32_t, n_spans + 1);
  for (size_t i = 0; i < join->placements.length; i++)
    join->starts[join->placements.items[i].span + 1]++;
  for (size_t i = 0; i < n_spans; i++)
    join->starts[i + 1] += join->starts[i];
}

TfJoin *
tf_join_new (const TfRecording *recording, const TfQuery *query)
{
  g_autofree TfFileMeasure *measures = tf_recording_measure_files (recording);
  g_autofree size_t *n_samples = g_new0 (size_t, recording->files.length + 1);
  g_autoptr (TfSpanIds) ids = tf_span_ids_new (recording);
  TfJoin *join = g_new0 (TfJoin, 1);
  Joining joining = { .recording = recording,
                      .query = query,
                      .join = join,
                      .measures = measures,
                      .ids = ids,
                      .n_samples = n_samples };

  for (size_t i = 0; i < recording->samples.length; i++)
    {
      const TfSample *sample = &recording->samples.items[i];
      int64_t weight;

      if (measures[sample->file].metric == TF_NONE)
        join->report.counts[TF_UNPLACED_NO_DURATION]++;
      else if (weigh (&joining, sample, &weight))
        join->report.counts[place (&joining, i, weight)]++;
    }
  index_by_span (join, recording->spans.length);

  tf_span_tracks_clear (&joining.tracks);
  tf_keys_clear (&joining.pairs);
  tf_vector_clear (&joining.threads);
  return join;
}

void
tf_join_free (TfJoin *join)
{
  tf_vector_clear (&join->placements);
  g_free (join->starts);
  g_free (join);
}
