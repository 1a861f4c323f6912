/* Which traces to get from a store. It is written as an address of Jaeger's search page, whatever
 * the store is, so any search can be an INPUT. The addresses of the pages and APIs of Jaeger, Tempo
 * and Zipkin are read too, so that one can be pasted from the browser. */

#pragma once

#include "remote/span-filters.h"

#define TF_SEARCH_USUAL_LIMIT 10000

/* How far back Jaeger looks by itself. */
#define TF_SEARCH_USUAL_LOOKBACK (2 * G_TIME_SPAN_DAY)

#define TF_ADDRESS_FLAGS \
  (G_URI_FLAGS_ENCODED | G_URI_FLAGS_SCHEME_NORMALIZE | G_URI_FLAGS_PARSE_RELAXED)

typedef struct {
  char *server; /* without a slash at the end */

  /* These may be NULL. */
  GStrv traces; /* the ids of the only ones that are wanted */
  char *service;
  char *operation;
  char *traceql; /* a query for Tempo, instead of those two and the filters */
  TfSpanFilters filters;

  bool has_all_services;
  bool needs_v3; /* the address is one of Jaeger's /api/v3 */

  /* In microseconds; 0 where it is left open. */
  int64_t start;
  int64_t end;
  int64_t lookback; /* instead of a start; whole seconds */

  uint32_t limit;
  uint32_t timeout; /* in seconds */
} TfTraceSearch;

/* Fails unless @address names a server, and no password. */
GUri *tf_parse_address (const char *address, GError **error);

/* The caller clears @search, even after a failure. */
bool tf_trace_search_parse (TfTraceSearch *search, const char *address, GError **error);
char *tf_trace_search_format (const TfTraceSearch *search);

/* Whether it says enough to be asked for. */
bool tf_trace_search_is_complete (const TfTraceSearch *search);

/* Microseconds since 1970, or a date and time as in ISO 8601, local unless it says otherwise. */
bool tf_trace_search_parse_time (const char *text, int64_t *microseconds, GError **error);

/* These append a parameter to the query of an address, unless it is NULL or not above 0. */
void tf_add_parameter (GString *query, const char *key, const char *value);
void tf_add_number_parameter (GString *query, const char *key, int64_t value);

/* The query that asks Jaeger's old API or its search page for this, without a trace's id or a
 * lookback. */
GString *tf_trace_search_make_query (const TfTraceSearch *search, int64_t start, int64_t end,
                                     uint32_t limit);

void tf_trace_search_clear (TfTraceSearch *search);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfTraceSearch, tf_trace_search_clear)
