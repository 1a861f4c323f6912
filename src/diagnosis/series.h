/* Lists of numbers, each of which belongs to something, such as the row of a request. */

#pragma once

#include "base/vector.h"

typedef struct {
  float value;
  uint32_t id;
} TfPoint;

typedef TF_VECTOR (TfPoint) TfSeries;

/* The largest first. Equal ones keep their order. It takes linear time. */
void tf_series_sort (TfSeries *series);

/* The value that the share @fraction of @series, which is sorted, lies below; 0 if it is empty. */
double tf_series_get_quantile (const TfSeries *series, double fraction);

/* 0 if it is empty. */
double tf_series_get_mean (const TfSeries *series);

static inline void
tf_series_add (TfSeries *series, double value, uint32_t id)
{
  tf_vector_push (series, (TfPoint){ (float) value, id });
}

static inline void
tf_series_clear (TfSeries *series)
{
  tf_vector_clear (series);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfSeries, tf_series_clear)
