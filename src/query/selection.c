#include "query/selection-private.h"

#include "model/quantity.h"
#include "query/sample-filter.h"

int64_t
tf_selection_weigh_part (const TfSelection *selection, const TfSample *sample, int64_t start,
                         TfTimeRange part)
{
  TfTimeRange skipped = { MAX (part.from, selection->gap.from), MIN (part.to, selection->gap.to) };
  int64_t weight = tf_sample_weigh_part (sample, part.from - start, part.to - start);

  if (skipped.from < skipped.to)
    weight -= tf_sample_weigh_part (sample, skipped.from - start, skipped.to - start);
  return weight;
}

/* Cuts @entry to the time range. Returns whether anything is left. */
static bool
clip (const TfSelection *selection, const TfSample *sample, TfSelectedSample *entry)
{
  TfTimeRange part;
  int64_t start;

  if (sample->time == TF_NO_TIME)
    return false;
  part = tf_selection_clip (selection, sample);
  start = (int64_t) ((uint64_t) sample->time - (uint64_t) selection->extent.start_time);
  if (!tf_sample_is_interval (sample) || sample->metric != selection->metric)
    return start >= selection->time.from && start < selection->time.to &&
           !tf_selection_skips (selection, start, start);

  entry->is_remainder = part.from > start;
  if (part.from >= selection->time.to || (entry->is_remainder && part.from >= part.to) ||
      tf_selection_skips (selection, part.from, part.to))
    return false;
  entry->is_remainder |= tf_selection_skips (selection, start, start);
  entry->weight = tf_selection_weigh_part (selection, sample, start, part);
  return true;
}

static bool
is_of_thread_states (const TfRecording *recording, uint32_t metric)
{
  for (size_t i = recording->samples.length; i-- > 0;)
    if (recording->samples.items[i].metric == metric)
      return recording->samples.items[i].kind == TF_SAMPLE_THREAD_STATE;
  return false;
}

/* A trace may hold samples beside its spans, and each metric counts time from its own first. The
 * events of perf share one clock, and so do the states of threads, which may begin earlier. */
static void
measure_metric (TfSelection *selection, const TfRecording *recording)
{
  int64_t start = INT64_MAX;
  int64_t end = INT64_MIN;
  int64_t last_start = INT64_MIN;

  for (size_t i = selection->extent.first_sample; i < selection->extent.end_sample; i++)
    {
      const TfSample *sample = &recording->samples.items[i];
      bool counts = recording->has_intervals
                        ? tf_recording_weigh (recording, sample, selection->metric, &(int64_t){ 0 })
                        : (sample->kind == TF_SAMPLE_THREAD_STATE) == selection->has_thread_states;

      if (sample->time == TF_NO_TIME || !counts)
        continue;
      start = MIN (start, sample->time);
      last_start = MAX (last_start, sample->time);
      end = MAX (end, sample->time + tf_sample_get_duration (sample));
    }
  selection->extent.start_time = start <= end ? start : TF_NO_TIME;
  selection->extent.end_time = end;
  selection->ends_with_interval = last_start < end;
}

/* How many samples of the metric are left after each step, whichever thread they are from. */
typedef struct {
  size_t n_in_range;
  size_t n_passing;
} Counts;

/* @passes tells which samples pass the filters, and is NULL if there are none. */
static Counts
select_samples (TfSelection *selection, const TfRecording *recording, const TfSelectionQuery *query,
                const bool *passes)
{
  bool keeps_threadless = query->threads[0] == NULL && query->processes[0] == NULL;
  bool has_range = query->has_time;
  Counts counts = { 0 };

  tf_vector_reserve (&selection->selected, recording->metrics.items[selection->metric].n_samples);
  for (size_t i = selection->extent.first_sample; i < selection->extent.end_sample; i++)
    {
      const TfSample *sample = &recording->samples.items[i];
      bool is_kept = keeps_threadless;
      TfSelectedSample entry = { .sample = (uint32_t) i };

      if (!tf_recording_weigh (recording, sample, selection->metric, &entry.weight) ||
          (has_range && !clip (selection, sample, &entry)))
        continue;

      counts.n_in_range++;
      if (passes != NULL && !passes[i])
        continue;

      counts.n_passing++;
      if (sample->thread != TF_NONE)
        {
          selection->threads[sample->thread].weight += entry.weight;
          selection->threads[sample->thread].n_samples++;
          is_kept = selection->threads[sample->thread].is_kept;
        }
      if (is_kept)
        {
          tf_vector_push (&selection->selected, entry);
          selection->total += entry.weight;
        }
    }
  return counts;
}

