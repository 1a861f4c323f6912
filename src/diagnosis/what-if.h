/* Estimates how long requests would have taken without a cause. It shortens the spans to blame to
 * what is usual, and plays the request again: each call starts as long after those before it as it
 * did. So a shortened span gains only until a parallel one limits the request. */

#pragma once

#include "diagnosis/slow-set.h"

/* Subtracts the saving of each affected request of @set from @durations, which has one for each
 * row.
 * @usual are the totals of requests that do not have the cause. */
void tf_what_if_shorten (TfRequestTable *table, const TfSlowSet *set, const TfPartTotals *usual,
                         double *durations);
