#include "import/formats/speedscope/profile.h"

#include "import/shared/calls.h"
#include "import/shared/outline.h"

#include <math.h>

/* Weights that are no times keep this many decimals. */
#define WEIGHT_DECIMALS 3

typedef struct {
  const char *name;
  int64_t nanoseconds; /* 0 if it is no time */
  const char *metric;
  const TfMetricUnit *unit;
} Unit;

/* The last stands for any other. */
static const Unit units[] = {
  { "nanoseconds", 1, TF_METRIC_TIME, &tf_unit_microseconds },
  { "microseconds", 1000, TF_METRIC_TIME, &tf_unit_microseconds },
  { "milliseconds", 1000000, TF_METRIC_TIME, &tf_unit_microseconds },
  { "seconds", 1000000000, TF_METRIC_TIME, &tf_unit_microseconds },
  { "bytes", 0, "bytes", &tf_unit_bytes },
  { "none", 0, "weight", &tf_unit_count },
};

uint32_t
tf_speedscope_get_frame (TfRecording *recording, const TfIds *frames, uint32_t index)
{
  return index < frames->length
             ? frames->items[index]
             : tf_functions_add (&recording->functions, TF_TEXT ("[unknown]"), TF_TEXT (""));
}

static TfDecimal
to_decimal (double weight)
{
  if (weight != floor (weight))
    return (TfDecimal){ llround (weight * (double) tf_power_of_ten (WEIGHT_DECIMALS)),
                        WEIGHT_DECIMALS };
  return (TfDecimal){ .digits = weight < 9.2e18 ? (int64_t) weight : INT64_MAX };
}

/* Sets the sample's time and weight, and moves @clock past it. */
static bool
weigh (TfSample *sample, double weight, const Unit *unit, int64_t *clock)
{
  if (weight < 0)
    return false;
  if (unit->nanoseconds == 0)
    {
      sample->weight = to_decimal (weight).digits;
      sample->decimals = to_decimal (weight).decimals;
      return true;
    }

  if (!tf_time_from_double (weight, unit->nanoseconds, &sample->weight) ||
      sample->weight > TF_MAX_TIME - *clock)
    return false;
  sample->time = *clock;
  sample->decimals = TF_NANOSECOND_DECIMALS;
  sample->kind = TF_SAMPLE_COUNTED_INTERVAL;
  *clock += sample->weight;
  return true;
}

static void
add_samples (const TfSpeedscopeProfile *profile, const Unit *unit, const uint32_t *stacks,
             TfReader *reader, TfSample sample)
{
  int64_t clock = 0;

  tf_time_from_double (profile->start, MAX (unit->nanoseconds, 1), &clock);
  tf_recording_add_metric (reader->recording, TF_TEXT (TF_METRIC_SAMPLES), &tf_unit_count);
  sample.kind = TF_SAMPLE_COUNTED;

  for (size_t i = 0; i < profile->samples.length; i++)
    {
      sample.stack = stacks[profile->samples.items[i]];
      if (i >= profile->weights.length || !weigh (&sample, profile->weights.items[i], unit, &clock))
        tf_fault_add (&reader->faults[TF_SPEEDSCOPE_FAULT_ENTRY], 1, profile->position);
      else if (sample.stack != TF_ROOT)
        tf_vector_push (&reader->recording->samples, sample);
    }
  tf_outline_warn_of_surplus (reader, profile->weights.length, profile->samples.length);
}

static int
compare_events (const void *a, const void *b, void *data)
{
  return TF_COMPARE (((const TfSpeedscopeEvent *) a)->time, ((const TfSpeedscopeEvent *) b)->time);
}

static bool
are_in_order (const TfSpeedscopeEvent *events, size_t count)
{
  for (size_t i = 1; i < count; i++)
    if (events[i].time < events[i - 1].time)
      return false;
  return true;
}

static bool
closes_only_open_frames (const TfSpeedscopeEvent *events, size_t count)
{
  g_auto (TfKeys) frames = { 0 };
  g_auto (TfIds) depths = { 0 };

  for (size_t i = 0; i < count; i++)
    {
      uint32_t slot = tf_keys_add (&frames, events[i].frame);

      while (depths.length <= slot)
        tf_vector_push (&depths, 0);
      if (events[i].opens)
        depths.items[slot]++;
      else if (depths.items[slot]-- == 0)
        return false;
    }
  return true;
}

/* Some writers list events span by span. Returns them in order of time; or NULL if they are
 * already, or if a frame would then close before it opens, so that it is the times that are wrong.
 */
static TfSpeedscopeEvent *
sort_events (const TfSpeedscopeProfile *profile, TfReader *reader)
{
  size_t count = profile->events.length;
  g_autofree TfSpeedscopeEvent *sorted = NULL;

  if (are_in_order (profile->events.items, count))
    return NULL;
  sorted = g_memdup2 (profile->events.items, count * sizeof *sorted);
  tf_sort (sorted, count, sizeof *sorted, compare_events, NULL);
  if (closes_only_open_frames (sorted, count))
    return g_steal_pointer (&sorted);

  tf_reader_warn (
      reader,
      _ ("time runs backwards between some events; each of those counts as happening with the one before it"));
  return NULL;
}

