/* What the readers of request traces share. */

#pragma once

#include "import/reader.h"
#include "io/json.h"

/* The kinds of fault that both count. */
enum {
  TF_TRACE_FAULT_ELEMENT, /* a trace or line that is not valid JSON */
  TF_TRACE_FAULT_SPAN,    /* a span without usable times */
  TF_N_TRACE_FAULTS,
};

/* The process that spans were recorded in. */
typedef struct {
  TfText service;
  uint32_t host;
  uint32_t attributes;
} TfResource;

/* Either text may be empty. The result borrows @service. */
TfResource tf_resource_new (TfRecording *recording, TfText service, TfText host,
                            uint32_t attributes);

/* The value of an attribute whose type the file does not declare. Lists and maps become JSON, which
 * is written into @buffer. */
TfValue tf_value_from_json (const cJSON *json, GString *buffer);

/* The same for one that it declares as @type. That may be wrong, and a number may be in a string.
 */
TfValue tf_value_from_typed_json (const cJSON *json, TfValueType type, GString *buffer);

/* Gives @span its function and resource, and adds it; or counts it as a fault at @position if its
 * times are out of range. */
void tf_reader_add_span (TfReader *reader, TfSpan span, TfResource resource, TfText operation,
                         size_t position);

/* Adds the metric, and warns of faulty spans. */
void tf_reader_finish_spans (TfReader *reader);
