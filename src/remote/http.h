/* Asks one HTTP server, on the calling thread. Certificates are checked. */

#pragma once

#include "base/progress.h"
#include "remote/credentials.h"

typedef struct TfHttp TfHttp;

/* What these point to is borrowed. */
typedef struct {
  unsigned timeout; /* a server that is silent for so many seconds has failed */
  const char *accepted_type;
  TfTrust trust;
  TfProgress *progress;      /* or NULL */
  GCancellable *cancellable; /* or NULL */
} TfHttpSettings;

TfHttp *tf_http_new (TfHttpSettings settings);
void tf_http_free (TfHttp *self);

typedef struct {
  unsigned status;        /* 0 if there was no answer */
  GBytes *body;           /* after a failure, as much as came; never NULL */
  bool has_jaeger_reason; /* a failure is from Jaeger's API, and not from its router */
} TfHttpAnswer;

/* Fails unless the answer is successful and whole. Redirections are followed only within the
 * server, and a busy server is asked again when it says. The caller clears @answer in any case. */
bool tf_http_get (TfHttp *self, GUri *uri, TfHttpAnswer *answer, GError **error);
void tf_http_answer_clear (TfHttpAnswer *answer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfHttp, tf_http_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfHttpAnswer, tf_http_answer_clear)
