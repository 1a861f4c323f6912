/* Reads the value of an attribute in OpenTelemetry's JSON, which wraps it in an object whose key
 * tells the type. */

#pragma once

#include "io/json.h"
#include "model/attributes.h"

/* Lists and maps become plain JSON, without those wrappers, which is written into @buffer. */
TfValue tf_otlp_read_value (const cJSON *wrapper, GString *buffer);
