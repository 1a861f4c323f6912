/* Rewrites OpenTelemetry's protobuf as its JSON, so that there is only one reader of its spans. */

#pragma once

#include "base/text.h"

/* Appends the JSON of @export, which is a list of resources with their spans, on one line. Returns
 * false if it is not whole or no such message; @json then ends in a part of it. */
bool tf_otlp_append_as_json (GString *json, TfText export);

/* Whether @head is the start of such an export, and not of one with metrics or logs. */
bool tf_otlp_protobuf_has_span (TfText head);
