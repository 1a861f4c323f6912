/* Reads one trace of Jaeger's JSON. */

#pragma once

#include "import/shared/elements.h"

/* A TfElementFunc. */
void tf_jaeger_read_trace (TfReader *reader, TfJsonParser *parser, TfText text, size_t position);
