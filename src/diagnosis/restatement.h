/* Tells the attributes that only say again how long their span took, such as `elapsed_ms` or
 * `latency.bucket`. They single out slow requests perfectly, and explain nothing. */

#pragma once

#include "base/names.h"
#include "diagnosis/column.h"

typedef enum {
  TF_RESTATES_NOT,
  TF_RESTATES_MAYBE, /* its values sort the durations, but across a gap, as a true cause might */
  TF_RESTATES_SURELY,
} TfRestatement;

/* @durations are those of the holder's first spans, sorted, with their position among its rows as
 * their id. @texts has the text of each level. */
TfRestatement tf_restatement_judge (const TfAttributeColumn *column, const TfSeries *durations,
                                    const TfNames *texts);

/* Whether it is a counter or a clock, which only restates when a request came. */
bool tf_restatement_is_counter (const TfAttributeColumn *column);
