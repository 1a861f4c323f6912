/* Asks one HTTP server, on the calling thread. Certificates are checked. */

#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "base/text.h"

/* A bearer token; if the second is set, only for the host that it names. */
#define TF_TOKEN_VARIABLE "TAILFIRE_JAEGER_TOKEN"
#define TF_TOKEN_HOST_VARIABLE "TAILFIRE_JAEGER_HOST"

typedef struct TfHttp TfHttp;

/* A server that is silent for @timeout seconds has failed. The other two are borrowed, and may be
 * NULL. */
TfHttp *tf_http_new (unsigned timeout, TfProgress *progress, GCancellable *cancellable);
void tf_http_free (TfHttp *self);

typedef struct {
  unsigned status; /* 0 if there was no answer */
  GBytes *body;    /* after a failure, as much as came; never NULL */
  bool has_reason; /* a failure's body says why, so it is from the API and not from its router */
} TfHttpAnswer;

/* Fails unless the answer is successful and whole. Redirections are followed only within the
 * server, and a busy server is asked again when it says. The caller clears @answer in any case. */
bool tf_http_get (TfHttp *self, GUri *uri, TfHttpAnswer *answer, GError **error);
void tf_http_answer_clear (TfHttpAnswer *answer);

/* Returns a clean copy of what a server said, without the token. */
char *tf_http_quote (TfText text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfHttp, tf_http_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfHttpAnswer, tf_http_answer_clear)
