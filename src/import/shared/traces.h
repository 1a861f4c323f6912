/* What the readers of request traces share. */

#pragma once

#include "import/reader.h"

/* The kinds of fault that both count. */
enum {
  TF_TRACE_FAULT_ELEMENT, /* a trace or line that is not valid JSON */
  TF_TRACE_FAULT_SPAN,    /* a span without usable times */
  TF_N_TRACE_FAULTS,
};

/* Where spans were recorded. */
typedef struct {
  TfText service;
  uint32_t host;
} TfOrigin;

/* Either text may be empty. The result borrows @service. */
TfOrigin tf_origin_new (TfRecording *recording, TfText service, TfText host);

uint64_t tf_span_hash_id (TfText id);

/* Completes @span, whose times, ids, trace and kind are set, and adds it; or counts it as a fault
 * at @position if its times are out of range. */
void tf_reader_add_span (TfReader *reader, TfSpan span, TfOrigin origin, TfText operation,
                         size_t position);

/* Adds the metric, and warns of faulty spans. */
void tf_reader_finish_spans (TfReader *reader);