/* While a call is open, its rank is the open call of the same frame around it, or TF_NONE. */
static TfTracedCalls
pair_events (const TfSpeedscopeProfile *profile, int64_t step, const TfIds *frames,
             TfReader *reader)
{
  g_autofree TfSpeedscopeEvent *sorted = sort_events (profile, reader);
  const TfSpeedscopeEvent *events = sorted != NULL ? sorted : profile->events.items;
  g_auto (TfKeys) seen = { 0 };
  g_auto (TfIds) innermost = { 0 };
  TfTracedCalls calls = { 0 };
  int64_t now = -TF_MAX_TIME;
  size_t n_stray = 0;
  size_t n_open = 0;
  int64_t time;

  for (size_t i = 0; i < profile->events.length; i++)
    {
      TfSpeedscopeEvent event = events[i];
      uint32_t slot = tf_keys_add (&seen, event.frame);

      while (innermost.length <= slot)
        tf_vector_push (&innermost, TF_NONE);
      if (tf_time_from_double (event.time, step, &time))
        now = MAX (now, time);
      else
        {
          tf_fault_add (&reader->faults[TF_SPEEDSCOPE_FAULT_ENTRY], 1, profile->position);
          continue;
        }

      if (event.opens)
        {
          tf_vector_push (&calls, (TfTracedCall){
                                      .start = now,
                                      .end = TF_NO_TIME,
                                      .function = tf_speedscope_get_frame (reader->recording,
                                                                           frames, event.frame),
                                      .rank = innermost.items[slot],
                                      .attributes = TF_NONE,
                                  });
          innermost.items[slot] = (uint32_t) calls.length - 1;
        }
      else if (innermost.items[slot] < calls.length)
        {
          calls.items[innermost.items[slot]].end = now;
          innermost.items[slot] = calls.items[innermost.items[slot]].rank;
        }
      else
        n_stray++;
    }

  if (tf_time_from_double (profile->end, step, &time))
    now = MAX (now, time);
  for (size_t i = 0; i < calls.length; i++)
    if (calls.items[i].end == TF_NO_TIME)
      {
        calls.items[i].end = now;
        n_open++;
      }
  if (sorted != NULL)
    tf_traced_calls_sort (calls.items, calls.length);
  tf_reader_warn_of_open_calls (reader, n_open);
  tf_reader_warn_of_stray_ends (reader, n_stray);
  return calls;
}

/* Events in another unit nest as if it were microseconds, and then lose their times. */
static void
add_events (const TfSpeedscopeProfile *profile, const Unit *unit, const TfIds *frames,
            TfReader *reader, TfSample sample)
{
  TfTracedCalls calls = pair_events (profile, unit->nanoseconds > 0 ? unit->nanoseconds : 1000,
                                     frames, reader);
  size_t first = reader->recording->samples.length;

  tf_reader_add_calls (reader, calls.items, calls.length, sample);
  for (size_t i = first; i < reader->recording->samples.length && unit->nanoseconds == 0; i++)
    {
      TfSample *added = &reader->recording->samples.items[i];

      added->time = TF_NO_TIME;
      added->kind = TF_SAMPLE_PLAIN;
    }
  tf_vector_clear (&calls);
}

void
tf_speedscope_profile_finish (const TfSpeedscopeProfile *profile, size_t number,
                              const TfSpeedscopeIds *ids, TfReader *reader)
{
  g_autofree char *id = g_strdup_printf ("%zu", number);
  TfSample sample = { .time = TF_NO_TIME };
  const Unit *unit = units;

  while (unit < units + G_N_ELEMENTS (units) - 1 && g_strcmp0 (unit->name, profile->unit) != 0)
    unit++;
  sample.metric = tf_recording_add_metric (reader->recording, tf_text (unit->metric), unit->unit);
  sample.thread = tf_recording_add_thread (reader->recording, tf_text (id),
                                           tf_text (profile->name != NULL &&
                                                            profile->name[0] != '\0'
                                                        ? profile->name
                                                        : id),
                                           TF_TEXT (""), TF_TEXT (""));

  if (profile->events.length > 0)
    add_events (profile, unit, &ids->frames, reader, sample);
  else if (profile->samples.length > 0)
    add_samples (profile, unit, ids->stacks, reader, sample);
}

void
tf_speedscope_profile_clear (TfSpeedscopeProfile *profile)
{
  g_free (profile->name);
  g_free (profile->unit);
  tf_ids_clear (&profile->samples);
  tf_vector_clear (&profile->weights);
  tf_vector_clear (&profile->events);
}
