/* What a sample can weigh, such as time or allocated bytes, and the unit that it is counted in. */

#pragma once

#include "base/text.h"

/* The metric that counts samples. */
#define TF_METRIC_SAMPLES "samples"

/* The columns of a two-column folded file. */
#define TF_METRIC_BASE "base"
#define TF_METRIC_OTHER "other"

/* The metric of traces. */
#define TF_METRIC_TIME "time"

/* All the time of threads, and the part of it in which they were on no processor. */
#define TF_METRIC_WALL "wall"
#define TF_METRIC_OFF_CPU "off-cpu"

typedef enum {
  TF_DIMENSION_COUNT,
  TF_DIMENSION_TIME,
  TF_DIMENSION_SIZE,
} TfDimension;

typedef struct {
  const char *name; /* as pprof and speedscope spell it, such as "milliseconds" */
  TfDimension dimension;
  int64_t size; /* in nanoseconds or bytes; 1 for a count */
} TfMetricUnit;

/* There is one of each unit, so units are compared by their addresses. */
extern const TfMetricUnit tf_unit_count;
extern const TfMetricUnit tf_unit_nanoseconds;
extern const TfMetricUnit tf_unit_microseconds;
extern const TfMetricUnit tf_unit_bytes;

/* Returns the unit of time or size that @name spells, such as "ms" or "Kilobytes". Any other name
 * is taken to say what is counted, so it gives tf_unit_count. */
const TfMetricUnit *tf_metric_unit_find (TfText name);

/* Returns the unit that is a thousandth of @unit, or NULL if there is none. */
const TfMetricUnit *tf_metric_unit_find_thousandth (const TfMetricUnit *unit);

typedef struct {
  const char *name;
  const TfMetricUnit *unit;

  /* Sealing sets these. A weight of this metric is then an integer with @decimals decimals. */
  uint8_t decimals;
  int64_t total;
  size_t n_samples;
} TfMetric;

/* Whether a weight of 1 is one sample, as it is in both columns of a folded file too. */
bool tf_metric_counts_samples (const TfMetric *metric);
