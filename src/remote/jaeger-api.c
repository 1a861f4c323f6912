/* Jaeger has two APIs: the old one of its web page, whose search is gone after 2.20, and /api/v3. A
 * client tries the old one first. */

#include "io/json-scan.h"
#include "model/spans.h"
#include "remote/paging.h"
#include "remote/store-api.h"

#define PAGE_SIZE 250
#define MAX_PAGE_SIZE 10000 /* Elasticsearch and ClickHouse refuse more */

typedef struct {
  TfConnection *connection;
  bool uses_v3;
  bool has_settled; /* on one of the APIs */
} Client;

/* The same question for either API. */
typedef struct {
  const char *route;
  const GString *old_query; /* or NULL */
  const GString *v3_query;
} Question;

static Client
make_client (TfConnection *connection)
{
  return (Client){
    .connection = connection,
    .uses_v3 = connection->search->needs_v3,
    .has_settled = connection->search->needs_v3,
  };
}

static bool
ask (const Client *client, Question question, TfHttpAnswer *answer, GError **error)
{
  g_autofree char *path = g_strconcat (client->uses_v3 ? "/api/v3/" : "/api/", question.route,
                                       NULL);

  return tf_connection_get (client->connection, path,
                            client->uses_v3 ? question.v3_query : question.old_query, answer,
                            error);
}

/* For a route that it does not have, a server sends either a bare 404 or its web page. */
static bool
lacks_route (const TfHttpAnswer *answer, bool is_successful)
{
  TfText body = tf_text_from_bytes (answer->body);

  if (is_successful)
    return tf_json_enter (&body, '<') == TF_JSON_FOUND;
  return answer->status == SOUP_STATUS_NOT_FOUND && !answer->has_jaeger_reason;
}

static bool
ask_either_api (Client *client, Question question, TfHttpAnswer *answer, GError **error)
{
  g_autoptr (GError) failure = NULL;
  bool is_first = !client->has_settled;
  bool is_successful = ask (client, question, answer, &failure);

  client->has_settled = true;
  if (is_first && !client->uses_v3 && lacks_route (answer, is_successful))
    {
      g_clear_error (&failure);
      client->uses_v3 = true;
      is_successful = ask (client, question, answer, &failure);
    }

  if (is_first && lacks_route (answer, is_successful))
    return tf_fail_as_foreign_answer (error);
  if (!is_successful)
    g_propagate_error (error, g_steal_pointer (&failure));
  return is_successful;
}

/* Even an answer that broke off has some whole traces. */
static bool
read_page (const Client *client, const TfHttpAnswer *answer, bool is_successful, TfTracePage *page,
           GError **error)
{
  if (client->uses_v3)
    return is_successful && tf_trace_page_read_jaeger_v3 (page, answer->body, error);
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

/* Every version takes the names in snake case. */
static GString *
make_v3_query (const TfConnection *connection, TfTimeRange time, uint32_t size)
{
  const TfTraceSearch *search = connection->search;
  g_autofree char *attributes = tf_span_filters_write_json (&search->filters);
  g_autofree char *min_duration = tf_format_go_duration (search->filters.min_duration);
  g_autofree char *max_duration = tf_format_go_duration (search->filters.max_duration);
  GString *query = g_string_new (NULL);

  time = tf_connection_close_range (connection, time);
  tf_add_parameter (query, "query.service_name", search->service);
  tf_add_parameter (query, "query.operation_name", search->operation);
  add_time (query, "query.start_time_min", time.from);
  add_time (query, "query.start_time_max", time.to);
  tf_add_parameter (query, "query.attributes", attributes);
  tf_add_parameter (query, "query.duration_min", min_duration);
  tf_add_parameter (query, "query.duration_max", max_duration);
  tf_add_number_parameter (query, "query.num_traces", size);
  return query;
}

/* A range that starts at 0 or ends at INT64_MAX leaves that to the server. */
static bool
get_page (void *data, TfTimeRange time, uint32_t size, TfTracePage *page, GError **error)
{
  Client *client = data;
  const TfTraceSearch *search = client->connection->search;
  g_autoptr (GString) old_query = NULL;
  g_autoptr (GString) v3_query = NULL;
  g_auto (TfHttpAnswer) answer = { 0 };
  g_autoptr (GError) failure = NULL;
  bool is_successful;

  /* Stores differ in whether they include the ends of a range, so ranges overlap by an instant. */
  time.from = MAX (time.from - 1, search->start);
  v3_query = make_v3_query (client->connection, time, size);
  if (search->end > 0 || time.to == INT64_MAX)
    time.to = MIN (time.to, search->end);
  old_query = tf_trace_search_make_query (search, time.from, time.to, size);

  /* The old API needs a service. */
  client->uses_v3 |= search->service == NULL;
  is_successful =
      ask_either_api (client,
                      (Question){ .route = "traces", .old_query = old_query, .v3_query = v3_query },
                      &answer, &failure);

  /* This is how /api/v3 says that nothing matches. */
  if (client->uses_v3 && answer.status == SOUP_STATUS_NOT_FOUND && answer.has_jaeger_reason)
    return true;
  if (!is_successful)
    g_propagate_error (error, g_steal_pointer (&failure));
  return read_page (client, &answer, is_successful, page, error);
}

static bool
search (TfConnection *connection, TfDownload *download, GError **error)
{
  static const TfPaging paging = {
    .get_page = get_page,
    .size = PAGE_SIZE,
    .max_size = MAX_PAGE_SIZE,
    .tick = 1,
    .longest_range = INT64_MAX,
  };
  Client client = make_client (connection);

  return tf_get_all_pages (&paging, &client, download->time, download, error);
}

static bool
get_trace (TfConnection *connection, const char *id, TfTracePage *page, GError **error)
{
  Client client = make_client (connection);
  g_autofree char *escaped = g_uri_escape_string (id, NULL, FALSE);
  g_autofree char *route = g_strconcat ("traces/", escaped, NULL);
  g_auto (TfHttpAnswer) answer = { 0 };

  return ask_either_api (&client, (Question){ .route = route }, &answer, error) &&
         read_page (&client, &answer, true, page, error);
}

static bool
list_names (TfConnection *connection, const char *service, TfNames *names, GError **error)
{
  Client client = make_client (connection);
  const char *noun = service != NULL ? "operations" : "services";
  g_autoptr (GString) query = g_string_new (NULL);
  g_autoptr (TfJsonParser) parser = tf_json_parser_new ();
  g_auto (TfHttpAnswer) answer = { 0 };
  const cJSON *json;

  /* A name in the path would lose its slashes to proxies, so it goes in the query. */
  tf_add_parameter (query, "service", service);
  if (!ask_either_api (&client, (Question){ .route = noun, .old_query = query, .v3_query = query },
                       &answer, error) ||
      !tf_json_check_room (tf_text_from_bytes (answer.body), error))
    return false;

  /* Protobuf's JSON leaves an empty list out. */
  json = tf_json_parse (parser, tf_text_from_bytes (answer.body));
  if (!cJSON_IsObject (json) || (!client.uses_v3 && tf_json_get (json, "data") == NULL))
    return tf_fail_as_foreign_answer (error);
  tf_collect_names (names, tf_json_get (json, client.uses_v3 ? noun : "data"), "name");
  return true;
}

const TfStoreApi tf_jaeger_api = {
  .name = "Jaeger",
  .search = search,
  .get_trace = get_trace,
  .list_names = list_names,
};
