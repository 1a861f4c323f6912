/* The two ways to fill a timeline. */

#pragma once

#include "analysis/timeline.h"

/* Blocks may be added in any order of rows, but in order of time within each. */
typedef struct {
  TfTimeline *timeline;
  TF_VECTOR (TfBlock) blocks;
  TfIds rows; /* of each block */
  uint32_t n_rows;
} TfTimelineBuilder;

static inline void
tf_timeline_builder_add (TfTimelineBuilder *builder, uint32_t row, TfBlock block)
{
  tf_vector_push (&builder->blocks, block);
  tf_vector_push (&builder->rows, row);
  builder->n_rows = MAX (builder->n_rows, row + 1);
}

/* flame-chart.c */
bool tf_timeline_build_chart (TfTimelineBuilder *builder, GCancellable *cancellable,
                              GError **error);

/* waterfall.c. Returns false if the view has no request. */
bool tf_timeline_build_waterfall (TfTimelineBuilder *builder);
