#include "remote/jaeger-api.h"

#include "base/names.h"
#include "io/json-scan.h"
#include "io/json.h"
#include "model/spans.h"

#define STATUS_NOT_FOUND 404

/* The server's clock may be ahead. */
#define CLOCK_ALLOWANCE G_TIME_SPAN_HOUR

struct TfJaegerClient {
  const TfJaegerSearch *search;
  TfHttp *http;
  int64_t now;
  bool uses_v3;
  bool has_settled; /* on one of the APIs */
};

TfJaegerClient *
tf_jaeger_client_new (const TfJaegerSearch *search, TfProgress *progress, GCancellable *cancellable)
{
  TfJaegerClient *self = g_new (TfJaegerClient, 1);

  *self = (TfJaegerClient){
    .search = search,
    .http = tf_http_new (search->timeout, progress, cancellable),
    .now = g_get_real_time (),
    .uses_v3 = search->needs_v3,
    .has_settled = search->needs_v3,
  };
  return self;
}

void
tf_jaeger_client_free (TfJaegerClient *self)
{
  tf_http_free (self->http);
  g_free (self);
}

static bool
get (TfJaegerClient *self, const char *api, const char *route, TfHttpAnswer *answer, GError **error)
{
  g_autofree char *address = g_strconcat (self->search->server, api, route, NULL);
  g_autoptr (GUri) uri = g_uri_parse (address, TF_JAEGER_URI_FLAGS, NULL);

  tf_http_answer_clear (answer);
  return tf_http_get (self->http, uri, answer, error);
}

/* For a route that it does not have, Jaeger sends either a bare 404 or its web page. */
static bool
lacks_route (const TfHttpAnswer *answer, bool is_successful)
{
  TfText body = tf_text_from_bytes (answer->body);

  if (is_successful)
    return tf_json_enter (&body, '<') == TF_JSON_FOUND;
  return answer->status == STATUS_NOT_FOUND && !answer->has_reason;
}

static bool
get_from_either_api (TfJaegerClient *self, const char *old_route, const char *v3_route,
                     TfHttpAnswer *answer, GError **error)
{
  g_autoptr (GError) failure = NULL;
  bool is_first = !self->has_settled;
  bool is_successful = false;

  self->has_settled = true;
  if (!self->uses_v3)
    {
      is_successful = get (self, "/api/", old_route, answer, &failure);
      self->uses_v3 = is_first && lacks_route (answer, is_successful);
    }
  if (self->uses_v3)
    {
      g_clear_error (&failure);
      is_successful = get (self, "/api/v3/", v3_route, answer, &failure);
    }

  if (is_first && lacks_route (answer, is_successful))
    return tf_fail_as_foreign_answer (error);
  if (!is_successful)
    g_propagate_error (error, g_steal_pointer (&failure));
  return is_successful;
}

/* Even an answer that broke off has some whole traces. */
static bool
read_page (const TfJaegerClient *self, const TfHttpAnswer *answer, bool is_successful,
           TfTracePage *page, GError **error)
{
  if (self->uses_v3)
    return is_successful && tf_trace_page_read_otlp (page, answer->body, error);
  return tf_trace_page_read_jaeger (page, answer->body, is_successful ? error : NULL) &&
         is_successful;
}

static void
add_time (GString *query, const char *key, int64_t microseconds)
{
  g_autoptr (GDateTime) epoch = g_date_time_new_from_unix_utc (0);
  g_autoptr (GDateTime) time = g_date_time_add (epoch, CLAMP (microseconds, 1, TF_MAX_SPAN_TIME));
  g_autofree char *text = g_date_time_format_iso8601 (time);

  tf_add_parameter (query, key, text);
}

/* Appends members for a JSON object, each after a comma. The old API takes them as such an object
 * in "tags", and one by one as KEY:VALUE in "tag". What is malformed is left for the server to
 * refuse. */
static void
append_attributes (GString *members, const char *key, const char *value)
{
  g_auto (GStrv) halves = g_strsplit (value, ":", 2);
  TfText text = tf_text_trim (tf_text (value));

  if (g_str_equal (key, "tag") && g_strv_length (halves) == 2)
    {
      tf_json_append_string (g_string_append_c (members, ','), halves[0]);
      tf_json_append_string (g_string_append_c (members, ':'), halves[1]);
      return;
    }

  if (tf_text_has_prefix (text, TF_TEXT ("{")) && tf_text_has_suffix (text, TF_TEXT ("}")))
    text = tf_text_trim (tf_text_drop (tf_text_skip (text, 1), 1));
  if (text.length > 0)
    g_string_append_len (g_string_append_c (members, ','), text.data, (gssize) text.length);
}

static void
add_v3_filters (GString *query, const char *filters)
{
  g_autoptr (GString) attributes = g_string_new (NULL);
  GUriParamsIter parameters;
  char *key;
  char *value;

  g_uri_params_iter_init (&parameters, filters, -1, "&", G_URI_PARAMS_NONE);
  while (g_uri_params_iter_next (&parameters, &key, &value, NULL))
    {
      if (g_str_equal (key, "minDuration"))
        tf_add_parameter (query, "query.duration_min", value);
      else if (g_str_equal (key, "maxDuration"))
        tf_add_parameter (query, "query.duration_max", value);
      else
        append_attributes (attributes, key, value);
      g_free (key);
      g_free (value);
    }

  if (attributes->len > 0)
    {
      attributes->str[0] = '{';
      tf_add_parameter (query, "query.attributes", g_string_append_c (attributes, '}')->str);
    }
}

