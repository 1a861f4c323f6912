#include "follow/ages.h"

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

TfClocks
tf_clocks_get_later (TfClocks a, TfClocks b)
{
  return (TfClocks){ MAX (a.sample, b.sample), MAX (a.span, b.span), MAX (a.arrival, b.arrival) };
}

void
tf_ages_note (TfAges *ages, const TfRecording *recording)
{
  TfArrival arrival = { g_get_monotonic_time () * TF_NANOSECONDS_PER_MICROSECOND };

  for (; ages->n_samples < recording->samples.length; ages->n_samples++)
    {
      const TfSample *sample = &recording->samples.items[ages->n_samples];

      if (sample->time == TF_NO_TIME)
        arrival.count++;
      else
        ages->newest.sample = MAX (ages->newest.sample, get_sample_end (sample));
    }
  for (; ages->n_spans < recording->spans.length; ages->n_spans++)
    ages->newest.span = MAX (ages->newest.span,
                             get_span_end (&recording->spans.items[ages->n_spans]));

  if (arrival.count > 0)
    {
      tf_vector_push (&ages->arrivals, arrival);
      ages->newest.arrival = arrival.time;
    }
}

void
tf_ages_append (TfAges *ages, const TfAges *other, const TfRecording *recording)
{
  for (size_t i = 0; i < other->arrivals.length; i++)
    tf_vector_push (&ages->arrivals, other->arrivals.items[i]);
  ages->newest = tf_clocks_get_later (ages->newest, other->newest);
  ages->n_samples = recording->samples.length;
  ages->n_spans = recording->spans.length;
}

static void
forget_samples (TfAges *ages, TfRecording *recording, TfClocks horizon)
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
      else if (arrival < ages->arrivals.length)
        {
          is_recent[i] = ages->arrivals.items[arrival].time >= horizon.arrival;
          if (++n_passed == ages->arrivals.items[arrival].count)
            {
              arrival++;
              n_passed = 0;
            }
        }
    }
  tf_samples_filter (&recording->samples, &recording->sample_columns, is_recent);

  for (size_t i = 0; i < ages->arrivals.length; i++)
    if (ages->arrivals.items[i].time >= horizon.arrival)
      ages->arrivals.items[n_kept++] = ages->arrivals.items[i];
  ages->arrivals.length = n_kept;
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
tf_ages_forget (TfAges *ages, TfRecording *recording, TfClocks newest, int64_t duration)
{
  TfClocks horizon = { newest.sample - duration, newest.span - duration,
                       newest.arrival - duration };

  ages->n_forgotten += recording->samples.length + recording->spans.length;
  forget_samples (ages, recording, horizon);
  forget_traces (recording, horizon.span);
  ages->n_samples = recording->samples.length;
  ages->n_spans = recording->spans.length;
  ages->n_forgotten -= ages->n_samples + ages->n_spans;

  if (ages->n_forgotten <= ages->n_samples + ages->n_spans)
    return false;
  ages->n_forgotten = 0;
  return true;
}

void
tf_ages_clear (TfAges *ages)
{
  tf_vector_clear (&ages->arrivals);
  *ages = (TfAges){ 0 };
}
