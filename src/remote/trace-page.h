/* The traces of one answer of a store, each as Jaeger's JSON. */

#pragma once

#include "base/error.h"
#include "base/text.h"
#include "base/vector.h"

typedef struct {
  char *id;
  GBytes *json;
  int64_t start; /* of its first span and of its last, in microseconds */
  int64_t last_start;
} TfFetchedTrace;

/* Zeroed memory is an empty page. */
typedef struct {
  TF_VECTOR (TfFetchedTrace) traces;
  TfWarnings complaints; /* of the server, which answered none the less */
} TfTracePage;

/* These add the traces of an answer. After a failure, @page has those that came whole. */
bool tf_trace_page_read_jaeger (TfTracePage *page, GBytes *answer, GError **error);
bool tf_trace_page_read_otlp (TfTracePage *page, GBytes *answer, GError **error);

/* Says that an answer is not of the expected format, and returns false. */
bool tf_fail_as_foreign_answer (GError **error);

void tf_fetched_trace_clear (TfFetchedTrace *trace);
void tf_trace_page_clear (TfTracePage *page);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfTracePage, tf_trace_page_clear)
