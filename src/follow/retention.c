#include "follow/retention.h"

static int64_t
get_span_end (const TfSpan *span)
{
  return (span->start + span->duration) * TF_NANOSECONDS_PER_MICROSECOND;
}

static int64_t
get_sample_end (const TfSample *sample)
{
  return sample->time + tf_sample_get_duration (sample);
}

TfTimes
tf_times_get_later (TfTimes a, TfTimes b)
{
  return (TfTimes){
    .sample = MAX (a.sample, b.sample),
    .span = MAX (a.span, b.span),
    .arrival = MAX (a.arrival, b.arrival),
  };
}

void
tf_retention_note (TfRetention *retention, const TfRecording *recording)
{
  TfArrival arrival = { .time = g_get_monotonic_time () * TF_NANOSECONDS_PER_MICROSECOND };

  for (; retention->n_samples < recording->samples.length; retention->n_samples++)
    {
      const TfSample *sample = &recording->samples.items[retention->n_samples];

      if (sample->time == TF_NO_TIME)
        arrival.count++;
      else
        retention->newest.sample = MAX (retention->newest.sample, get_sample_end (sample));
    }
  for (; retention->n_spans < recording->spans.length; retention->n_spans++)
    retention->newest.span = MAX (retention->newest.span,
                                  get_span_end (&recording->spans.items[retention->n_spans]));

  if (arrival.count > 0)
    {
      tf_vector_push (&retention->arrivals, arrival);
      retention->newest.arrival = arrival.time;
    }
}

void
tf_retention_append (TfRetention *retention, const TfRetention *other, const TfRecording *recording)
{
  for (size_t i = 0; i < other->arrivals.length; i++)
    tf_vector_push (&retention->arrivals, other->arrivals.items[i]);
  retention->newest = tf_times_get_later (retention->newest, other->newest);
  retention->n_samples = recording->samples.length;
  retention->n_spans = recording->spans.length;
}

static void
forget_samples (TfRetention *retention, TfRecording *recording, TfTimes horizon)
{
  g_autofree bool *is_recent = g_new (bool, recording->samples.length + 1);
  size_t n_kept = 0;
  size_t arrival = 0;
  size_t n_passed = 0; /* of that arrival */

  for (size_t i = 0; i < recording->samples.length; i++)
    {
      const TfSample *sample = &recording->samples.items[i];

      is_recent[i] = true;
      if (sample->time != TF_NO_TIME)
        is_recent[i] = get_sample_end (sample) >= horizon.sample;
      else if (arrival < retention->arrivals.length)
        {
          is_recent[i] = retention->arrivals.items[arrival].time >= horizon.arrival;
          if (++n_passed == retention->arrivals.items[arrival].count)
            {
              arrival++;
              n_passed = 0;
            }
        }
    }
  tf_samples_filter (&recording->samples, &recording->sample_columns, is_recent);

  for (size_t i = 0; i < retention->arrivals.length; i++)
    if (retention->arrivals.items[i].time >= horizon.arrival)
      retention->arrivals.items[n_kept++] = retention->arrivals.items[i];
  retention->arrivals.length = n_kept;
}

static void
forget_scheduler_events (TfSchedulerEvents *events, int64_t horizon)
{
  size_t n_kept = 0;

  for (size_t i = 0; i < events->length; i++)
    if (events->items[i].time >= horizon)
      events->items[n_kept++] = events->items[i];
  events->length = n_kept;
}

static void
forget_probe_hits (TfProbeHits *hits, int64_t horizon)
{
  size_t n_kept = 0;

  for (size_t i = 0; i < hits->length; i++)
    if (hits->items[i].time >= horizon)
      hits->items[n_kept++] = hits->items[i];
  hits->length = n_kept;
}

static void
forget_timed_calls (TfRecording *recording, int64_t horizon)
{
  TfTimedCalls *calls = &recording->timed_calls;
  g_autofree uint32_t *new_ids = tf_ids_new_unset (calls->length);
  TfIds *of_samples = &recording->sample_columns.values[TF_SAMPLE_COLUMN_TIMED_CALL];
  uint32_t n_kept = 0;

  for (size_t i = 0; i < calls->length; i++)
    {
      TfTimedCall call = calls->items[i];

      if (call.to < horizon)
        continue;
      if (call.parent != TF_NONE)
        call.parent = new_ids[call.parent];
      new_ids[i] = n_kept;
      calls->items[n_kept++] = call;
    }
  calls->length = n_kept;

  for (size_t i = 0; i < of_samples->length; i++)
    if (of_samples->items[i] != TF_NONE)
      of_samples->items[i] = new_ids[of_samples->items[i]];
}

static void
forget_traces (TfRecording *recording, int64_t horizon)
{
  g_autofree bool *is_recent = g_new0 (bool, recording->traces.length + 1);
  TfSpan *spans = recording->spans.items;
  size_t n_kept = 0;

  for (size_t i = 0; i < recording->spans.length; i++)
    is_recent[spans[i].trace] |= get_span_end (&spans[i]) >= horizon;
  for (size_t i = 0; i < recording->spans.length; i++)
    if (is_recent[spans[i].trace])
      spans[n_kept++] = spans[i];
  recording->spans.length = n_kept;
}

bool
tf_retention_forget (TfRetention *retention, TfRecording *recording, TfTimes newest,
                     int64_t duration)
{
  TfTimes horizon = {
    .sample = newest.sample - duration,
    .span = newest.span - duration,
    .arrival = newest.arrival - duration,
  };

  retention->n_forgotten += recording->samples.length + recording->spans.length;
  forget_samples (retention, recording, horizon);
  forget_scheduler_events (&recording->scheduler_events, horizon.sample);
  forget_probe_hits (&recording->probe_hits, horizon.sample);
  forget_timed_calls (recording, horizon.sample);
  forget_traces (recording, horizon.span);
  retention->n_samples = recording->samples.length;
  retention->n_spans = recording->spans.length;
  retention->n_forgotten -= retention->n_samples + retention->n_spans;

  if (retention->n_forgotten <= retention->n_samples + retention->n_spans)
    return false;
  retention->n_forgotten = 0;
  return true;
}

void
tf_retention_clear (TfRetention *retention)
{
  tf_vector_clear (&retention->arrivals);
  *retention = (TfRetention){ 0 };
}
