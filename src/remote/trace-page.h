/* The traces of one answer of a store, each as Jaeger's JSON. */

#pragma once

#include "import/reader.h"

typedef struct {
  char *id;
  GBytes *json;  /* NULL if the store has only listed it */
  int64_t start; /* of its first span and of its last, in microseconds */
  int64_t last_start;
} TfFetchedTrace;

/* Zeroed memory is an empty page. */
typedef struct {
  TF_VECTOR (TfFetchedTrace) traces;
  TfWarnings complaints; /* of the server, which answered none the less */
  bool is_full;          /* it is known to have as many as the server ever sends */
} TfTracePage;

/* Adds the traces of an answer of Jaeger's old API. After a failure, @page has those that came
 * whole. */
bool tf_trace_page_read_jaeger (TfTracePage *page, GBytes *answer, GError **error);

/* In these answers, the spans of a trace may lie anywhere, so nothing is kept of one that is not
 * whole. The second reads a single document of JSON in @format. */
bool tf_trace_page_read_jaeger_v3 (TfTracePage *page, GBytes *answer, GError **error);
bool tf_trace_page_read_document (TfTracePage *page, const TfFormat *format, GBytes *answer,
                                  GError **error);

void tf_fetched_trace_clear (TfFetchedTrace *trace);
void tf_trace_page_clear (TfTracePage *page);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfTracePage, tf_trace_page_clear)
