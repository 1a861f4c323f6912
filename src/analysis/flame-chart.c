/* Joins the samples of each thread into blocks, for as long as they share frames. */

#include "analysis/timeline-build.h"

/* A sample lasts until the next unless that is this many times as far as usual, which is a pause.
 */
#define PAUSE_FACTOR 2

/* For a thread with a single sample. */
#define DEFAULT_PERIOD 1000000

/* About 5 GB. */
#define MAX_BLOCKS 100000000

/* A track this many times lighter than the heaviest goes last, or its depth could fill the view
 * with nothing. The others keep their order, which so holds still while the input grows. */
#define QUIET_FACTOR 10

typedef struct {
  TfTimeRange time;
  uint64_t track; /* file and thread */
  uint32_t sample;
} TimedSample;

typedef TF_VECTOR (TimedSample) TimedSamples;

/* The samples of one track. */
typedef struct {
  TimedSample *timed;
  size_t count;
  double weight;
} Lane;

typedef struct {
  TfTimelineBuilder *builder;
  const TfView *view;
  const uint32_t *depths;
  bool collapses_recursion;
  TfKeys tracks;

  TfIds open;    /* blocks, from the root outwards */
  TfIds opening; /* nodes, from the leaf inwards */
  int64_t now;
} Chart;

static int
compare_timed_samples (const void *first, const void *second, void *data)
{
  const TimedSample *a = first;
  const TimedSample *b = second;

  return a->track != b->track ? TF_COMPARE (a->track, b->track)
                              : TF_COMPARE (a->time.from, b->time.from);
}

/* A band of files leaves out the others. Any other band is marked in its surroundings. */
static TimedSamples
list_timed_samples (const TfView *view)
{
  const TfSelection *selection = view->other.selection;
  size_t n_selected = selection->selected.length;
  const TfSelectedSample *selected = view->other.ranking->rule.kind == TF_UNIT_FILE
                                         ? tf_side_get_samples (&view->other, &n_selected)
                                         : selection->selected.items;
  TimedSamples timed = { 0 };
  bool is_sorted = true;

  for (size_t i = 0; i < n_selected; i++)
    {
      const TfSample *sample = &view->recording->samples.items[selected[i].sample];

      if (sample->time == TF_NO_TIME || sample->kind == TF_SAMPLE_REQUEST)
        continue;
      tf_vector_push (&timed,
                      (TimedSample){ .time = tf_selection_clip (selection, sample),
                                     .track = tf_key_from_pair (sample->file, sample->thread),
                                     .sample = selected[i].sample });
      is_sorted &= timed.length < 2 || compare_timed_samples (tf_vector_last (&timed) - 1,
                                                              tf_vector_last (&timed), NULL) <= 0;
    }
  if (!is_sorted)
    tf_vector_sort (&timed, compare_timed_samples, NULL);
  return timed;
}

static int
compare_gaps (const void *a, const void *b, void *data)
{
  return TF_COMPARE (*(const int64_t *) a, *(const int64_t *) b);
}

/* The median distance between samples. */
static int64_t
find_period (const TimedSample *timed, size_t count)
{
  TF_VECTOR (int64_t) gaps = { 0 };
  int64_t period;

  for (size_t i = 1; i < count; i += count / 1000 + 1)
    if (timed[i].time.from > timed[i - 1].time.from)
      tf_vector_push (&gaps, timed[i].time.from - timed[i - 1].time.from);
  tf_vector_sort (&gaps, compare_gaps, NULL);
  period = gaps.length > 0 ? gaps.items[gaps.length / 2] : DEFAULT_PERIOD;
  tf_vector_clear (&gaps);
  return period;
}

static int64_t
convert_to_nanoseconds (const TfSample *sample, const TfMetricUnit *unit)
{
  __uint128_t nanoseconds = tf_divide_rounded ((__uint128_t) sample->weight * (uint64_t) unit->size,
                                               (uint64_t) tf_power_of_ten (sample->decimals));

  return (int64_t) MIN (nanoseconds, INT64_MAX);
}

/* Gives a length to the samples that are only a point in time. */
static void
stretch_samples (const TfRecording *recording, TimedSample *timed, size_t count)
{
  int64_t period = find_period (timed, count);

  for (size_t i = 0; i < count; i++)
    {
      const TfSample *sample = &recording->samples.items[timed[i].sample];
      const TfMetricUnit *unit = recording->metrics.items[sample->metric].unit;
      int64_t room = (i + 1 < count ? timed[i + 1].time.from : INT64_MAX - 1) - timed[i].time.from;
      int64_t length = period;

      if (unit->dimension == TF_DIMENSION_TIME)
        length = convert_to_nanoseconds (sample, unit);
      if (!tf_sample_is_interval (sample))
        timed[i].time.to = timed[i].time.from + (room / PAUSE_FACTOR < length ? room : length);
      else
        timed[i].time.to = MIN (timed[i].time.to, timed[i].time.from + room);
    }
}

