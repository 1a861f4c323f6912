/* What there is to say about one request of a profile, beside its time. */

#pragma once

#include "query/profile.h"

/* The spans of the request's trace, as indices into those of its input. */
typedef struct {
  const TfRecording *input;
  const uint32_t *indices;
  size_t length;
} TfTraceSpans;

TfTraceSpans tf_request_get_spans (const TfProfile *profile, uint32_t request);

/* How many spans of its trace have failed. */
uint32_t tf_request_count_errors (const TfProfile *profile, uint32_t request);

/* In microseconds since 1970. */
int64_t tf_request_get_start (const TfProfile *profile, uint32_t request);

const TfFunction *tf_request_get_endpoint (const TfProfile *profile, uint32_t request);

/* Returns the value of --only that means the request, for the caller to free: its trace id, or its
 * number if another has the same id. */
char *tf_request_get_selector (const TfProfile *profile, uint32_t request);

/* The local time of day, with @decimals digits of the second, for the caller to free. */
char *tf_format_time_of_day (int64_t microseconds, int decimals);

/* The same with the date, all digits and the zone. */
char *tf_format_moment (int64_t microseconds);
