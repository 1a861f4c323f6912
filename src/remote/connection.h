/* What the clients of all stores share: the server of one search, and the ways to ask it. */

#pragma once

#include "io/json.h"
#include "options/values.h"
#include "remote/http.h"
#include "remote/trace-search.h"

typedef struct {
  const TfTraceSearch *search;
  TfHttpSettings settings;
  TfHttp *http;
  int64_t now; /* in microseconds since 1970 */
} TfConnection;

/* All three are borrowed, and the last two may be NULL. */
TfConnection *tf_connection_new (const TfTraceSearch *search, TfProgress *progress,
                                 GCancellable *cancellable);
void tf_connection_free (TfConnection *self);

/* Asks for @path, which starts with a slash, and @query, which may be NULL. It first clears
 * @answer. */
bool tf_connection_get (TfConnection *self, const char *path, const GString *query,
                        TfHttpAnswer *answer, GError **error);

/* The same for an answer that must be JSON. The result is the parser's. */
const cJSON *tf_connection_get_json (TfConnection *self, const char *path, const GString *query,
                                     TfJsonParser *parser, GError **error);

/* Gives @time the usual start if that is 0, and the usual end if that is INT64_MAX. */
TfTimeRange tf_connection_close_range (const TfConnection *self, TfTimeRange time);

/* Says that an answer is from none of the APIs that Tailfire knows, and returns false. */
bool tf_fail_as_foreign_answer (GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfConnection, tf_connection_free)
