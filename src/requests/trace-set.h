/* The traces of an input, and of its base if there is one. Each span has a merged name here: one
 * without ids, in which a bare HTTP method has its route. Both inputs share those names. */

#pragma once

#include "model/recording.h"

#define TF_MAX_TRACE_INPUTS 2

/* The indices of a recording's spans, trace by trace, and in input order within each. */
typedef struct {
  uint32_t *spans;
  uint32_t *starts; /* in @spans, for each trace; one more marks the end */
} TfSpansByTrace;

TfSpansByTrace tf_spans_by_trace_new (const TfRecording *recording);
void tf_spans_by_trace_clear (TfSpansByTrace *by_trace);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfSpansByTrace, tf_spans_by_trace_clear)

typedef struct {
  const TfRecording *recording;
  TfSpansByTrace by_trace;
  uint32_t *names; /* for each span */
} TfTraceInput;

/* It borrows the recordings. */
typedef struct {
  TfTraceInput inputs[TF_MAX_TRACE_INPUTS];
  size_t n_inputs;

  TfFunctions names;
  TfNames services;
  TfIds service_of_name;
} TfTraceSet;

/* @base_input may be NULL. */
TfTraceSet *tf_trace_set_new (const TfRecording *input, const TfRecording *base_input);
void tf_trace_set_free (TfTraceSet *traces);

static inline uint32_t
tf_trace_input_get_name (const TfTraceInput *input, const TfSpan *span)
{
  return input->names[span - input->recording->spans.items];
}
