/* Reads one span of Zipkin's JSON. */

#pragma once

#include "import/reader.h"
#include "io/json.h"

/* What Zipkin's own web page calls a span without a name. */
#define TF_ZIPKIN_NO_NAME "unknown"

/* A TfElementFunc. A time that the span lacks is 0, as it is in Zipkin. */
void tf_zipkin_read_span (TfReader *reader, TfJsonParser *parser, TfText text, size_t position);
