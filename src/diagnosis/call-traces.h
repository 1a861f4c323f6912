/* Lets timed calls be diagnosed like requests. Each outermost call becomes a trace, with the calls
 * in it as its spans, and its samples joined to them. */

#pragma once

#include "query/view.h"

/* Returns a view of the traces that the calls of @calls make. That view has the metric `wall`. */
TfView *tf_view_new_for_calls (const TfView *calls, GCancellable *cancellable, GError **error);

/* Changes @options, which choose requests of @traces, to choose the same calls of @calls. */
void tf_options_convert_to_calls (TfOptions *options, const TfView *traces, const TfView *calls,
                                  uint32_t endpoint);
