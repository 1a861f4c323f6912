/* The requests that Tailfire makes of a Jaeger server. Jaeger has two APIs: the old one of its web
 * page, whose search is gone after 2.20, and /api/v3. A client tries the old one first. */

#pragma once

#include "options/values.h"
#include "remote/http.h"
#include "remote/jaeger-search.h"
#include "remote/trace-page.h"

/* How far back Jaeger looks by itself. */
#define TF_JAEGER_USUAL_LOOKBACK (2 * G_TIME_SPAN_DAY)

typedef struct TfJaegerClient TfJaegerClient;

/* All three are borrowed, and the last two may be NULL. */
TfJaegerClient *tf_jaeger_client_new (const TfJaegerSearch *search, TfProgress *progress,
                                      GCancellable *cancellable);
void tf_jaeger_client_free (TfJaegerClient *self);

/* A TfGetPageFunc. A range that starts at 0 or ends at INT64_MAX leaves that to the server. */
bool tf_jaeger_client_get_page (void *client, TfTimeRange time, uint32_t size, TfTracePage *page,
                                GError **error);

bool tf_jaeger_client_get_trace (TfJaegerClient *client, const char *id, TfTracePage *page,
                                 GError **error);

/* Returns the services, or with a @service, its operations; sorted. */
GStrv tf_jaeger_list_names (const TfJaegerSearch *search, const char *service,
                            GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfJaegerClient, tf_jaeger_client_free)
