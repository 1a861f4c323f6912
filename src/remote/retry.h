/* Waits for a server that says it is busy. */

#pragma once

#include "base/error.h"

#include <libsoup/soup.h>

/* Whether @message, whose answer is a failure, is worth another try after @n_retries of them. */
bool tf_retry_is_wanted (SoupMessage *message, unsigned n_retries);

/* Waits as long as Retry-After says, or without that, longer each time. Fails at once if that is
 * too long. */
bool tf_retry_wait (SoupMessage *message, unsigned n_retries, GCancellable *cancellable,
                    GError **error);