/* Every version takes the names in snake case. */
static GString *
make_v3_query (const TfJaegerClient *self, TfTimeRange time, uint32_t size)
{
  const TfJaegerSearch *search = self->search;
  GString *query = g_string_new (NULL);
  int64_t start = time.from > 0 ? time.from
                                : MIN (self->now - TF_JAEGER_USUAL_LOOKBACK, time.to - 1);
  int64_t end = time.to < INT64_MAX ? time.to : MAX (self->now, start) + CLOCK_ALLOWANCE;

  tf_add_parameter (query, "query.service_name", search->service);
  tf_add_parameter (query, "query.operation_name", search->operation);
  add_time (query, "query.start_time_min", start);
  add_time (query, "query.start_time_max", end);
  if (search->filters != NULL)
    add_v3_filters (query, search->filters);
  g_string_append_printf (query, "&query.num_traces=%u", size);
  return query;
}

bool
tf_jaeger_client_get_page (void *client, TfTimeRange time, uint32_t size, TfTracePage *page,
                           GError **error)
{
  TfJaegerClient *self = client;
  const TfJaegerSearch *search = self->search;
  g_autoptr (GString) old_route = NULL;
  g_autoptr (GString) v3_route = NULL;
  g_auto (TfHttpAnswer) answer = { 0 };
  g_autoptr (GError) failure = NULL;
  bool is_successful;

  /* Stores differ in whether they include the ends of a range, so ranges overlap by an instant. */
  time.from = MAX (time.from - 1, search->start);
  v3_route = g_string_prepend (make_v3_query (self, time, size), "traces?");
  if (search->end > 0 || time.to == INT64_MAX)
    time.to = MIN (time.to, search->end);
  old_route = g_string_prepend (tf_jaeger_search_make_query (search, time.from, time.to, size),
                                "traces?");

  /* The old API needs a service. */
  self->uses_v3 |= search->service == NULL;
  is_successful = get_from_either_api (self, old_route->str, v3_route->str, &answer, &failure);

  /* This is how /api/v3 says that nothing matches. */
  if (self->uses_v3 && answer.status == STATUS_NOT_FOUND && answer.has_reason)
    return true;
  if (!is_successful)
    g_propagate_error (error, g_steal_pointer (&failure));
  return read_page (self, &answer, is_successful, page, error);
}

bool
tf_jaeger_client_get_trace (TfJaegerClient *self, const char *id, TfTracePage *page, GError **error)
{
  g_autofree char *escaped = g_uri_escape_string (id, NULL, FALSE);
  g_autofree char *route = g_strconcat ("traces/", escaped, NULL);
  g_auto (TfHttpAnswer) answer = { 0 };

  return get_from_either_api (self, route, route, &answer, error) &&
         read_page (self, &answer, true, page, error);
}

/* An operation is listed once for each kind of span. */
static void
collect_names (TfNames *names, const cJSON *list)
{
  tf_json_foreach (item, list)
    {
      TfText name = cJSON_IsString (item) ? tf_text (item->valuestring)
                                          : tf_json_get_text (item, "name");

      if (name.length > 0)
        tf_names_add (names, name);
    }
}

static bool
get_names (TfJaegerClient *self, const char *service, TfNames *names, GError **error)
{
  const char *noun = service != NULL ? "operations" : "services";
  g_autoptr (GString) route = g_string_new (NULL);
  g_autoptr (TfJsonParser) parser = tf_json_parser_new ();
  g_auto (TfHttpAnswer) answer = { 0 };
  const cJSON *json;

  /* A name in the path would lose its slashes to proxies, so it goes in the query. */
  tf_add_parameter (route, "service", service);
  g_string_prepend (route, service != NULL ? "operations?" : "services");
  if (!get_from_either_api (self, route->str, route->str, &answer, error) ||
      !tf_json_check_room (tf_text_from_bytes (answer.body), error))
    return false;

  /* Protobuf's JSON leaves an empty list out. */
  json = tf_json_parse (parser, tf_text_from_bytes (answer.body));
  if (!cJSON_IsObject (json) || (!self->uses_v3 && tf_json_get (json, "data") == NULL))
    return tf_fail_as_foreign_answer (error);
  collect_names (names, tf_json_get (json, self->uses_v3 ? noun : "data"));
  return true;
}

static int
compare_names (const void *a, const void *b, void *data)
{
  return g_utf8_collate (*(const char *const *) a, *(const char *const *) b);
}

GStrv
tf_jaeger_list_names (const TfJaegerSearch *search, const char *service, GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (TfJaegerClient) client = tf_jaeger_client_new (search, NULL, cancellable);
  g_auto (TfNames) names = { 0 };
  GStrv list;

  if (!get_names (client, service, &names, error))
    return NULL;
  list = g_new0 (char *, names.texts.length + 1);
  for (size_t i = 0; i < names.texts.length; i++)
    list[i] = g_strdup (names.texts.items[i].data);
  tf_sort (list, names.texts.length, sizeof *list, compare_names, NULL);
  return list;
}
