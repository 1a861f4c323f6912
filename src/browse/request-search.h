/* Finds requests and spans by their ids and by the values of their attributes. */

#pragma once

#include "analysis/search.h"
#include "query/view.h"

/* Returns the requests that match, ascending. It looks at all of the input that side B is of,
 * whatever the options keep of it. An invalid pattern matches nothing. */
TfIds tf_search_requests (const TfView *view, TfSearchTerm term, GCancellable *cancellable);

/* Whether a value of the span, of its resource or of one of its events matches, or its id. */
bool tf_span_matches (const TfRecording *input, const TfSpan *span, const GRegex *regex);