static char *
explain_empty_time (TfExtent extent, const char *option, const char *range)
{
  g_autofree char *length = tf_format_duration ((double) extent.end_time -
                                                (double) extent.start_time);

  return g_strdup_printf (_ ("%s: no sample lies in %s; the input lasts %s"), option, range,
                          length);
}

/* perf sums up short waits, which then have no time. Returns NULL if every sample has one. */
static char *
count_timeless_samples (const TfSelection *selection, const TfRecording *recording,
                        const char *option)
{
  size_t count = 0;

  for (size_t i = selection->extent.first_sample; i < selection->extent.end_sample; i++)
    count += recording->samples.items[i].time == TF_NO_TIME &&
             recording->samples.items[i].metric == selection->metric;
  if (count == 0)
    return NULL;
  /* Translators: %s is an option of the command line. */
  return g_strdup_printf (tf_ngettext ("%s leaves out %zu sample that has no time",
                                       "%s leaves out %zu samples that have no time", count),
                          option, count);
}

static bool *
mark_passing_calls (const TfRecording *recording, const bool *passes)
{
  bool *marks = g_new0 (bool, recording->timed_calls.length + 1);

  for (size_t i = 0; i < recording->samples.length; i++)
    if (passes[i] && tf_recording_get_timed_call (recording, i) != TF_NONE)
      marks[tf_recording_get_timed_call (recording, i)] = true;
  for (size_t i = recording->timed_calls.length; i-- > 0;)
    if (marks[i] && recording->timed_calls.items[i].parent != TF_NONE)
      marks[recording->timed_calls.items[i].parent] = true;
  return marks;
}

TfSelection *
tf_selection_new (const TfProfile *profile, const TfSelectionQuery *query, GError **error)
{
  const TfRecording *recording = profile->recording;
  TfExtent extent = query->is_of_base_input ? profile->base_extent : profile->extent;
  g_autoptr (TfSelection) selection = g_atomic_rc_box_new0 (TfSelection);
  const char *time = tf_options_get (query->options, query->time_option);
  g_autofree char *time_option = g_strconcat ("--", tf_option_get_info (query->time_option)->name,
                                              NULL);
  g_autofree bool *passes = NULL;
  Counts counts;

  if (!tf_selection_find_metric (recording, query->metric, &selection->metric, error))
    return NULL;
  if (tf_selection_query_filters (query))
    {
      passes = tf_sample_filter_apply (profile, query, error);
      if (passes == NULL)
        return NULL;
      selection->passing_calls = mark_passing_calls (recording, passes);
    }

  selection->extent = extent;
  selection->has_thread_states = recording->has_thread_states &&
                                 is_of_thread_states (recording, selection->metric);
  if (recording->has_intervals || recording->has_thread_states)
    measure_metric (selection, recording);
  if (query->has_time && selection->extent.start_time == TF_NO_TIME &&
      extent.end_sample > extent.first_sample)
    {
      tf_fail (error, TF_ERROR_SELECTION, _ ("%s: the samples of this input have no times"),
               time_option);
      return NULL;
    }

  selection->time = query->time;
  selection->gap = query->gap;
  tf_selection_choose_threads (selection, recording, query);
  counts = select_samples (selection, recording, query, passes);

  if (counts.n_in_range == 0 && query->has_time)
    selection->why_empty = explain_empty_time (selection->extent, time_option, time);
  else if (counts.n_in_range > 0 && counts.n_passing == 0)
    selection->why_empty = tf_sample_filter_explain_empty (profile, query);
  else if (counts.n_passing > 0 && selection->selected.length == 0)
    selection->why_empty = tf_selection_explain_empty_threads (selection, recording, query);
  else if (selection->total == 0)
    selection->why_empty = tf_selection_explain_weightless (recording, selection->metric);
  else if (recording->metrics.length > 1 && extent.end_file - extent.first_file > 1)
    selection->caveat = tf_selection_name_weightless_files (selection, recording);

  if (query->has_time && selection->caveat == NULL)
    selection->caveat = count_timeless_samples (selection, recording, time_option);
  return g_steal_pointer (&selection);
}

TfSelection *
tf_selection_ref (TfSelection *selection)
{
  return g_atomic_rc_box_acquire (selection);
}

static void
clear_selection (void *data)
{
  TfSelection *selection = data;

  tf_vector_clear (&selection->selected);
  g_free (selection->threads);
  g_free (selection->passing_calls);
  g_free (selection->why_empty);
  g_free (selection->caveat);
}

void
tf_selection_unref (TfSelection *selection)
{
  g_atomic_rc_box_release_full (selection, clear_selection);
}
