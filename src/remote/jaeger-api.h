/* The requests that Tailfire makes of a Jaeger server. */

#pragma once

#include "base/vector.h"
#include "remote/http.h"
#include "remote/jaeger-search.h"

typedef struct {
  char *id;
  GBytes *json;  /* as the server wrote it */
  int64_t start; /* of its first span and of its last, in microseconds */
  int64_t last_start;
} TfFetchedTrace;

typedef struct {
  TF_VECTOR (TfFetchedTrace) traces;
  GPtrArray *complaints; /* of the server, which answered none the less */
} TfJaegerPage;

/* After a failure, @page has the traces that came whole. The caller clears it. */
bool tf_jaeger_get_page (TfHttp *http, GUri *uri, TfJaegerPage *page, GError **error);
void tf_jaeger_page_clear (TfJaegerPage *page);

/* Returns the services, or with a @service, its operations; sorted. */
GStrv tf_jaeger_list_names (const TfJaegerSearch *search, const char *service,
                            GCancellable *cancellable, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfJaegerPage, tf_jaeger_page_clear)
