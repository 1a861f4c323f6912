/* Why the receiver turns a request down: an error whose code is the status of HTTP. */

#pragma once

#include "base/error.h"
#include "base/i18n.h"

#include <libsoup/soup.h>
#include <stdint.h>

#define TF_REFUSAL (g_quark_from_static_string ("tf-refusal"))

/* libsoup has no name for it. */
#define TF_STATUS_TOO_MANY_REQUESTS 429

/* The limit for one request, packed or unpacked, that OpenTelemetry advises. */
#define TF_MAX_REQUEST_MEGABYTES 64
#define TF_MAX_REQUEST_SIZE ((size_t) TF_MAX_REQUEST_MEGABYTES * 1024 * 1024)

/* These set @error and return false. */
#define tf_refuse(error, status, ...) (g_set_error (error, TF_REFUSAL, status, __VA_ARGS__), false)

static inline bool
tf_refuse_as_too_large (GError **error)
{
  return tf_refuse (error, SOUP_STATUS_REQUEST_ENTITY_TOO_LARGE,
                    _ ("it is larger than %d MB, the limit; send smaller batches"),
                    TF_MAX_REQUEST_MEGABYTES);
}
