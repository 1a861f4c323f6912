/* Writes a search in TraceQL, the language of Tempo. */

#pragma once

#include "remote/trace-search.h"

/* Returns the query for the spans that have all of these, for the caller to free. The names may be
 * NULL. */
char *tf_traceql_new (const char *service, const char *operation, const TfSpanFilters *filters);
