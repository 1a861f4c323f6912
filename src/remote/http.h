/* Asks one HTTP server, on the calling thread. Certificates are checked. */

#pragma once

#include "io/stream.h"

/* A bearer token; if the second is set, only for the host that it names. */
#define TF_TOKEN_VARIABLE "TAILFIRE_JAEGER_TOKEN"
#define TF_TOKEN_HOST_VARIABLE "TAILFIRE_JAEGER_HOST"

typedef struct TfHttp TfHttp;

/* A server that is silent for @timeout seconds has failed. The other two are borrowed, and may be
 * NULL. */
TfHttp *tf_http_new (unsigned timeout, TfProgress *progress, GCancellable *cancellable);
void tf_http_free (TfHttp *self);

/* Returns the body of a successful answer. Redirections are followed only within the server. */
TfStream *tf_http_get (TfHttp *self, GUri *uri, GError **error);

/* Words an error of that stream for people. */
void tf_http_explain (const TfHttp *self, GError **error);

/* Returns a clean copy of what a server said, without the token. */
char *tf_http_quote (TfText text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfHttp, tf_http_free)
