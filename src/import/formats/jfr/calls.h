/* The events of a JVM that have a duration, as timed calls; and the spans that events name. */

#pragma once

#include "import/formats/jfr/origins.h"

/* Adds @event as a timed call, if it has a thread and took any time. */
void tf_jfr_read_call (TfJfrOrigins *chunk, TfJfrValue event);

/* The span that a tracing library has noted in @event, or TF_INVALID_SPAN_ID. */
TfSpanId tf_jfr_read_span_id (TfJfrOrigins *chunk, TfJfrValue event);
