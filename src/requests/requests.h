/* Turns traces into requests, whose samples are their critical paths. */

#pragma once

#include "options/query.h"
#include "requests/endpoints.h"

/* Returns a sealed recording with the samples of @input and its requests, as @query defines them.
 * It may have no samples. @input is one of @traces, and @endpoints learns of each request. */
TfRecording *tf_requests_resolve (const TfTraceSet *traces, const TfTraceInput *input,
                                  const TfQuery *query, TfEndpointFinder *endpoints,
                                  GCancellable *cancellable, GError **error);
