#include "remote/connection.h"

#include "base/i18n.h"

/* The server's clock may be ahead. */
#define CLOCK_ALLOWANCE G_TIME_SPAN_HOUR

TfConnection *
tf_connection_new (const TfTraceSearch *search, TfProgress *progress, GCancellable *cancellable)
{
  TfConnection *self = g_new (TfConnection, 1);

  self->search = search;
  self->settings = (TfHttpSettings){
    .timeout = search->timeout,
    .accepted_type = "application/json",
    .trust = TF_TRUST_ANY_HOST,
    .progress = progress,
    .cancellable = cancellable,
  };
  self->http = tf_http_new (self->settings);
  self->now = g_get_real_time ();
  return self;
}

void
tf_connection_free (TfConnection *self)
{
  tf_http_free (self->http);
  g_free (self);
}

bool
tf_connection_get (TfConnection *self, const char *path, const GString *query, TfHttpAnswer *answer,
                   GError **error)
{
  bool has_query = query != NULL && query->len > 0;
  g_autofree char *address = g_strconcat (self->search->server, path, has_query ? "?" : "",
                                          has_query ? query->str : "", NULL);
  g_autoptr (GUri) uri = g_uri_parse (address, TF_ADDRESS_FLAGS, NULL);

  tf_http_answer_clear (answer);
  return tf_http_get (self->http, uri, answer, error);
}

const cJSON *
tf_connection_get_json (TfConnection *self, const char *path, const GString *query,
                        TfJsonParser *parser, GError **error)
{
  g_auto (TfHttpAnswer) answer = { 0 };
  const cJSON *json;

  if (!tf_connection_get (self, path, query, &answer, error) ||
      !tf_json_check_room (tf_text_from_bytes (answer.body), error))
    return NULL;
  json = tf_json_parse (parser, tf_text_from_bytes (answer.body));
  if (json == NULL)
    tf_fail (error, TF_ERROR_INPUT, _ ("the server’s answer is not valid JSON"));
  return json;
}

TfTimeRange
tf_connection_close_range (const TfConnection *self, TfTimeRange time)
{
  if (time.from <= 0)
    time.from = MIN (self->now - TF_SEARCH_USUAL_LOOKBACK, time.to - 1);
  if (time.to == INT64_MAX)
    time.to = MAX (self->now, time.from) + CLOCK_ALLOWANCE;
  return time;
}

bool
tf_fail_as_foreign_answer (GError **error)
{
  return tf_fail (
      error, TF_ERROR_OTHER_API,
      _ ("the answer is not from Jaeger’s API, nor from Tempo’s or Zipkin’s; those are often on the ports 16686, 3200 and 9411"));
}
