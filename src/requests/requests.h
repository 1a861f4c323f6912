/* Turns traces into requests, whose samples are their critical paths. */

#pragma once

#include "options/query.h"

/* Returns a sealed recording with the samples of @input and its requests, as @query defines them.
 * It may have no samples. */
TfRecording *tf_requests_resolve (const TfRecording *input, const TfQuery *query,
                                  GCancellable *cancellable, GError **error);

/* The indices of a recording's spans, trace by trace, and in input order within each. */
typedef struct {
  uint32_t *spans;
  uint32_t *starts; /* in @spans, for each trace; one more marks the end */
} TfSpansByTrace;

TfSpansByTrace tf_spans_by_trace_new (const TfRecording *recording);
void tf_spans_by_trace_clear (TfSpansByTrace *by_trace);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfSpansByTrace, tf_spans_by_trace_clear)

/* The operation in the name of a span, `[service] operation`; or NULL if it is no such name. */
const char *tf_function_get_operation (const TfFunction *function);

/* A kind of span that requests can be rooted at. The texts are the recording's. */
typedef struct {
  const char *service;
  const char *operation;
  uint32_t function;
  size_t n_spans;
  size_t n_roots; /* of those, how many refer to no other span */
} TfOperation;

typedef TF_VECTOR (TfOperation) TfOperations;

/* Roots come first, the commonest leading; then the rest by name. */
TfOperations tf_operations_list (const TfRecording *input);
void tf_operations_clear (TfOperations *operations);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfOperations, tf_operations_clear)