static void
close_blocks (Chart *chart, size_t n_kept)
{
  while (chart->open.length > n_kept)
    chart->builder->blocks.items[tf_vector_pop (&chart->open)].end = chart->now;
}

/* Whether the sample's node is entered anew, and not only gone on with. */
static bool
starts_block (const Chart *chart, const TfSample *sample, uint32_t node)
{
  const TfRecording *recording = chart->view->recording;
  const TfShape *shape = chart->view->shape;
  uint32_t frame = tf_tree_get_key (&recording->stacks, sample->stack);

  return sample->kind == TF_SAMPLE_CALL_START &&
         tf_shape_get_renamed (shape, tf_recording_get_frame_function (recording, frame)) ==
             tf_tree_get_key (shape->tree, node) &&
         !(chart->collapses_recursion &&
           frame == tf_tree_get_key (&recording->stacks,
                                     tf_tree_get_parent (&recording->stacks, sample->stack)));
}

static bool
is_open (const Chart *chart, uint32_t node)
{
  return chart->depths[node] <= chart->open.length &&
         chart->builder->blocks.items[chart->open.items[chart->depths[node] - 1]].node == node;
}

static void
add_timed_sample (Chart *chart, const TimedSample *current, uint32_t first_row)
{
  const TfShape *shape = chart->view->shape;
  uint32_t node = tf_shape_get_node (shape, current->sample);

  if (node == TF_NONE || node == TF_ROOT)
    return;
  if (current->time.from > chart->now)
    close_blocks (chart, 0);
  if (starts_block (chart, &chart->view->recording->samples.items[current->sample], node))
    close_blocks (chart, chart->depths[node] - 1);

  for (; node != TF_ROOT && !is_open (chart, node); node = tf_tree_get_parent (shape->tree, node))
    tf_vector_push (&chart->opening, node);
  close_blocks (chart, chart->depths[node]);
  while (chart->opening.length > 0)
    {
      node = tf_vector_pop (&chart->opening);
      tf_vector_push (&chart->open, (uint32_t) chart->builder->blocks.length);
      tf_timeline_builder_add (chart->builder, first_row + chart->depths[node] - 1,
                               (TfBlock){
                                   .start = current->time.from,
                                   .end = 0,
                                   .function = tf_tree_get_key (shape->tree, node),
                                   .node = node,
                               });
    }
  chart->now = current->time.to;
}

static char *
label_track (const TfView *view, const TfSample *sample)
{
  const TfExtent *extent = &view->other.selection->extent;
  g_autofree char *file = g_path_get_basename (view->recording->files.items[sample->file].name);
  g_autofree char *thread = sample->thread != TF_NONE
                                ? tf_thread_get_label (
                                      &view->recording->threads.items[sample->thread])
                                : NULL;

  if (thread == NULL)
    return g_steal_pointer (&file);
  return extent->end_file - extent->first_file > 1 ? g_strdup_printf ("%s · %s", file, thread)
                                                   : g_steal_pointer (&thread);
}

static bool
add_track (Chart *chart, TimedSample *timed, size_t count, GCancellable *cancellable,
           GError **error)
{
  TfTimeline *timeline = chart->builder->timeline;
  uint32_t first_row = chart->builder->n_rows;

  stretch_samples (chart->view->recording, timed, count);
  for (size_t i = 0; i < count; i++)
    {
      if (chart->builder->blocks.length > MAX_BLOCKS)
        return tf_fail (
            error, TF_ERROR_SELECTION,
            _ ("the timeline would have more than %d boxes, the limit; choose fewer threads or a shorter time"),
            MAX_BLOCKS);
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return false;
      add_timed_sample (chart, &timed[i], first_row);
    }
  close_blocks (chart, 0);
  if (chart->builder->n_rows == first_row)
    return true;

  tf_keys_add (&chart->tracks, timed[0].track);
  timeline->time.to = MAX (timeline->time.to, chart->now);
  tf_vector_push (&timeline->tracks,
                  (TfTrack){
                      .label =
                          label_track (chart->view,
                                       &chart->view->recording->samples.items[timed[0].sample]),
                      .first_row = first_row,
                      .n_rows = chart->builder->n_rows - first_row,
                      .mark_row = TF_NONE,
                  });
  return true;
}

