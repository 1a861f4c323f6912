/* Counts how often the frames of a view are called. Only requests and traced calls know that. */

#pragma once

#include "query/view.h"

/* Questions about single requests look at no more than this many of a side. */
#define TF_MAX_EXAMINED_REQUESTS 2000

/* The requests of @side, or that many of them, evenly spread over its ranks. */
TfIds tf_side_list_requests (const TfSide *side);

/* Returns the mean number of calls of each node in one unit of @side, for the caller to free; or
 * NULL if the input does not tell. A span counts whether the request waited for it or not. */
double *tf_call_counts_new (const TfView *view, const TfSide *side);
