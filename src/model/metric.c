#include "model/metric.h"

#define SECOND INT64_C (1000000000)

const TfMetricUnit tf_unit_count = { .name = "count", .dimension = TF_DIMENSION_COUNT, .size = 1 };

const TfMetricUnit tf_unit_nanoseconds = { .name = "nanoseconds",
                                           .dimension = TF_DIMENSION_TIME,
                                           .size = 1 };
const TfMetricUnit tf_unit_microseconds = { .name = "microseconds",
                                            .dimension = TF_DIMENSION_TIME,
                                            .size = 1000 };
static const TfMetricUnit milliseconds = { .name = "milliseconds",
                                           .dimension = TF_DIMENSION_TIME,
                                           .size = 1000000 };
static const TfMetricUnit seconds = { .name = "seconds",
                                      .dimension = TF_DIMENSION_TIME,
                                      .size = SECOND };
static const TfMetricUnit minutes = { .name = "minutes",
                                      .dimension = TF_DIMENSION_TIME,
                                      .size = 60 * SECOND };
static const TfMetricUnit hours = { .name = "hours",
                                    .dimension = TF_DIMENSION_TIME,
                                    .size = 3600 * SECOND };

/* In pprof, a kilobyte is 1024 bytes. */
const TfMetricUnit tf_unit_bytes = { .name = "bytes", .dimension = TF_DIMENSION_SIZE, .size = 1 };
static const TfMetricUnit kilobytes = { .name = "kilobytes",
                                        .dimension = TF_DIMENSION_SIZE,
                                        .size = INT64_C (1) << 10 };
static const TfMetricUnit megabytes = { .name = "megabytes",
                                        .dimension = TF_DIMENSION_SIZE,
                                        .size = INT64_C (1) << 20 };
static const TfMetricUnit gigabytes = { .name = "gigabytes",
                                        .dimension = TF_DIMENSION_SIZE,
                                        .size = INT64_C (1) << 30 };
static const TfMetricUnit terabytes = { .name = "terabytes",
                                        .dimension = TF_DIMENSION_SIZE,
                                        .size = INT64_C (1) << 40 };

/* Each unit with its spellings, in lower case and in the singular. */
static const struct {
  const TfMetricUnit *unit;
  const char *spellings[5];
} units[] = {
  { &tf_unit_nanoseconds, { "nanosecond", "ns" } },
  { &tf_unit_microseconds, { "microsecond", "us", "µs", "μs" } },
  { &milliseconds, { "millisecond", "ms" } },
  { &seconds, { "second", "sec", "s" } },
  { &minutes, { "minute", "min" } },
  { &hours, { "hour", "hr" } },
  { &tf_unit_bytes, { "byte", "b" } },
  { &kilobytes, { "kilobyte", "kbyte", "kb" } },
  { &megabytes, { "megabyte", "mbyte", "mb" } },
  { &gigabytes, { "gigabyte", "gbyte", "gb" } },
  { &terabytes, { "terabyte", "tbyte", "tb" } },
};

static const TfMetricUnit *
find_spelling (const char *spelling)
{
  for (size_t i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_strv_contains (units[i].spellings, spelling))
      return units[i].unit;
  return NULL;
}

const TfMetricUnit *
tf_metric_unit_find (TfText name)
{
  g_autofree char *spelling = NULL;
  const TfMetricUnit *unit;

  if (name.length == 0)
    return &tf_unit_count;

  spelling = g_ascii_strdown (name.data, (gssize) name.length);
  unit = find_spelling (spelling);
  if (unit == NULL && strlen (spelling) > 2 && g_str_has_suffix (spelling, "s"))
    {
      spelling[strlen (spelling) - 1] = '\0';
      unit = find_spelling (spelling);
    }
  return unit != NULL ? unit : &tf_unit_count;
}

const TfMetricUnit *
tf_metric_unit_find_thousandth (const TfMetricUnit *unit)
{
  for (size_t i = 0; i < G_N_ELEMENTS (units); i++)
    if (units[i].unit->dimension == unit->dimension && units[i].unit->size * 1000 == unit->size)
      return units[i].unit;
  return NULL;
}

bool
tf_metric_counts_samples (const TfMetric *metric)
{
  return metric->unit == &tf_unit_count &&
         g_strv_contains ((const char *const[]){ TF_METRIC_SAMPLES, TF_METRIC_BASE, TF_METRIC_OTHER,
                                                 NULL },
                          metric->name);
}
