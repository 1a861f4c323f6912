/* Reads the spans of one resource in OpenTelemetry's JSON. */

#pragma once

#include "import/reader.h"
#include "io/json.h"

/* @text is an element of "resourceSpans" that starts at the byte @position. Returns false if it is
 * not valid JSON. */
bool tf_otlp_read_resource (TfReader *reader, TfJsonParser *parser, TfText text, size_t position);
