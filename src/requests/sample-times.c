#include "requests/sample-times.h"

/* What a counted sample is taken for if nothing tells its period: that of Go, and of most others.
 */
#define USUAL_PERIOD 1e7

typedef struct {
  uint32_t file;
  uint32_t thread;
  int64_t time;
  int64_t count;
} Moment;

typedef TF_VECTOR (Moment) Moments;
typedef TF_VECTOR (double) Gaps;

/* The higher, the more it says. async-profiler's `wall` is a count. */
static int
rate_metric (const TfRecording *recording, uint32_t id)
{
  const TfMetric *metric = &recording->metrics.items[id];

  if (g_str_equal (metric->name, TF_METRIC_WALL))
    return metric->unit == &tf_unit_count ? 5 : 4;
  if (metric->unit->dimension == TF_DIMENSION_TIME)
    return strstr (metric->name, "cpu") != NULL || g_str_equal (metric->name, TF_METRIC_TIME) ? 3
                                                                                              : 2;
  return id == recording->count_metric ? 1 : 0;
}

/* Samples of cycles come at a steady rate, so their number tells time. */
static void
choose_metrics (const TfRecording *recording, TfFileMeasure *measures)
{
  g_autofree int *ratings = g_new0 (int, recording->metrics.length + 1);
  g_autofree bool *are_cycles = g_new0 (bool, recording->metrics.length + 1);

  for (uint32_t i = 0; i < recording->metrics.length; i++)
    {
      ratings[i] = rate_metric (recording, i);
      are_cycles[i] = strstr (recording->metrics.items[i].name, "cycles") != NULL;
    }

  for (size_t i = 0; i < recording->samples.length; i++)
    {
      const TfSample *sample = &recording->samples.items[i];
      uint32_t *chosen = &measures[sample->file].metric;
      uint32_t metric = are_cycles[sample->metric] && tf_sample_is_counted (sample)
                            ? recording->count_metric
                            : sample->metric;

      if (ratings[metric] > (*chosen != TF_NONE ? ratings[*chosen] : 0))
        *chosen = metric;
    }
}

static int
compare_moments (const void *first, const void *second, void *data)
{
  const Moment *a = first;
  const Moment *b = second;

  if (a->file != b->file)
    return TF_COMPARE (a->file, b->file);
  return a->thread != b->thread ? TF_COMPARE (a->thread, b->thread) : TF_COMPARE (a->time, b->time);
}

static int
compare_gaps (const void *a, const void *b, void *data)
{
  return TF_COMPARE (*(const double *) a, *(const double *) b);
}

static Moments
list_counted (const TfRecording *recording, const TfFileMeasure *measures)
{
  Moments moments = { 0 };

  for (size_t i = 0; i < recording->samples.length; i++)
    {
      const TfSample *sample = &recording->samples.items[i];
      int64_t count;

      if (measures[sample->file].is_count && sample->time != TF_NO_TIME &&
          tf_recording_weigh (recording, sample, measures[sample->file].metric, &count) &&
          count > 0)
        tf_vector_push (&moments, (Moment){
                                      .file = sample->file,
                                      .thread = sample->thread,
                                      .time = sample->time,
                                      .count = count,
                                  });
    }
  tf_vector_sort (&moments, compare_moments, NULL);
  return moments;
}

/* The samples of a busy thread lie one period apart, and those of any other further. */
static void
estimate_periods (const TfRecording *recording, TfFileMeasure *measures)
{
  Moments moments = list_counted (recording, measures);
  Gaps gaps = { 0 };

  for (size_t i = 0; i < moments.length; i++)
    {
      const Moment *moment = &moments.items[i];
      bool is_last = i + 1 == moments.length || moment[1].file != moment->file;

      if (!is_last && moment[1].thread == moment->thread && moment[1].time > moment->time)
        tf_vector_push (&gaps,
                        ((double) moment[1].time - (double) moment->time) / (double) moment->count);
      if (is_last && gaps.length > 0)
        {
          tf_vector_sort (&gaps, compare_gaps, NULL);
          measures[moment->file].nanoseconds = gaps.items[gaps.length / 4];
          gaps.length = 0;
        }
    }
  tf_vector_clear (&moments);
  tf_vector_clear (&gaps);
}

TfFileMeasure *
tf_recording_measure_files (const TfRecording *recording)
{
  TfFileMeasure *measures = g_new0 (TfFileMeasure, recording->files.length + 1);

  for (size_t i = 0; i < recording->files.length; i++)
    measures[i].metric = TF_NONE;
  choose_metrics (recording, measures);

  for (size_t i = 0; i < recording->files.length; i++)
    if (measures[i].metric != TF_NONE)
      {
        const TfMetric *metric = &recording->metrics.items[measures[i].metric];

        measures[i].is_count = metric->unit->dimension != TF_DIMENSION_TIME;
        measures[i].nanoseconds = (measures[i].is_count ? USUAL_PERIOD
                                                        : (double) metric->unit->size) /
                                  (double) tf_power_of_ten (metric->decimals);
      }
  estimate_periods (recording, measures);
  return measures;
}