static bool
add_tracks (Chart *chart, TimedSamples timed, GCancellable *cancellable, GError **error)
{
  TF_VECTOR (Lane) lanes = { 0 };
  double heaviest = 0;
  bool is_built = true;

  for (size_t i = 0; i < timed.length; i++)
    {
      TimedSample *current = &timed.items[i];

      if (lanes.length == 0 || current[-1].track != current->track)
        tf_vector_push (&lanes, (Lane){ .timed = current });
      tf_vector_last (&lanes)->count++;
      tf_vector_last (&lanes)->weight +=
          (double) chart->view->recording->samples.items[current->sample].weight;
      heaviest = MAX (heaviest, tf_vector_last (&lanes)->weight);
    }

  for (int is_quiet = false; is_quiet <= true; is_quiet++)
    for (size_t i = 0; i < lanes.length && is_built; i++)
      if ((lanes.items[i].weight * QUIET_FACTOR < heaviest) == is_quiet)
        is_built = add_track (chart, lanes.items[i].timed, lanes.items[i].count, cancellable,
                              error);
  tf_vector_clear (&lanes);
  return is_built;
}

static int
compare_unit_ids (const void *a, const void *b, void *data)
{
  const TfUnit *units = data;

  return TF_COMPARE (units[*(const uint32_t *) a].id, units[*(const uint32_t *) b].id);
}

/* Slices lie across all tracks, so those share a row of marks. */
static void
mark_band (Chart *chart)
{
  const TfSide *side = &chart->view->other;
  TfTimeline *timeline = chart->builder->timeline;
  uint32_t first_row = chart->builder->n_rows;
  bool are_calls = side->ranking->rule.kind == TF_UNIT_CALL;
  g_auto (TfIds) ranks = { 0 };

  for (size_t rank = side->range.first; rank < side->range.end; rank++)
    tf_vector_push (&ranks, (uint32_t) rank);
  tf_vector_sort (&ranks, compare_unit_ids, side->ranking->units);

  for (size_t i = 0; i < ranks.length; i++)
    {
      TfTimeRange time = tf_ranking_get_time (side->ranking, ranks.items[i]);
      const TfCallUnit *call = are_calls
                                   ? &side->ranking->calls[side->ranking->units[ranks.items[i]].id]
                                   : NULL;
      uint32_t track = call != NULL ? tf_keys_find (&chart->tracks,
                                                    tf_key_from_pair (call->file, call->thread))
                                    : 0;

      if (track != TF_NONE)
        tf_timeline_builder_add (chart->builder, first_row + track,
                                 (TfBlock){
                                     .start = time.from,
                                     .end = time.to,
                                     .function = TF_NONE,
                                     .node = TF_NONE,
                                 });
      if (ranks.length == 1)
        timeline->home = (TfTimeRange){ MAX (time.from, timeline->time.from),
                                        MIN (time.to, timeline->time.to) };
    }

  for (uint32_t track = 0; track < timeline->tracks.length; track++)
    if (first_row + (are_calls ? track : 0) < chart->builder->n_rows)
      timeline->tracks.items[track].mark_row = first_row + (are_calls ? track : 0);
}

bool
tf_timeline_build_chart (TfTimelineBuilder *builder, GCancellable *cancellable, GError **error)
{
  const TfView *view = builder->timeline->view;
  g_autofree uint32_t *depths = tf_tree_measure_depths (view->shape->tree);
  Chart chart = {
    .builder = builder,
    .view = view,
    .depths = depths,
    .collapses_recursion = view->query->shape.collapses_recursion,
  };
  TimedSamples timed = list_timed_samples (view);
  bool is_built;

  builder->timeline->time.from = tf_selection_get_time (view->other.selection).from;
  if (timed.length == 0 && view->why_empty == NULL)
    return tf_fail (error, TF_ERROR_SELECTION,
                    _ ("the samples of this input have no times, so there is no timeline"));

  is_built = add_tracks (&chart, timed, cancellable, error);
  if (is_built && tf_unit_kind_is_stretch (view->other.ranking->rule.kind) &&
      tf_range_count (view->other.range) < view->other.ranking->n_units)
    mark_band (&chart);

  tf_vector_clear (&timed);
  tf_keys_clear (&chart.tracks);
  tf_ids_clear (&chart.open);
  tf_ids_clear (&chart.opening);
  return is_built;
}
