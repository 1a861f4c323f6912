/* Turns traces into requests, whose samples are their critical paths. */

#pragma once

#include "requests/endpoints.h"
#include "requests/join.h"

/* Returns a sealed recording with the samples of @input and its requests, as @query defines them.
 * It may have no samples. @input is one of @traces, and @endpoints learns of each request. With a
 * @join of @input, its samples are beneath the spans instead. */
TfRecording *tf_requests_resolve (const TfTraceSet *traces, const TfTraceInput *input,
                                  const TfQuery *query, const TfJoin *join,
                                  TfEndpointFinder *endpoints, GCancellable *cancellable,
                                  GError **error);
