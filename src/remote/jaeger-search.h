/* Which traces to get from a Jaeger server. It is written as an address of Jaeger's own search page
 * or API, so one can be pasted from the browser, and any search can be an INPUT. */

#pragma once

#include "base/error.h"

#include <stdint.h>

#define TF_JAEGER_USUAL_LIMIT 10000
#define TF_JAEGER_URI_FLAGS \
  (G_URI_FLAGS_ENCODED | G_URI_FLAGS_SCHEME_NORMALIZE | G_URI_FLAGS_PARSE_RELAXED)

typedef struct {
  char *server; /* without a slash at the end */

  /* These may be NULL. */
  GStrv traces; /* the ids of the only ones that are wanted */
  char *service;
  char *operation;
  char *filters; /* on tags and durations, as part of a query to the old API */

  bool has_all_services;
  bool needs_v3; /* the address is one of /api/v3 */

  /* In microseconds; 0 where it is left to the server. */
  int64_t start;
  int64_t end;
  int64_t lookback; /* instead of a start */

  uint32_t limit;
  uint32_t timeout; /* in seconds */
} TfJaegerSearch;

/* The caller clears @search, even after a failure. */
bool tf_jaeger_search_parse (TfJaegerSearch *search, const char *address, GError **error);
char *tf_jaeger_search_format (const TfJaegerSearch *search);

/* Microseconds since 1970, or a date and time as in ISO 8601, local unless it says otherwise. */
bool tf_jaeger_parse_time (const char *text, int64_t *microseconds, GError **error);

/* Appends a parameter to the query of an address, unless @value is NULL. */
void tf_add_parameter (GString *query, const char *key, const char *value);

/* The query that asks the old API or the search page for this, without a trace's id or a lookback.
 */
GString *tf_jaeger_search_make_query (const TfJaegerSearch *search, int64_t start, int64_t end,
                                      uint32_t limit);

void tf_jaeger_search_clear (TfJaegerSearch *search);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfJaegerSearch, tf_jaeger_search_clear)
