/* Turns the weights as they were written into integers of one scale for each metric. Sums of
 * integers are exact, and the same in whatever order threads add them up. */

#include "base/i18n.h"
#include "model/recording.h"

/* A total stays this far below INT64_MAX when decimals are chosen, which absorbs the estimate's
 * error. */
#define ROOMY_TOTAL 9.0e18

static TfDecimal
get_weight (const TfSample *sample)
{
  return (TfDecimal){ sample->weight, sample->decimals };
}

/* Gives each metric as many decimals as its weights have, or as many as its total leaves room for.
 */
static void
choose_decimals (TfRecording *recording)
{
  g_autofree double *estimates = g_new0 (double, recording->metrics.length + 1);
  TfMetric *metrics = recording->metrics.items;

  for (size_t i = 0; i < recording->metrics.length; i++)
    metrics[i] = (TfMetric){ .name = metrics[i].name, .unit = metrics[i].unit };

  for (size_t i = 0; i < recording->samples.length; i++)
    {
      const TfSample *sample = &recording->samples.items[i];

      metrics[sample->metric].decimals = MAX (metrics[sample->metric].decimals, sample->decimals);
      estimates[sample->metric] += tf_decimal_to_double (get_weight (sample));
      if (tf_sample_is_counted (sample))
        estimates[recording->count_metric] += 1;
    }

  for (size_t i = 0; i < recording->metrics.length; i++)
    while (metrics[i].decimals > 0 &&
           estimates[i] * (double) tf_power_of_ten (metrics[i].decimals) > ROOMY_TOTAL)
      metrics[i].decimals--;
}

static bool
add_to_total (TfRecording *recording, const TfSample *sample, uint32_t id, GError **error)
{
  TfMetric *metric = &recording->metrics.items[id];
  int64_t weight = 0;

  tf_recording_weigh (recording, sample, id, &weight);
  metric->n_samples++;
  if (weight >= INT64_MAX - metric->total)
    return tf_fail (error, TF_ERROR_INPUT,
                    _ ("the weights of “%s” add up to more than 9.2 × 10¹⁸, the limit"),
                    metric->name);
  metric->total += weight;
  return true;
}

static void
extend_time (TfRecording *recording, const TfSample *sample)
{
  if (sample->time == TF_NO_TIME)
    return;
  if (recording->start_time == TF_NO_TIME || sample->time < recording->start_time)
    recording->start_time = sample->time;
  recording->end_time = MAX (recording->end_time, sample->time + tf_sample_get_duration (sample));
  if (sample->kind == TF_SAMPLE_THREAD_STATE)
    recording->has_thread_states = true;
  else if (tf_sample_is_interval (sample))
    recording->has_intervals = true;
  recording->has_calls |= sample->kind == TF_SAMPLE_CALL_START;
}

bool
tf_recording_seal (TfRecording *recording, GError **error)
{
  if (recording->metrics.length > TF_MAX_METRICS)
    return tf_fail (error, TF_ERROR_INPUT, _ ("more than %d metrics, the limit"), TF_MAX_METRICS);
  choose_decimals (recording);

  for (size_t i = 0; i < recording->samples.length; i++)
    {
      TfSample *sample = &recording->samples.items[i];
      uint8_t decimals = recording->metrics.items[sample->metric].decimals;

      sample->weight = tf_decimal_scale (get_weight (sample), decimals);
      sample->decimals = decimals;
      extend_time (recording, sample);

      if (!add_to_total (recording, sample, sample->metric, error))
        return false;
      if (tf_sample_is_counted (sample) &&
          !add_to_total (recording, sample, recording->count_metric, error))
        return false;
    }
  return true;
}
