/* Tempo's API. A search lists only the ids of some traces, and takes its range in whole seconds.
 * Each trace is then fetched by itself. */

#include "import/format-table.h"
#include "remote/many-traces.h"
#include "remote/paging.h"
#include "remote/store-api.h"
#include "remote/traceql.h"

/* These two are what it allows unless it is set up otherwise. */
#define MAX_PAGE_SIZE 262144
#define LONGEST_RANGE (7 * G_TIME_SPAN_DAY - 2 * G_TIME_SPAN_SECOND)

#define PAGE_SIZE 1000
#define LIMIT_REFUSAL "exceeds max limit "

typedef struct {
  TfConnection *connection;
  char *traceql;
  uint32_t max_size; /* as far as the server has told */
} Client;

static bool
recognize (TfText answer)
{
  return tf_text_has_prefix (answer, TF_TEXT ("echo"));
}

static void
add_range (GString *query, TfTimeRange time)
{
  tf_add_number_parameter (query, "start", MAX (time.from / G_TIME_SPAN_SECOND, 1));
  tf_add_number_parameter (query, "end", (time.to + G_TIME_SPAN_SECOND - 1) / G_TIME_SPAN_SECOND);
}

static const cJSON *
ask_for_ids (const Client *client, TfTimeRange time, uint32_t size, TfJsonParser *parser,
             GError **error)
{
  g_autoptr (GString) query = g_string_new (NULL);

  tf_add_parameter (query, "q", client->traceql);
  add_range (query, time);
  tf_add_number_parameter (query, "limit", MIN (size, client->max_size));
  tf_add_number_parameter (query, "spss", 1);
  return tf_connection_get_json (client->connection, "/api/search", query, parser, error);
}

/* Returns whether @refusal names a lower limit than the one that was known. */
static bool
learn_max_size (Client *client, const GError *refusal)
{
  const char *found = strstr (refusal->message, LIMIT_REFUSAL);
  uint64_t size = found != NULL ? g_ascii_strtoull (found + strlen (LIMIT_REFUSAL), NULL, 10) : 0;

  if (size == 0 || size >= client->max_size)
    return false;
  client->max_size = (uint32_t) size;
  return true;
}

static void
add_listed_trace (TfTracePage *page, const cJSON *summary)
{
  TfFetchedTrace trace = {
    .id = g_strdup (tf_json_get_text (summary, "traceID").data),
    .start = INT64_MAX,
  };
  int64_t start;

  if (tf_json_get_integer (summary, "startTimeUnixNano", &start) && start > 0)
    {
      trace.start = start / TF_NANOSECONDS_PER_MICROSECOND;
      trace.last_start = trace.start;
    }
  tf_vector_push (&page->traces, trace);
}

/* It stops early once it has enough, but for no other good reason. */
static void
check_jobs (TfTracePage *page, const cJSON *metrics, uint32_t size)
{
  int64_t n_completed = 0;
  int64_t n_jobs = 0;

  tf_json_get_integer (metrics, "completedJobs", &n_completed);
  tf_json_get_integer (metrics, "totalJobs", &n_jobs);
  if (page->traces.length < size && n_completed < n_jobs)
    tf_warnings_add (&page->complaints, "%s",
                     _ ("Tempo has not searched all of its data, so traces may be missing"));
}

static bool
get_page (void *data, TfTimeRange time, uint32_t size, TfTracePage *page, GError **error)
{
  Client *client = data;
  g_autoptr (TfJsonParser) parser = tf_json_parser_new ();
  g_autoptr (GError) failure = NULL;
  const cJSON *json = ask_for_ids (client, time, size, parser, &failure);

  if (json == NULL && learn_max_size (client, failure))
    {
      g_clear_error (&failure);
      json = ask_for_ids (client, time, size, parser, &failure);
    }
  if (json == NULL)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return false;
    }

  tf_json_foreach (summary, tf_json_get (json, "traces"))
    add_listed_trace (page, summary);
  page->is_full = page->traces.length >= client->max_size;
  check_jobs (page, tf_json_get (json, "metrics"), MIN (size, client->max_size));
  return true;
}

/* The newer route says whether a trace is whole, but versions before 2.7 lack it. */
static bool
get_trace (TfConnection *connection, const char *id, TfTracePage *page, GError **error)
{
  g_autofree char *escaped = g_uri_escape_string (id, NULL, FALSE);
  g_autofree char *path = g_strconcat ("/api/v2/traces/", escaped, NULL);
  g_autofree char *old_path = g_strconcat ("/api/traces/", escaped, NULL);
  g_auto (TfHttpAnswer) answer = { 0 };
  g_autoptr (GError) failure = NULL;

  if (!tf_connection_get (connection, path, NULL, &answer, &failure) &&
      answer.status == SOUP_STATUS_NOT_FOUND)
    {
      g_clear_error (&failure);
      tf_connection_get (connection, old_path, NULL, &answer, &failure);
    }
  if (failure != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return false;
    }

  return tf_trace_page_read_document (page, &tf_format_otlp, answer.body, error) &&
         (page->traces.length > 0 ||
          tf_fail (error, TF_ERROR_INPUT, _ ("the server has no spans of that trace")));
}

static bool
search (TfConnection *connection, TfDownload *download, GError **error)
{
  static const TfPaging paging = {
    .get_page = get_page,
    .size = PAGE_SIZE,
    .max_size = MAX_PAGE_SIZE,
    .tick = G_TIME_SPAN_SECOND,
    .longest_range = LONGEST_RANGE,
  };
  const TfTraceSearch *wanted = connection->search;
  g_autofree char *traceql = wanted->traceql != NULL
                                 ? g_strdup (wanted->traceql)
                                 : tf_traceql_new (wanted->service, wanted->operation,
                                                   &wanted->filters);
  Client client = { .connection = connection, .traceql = traceql, .max_size = MAX_PAGE_SIZE };
  g_autoptr (GPtrArray) ids = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_auto (TfDownload) listing = { .listed = ids, .limit = download->limit, .time = download->time };
  bool is_listed = tf_get_all_pages (&paging, &client,
                                     tf_connection_close_range (connection, download->time),
                                     &listing, error);

  tf_download_finish (&listing);
  tf_get_many_traces (connection, get_trace, (GStrv) ids->pdata, download);
  download->is_cut = listing.is_cut;
  for (size_t i = 0; i < listing.complaints.texts.length; i++)
    tf_names_add (&download->complaints, listing.complaints.texts.items[i]);
  return is_listed;
}

/* Without a range, it would know only of the last few minutes. */
static bool
list_names (TfConnection *connection, const char *service, TfNames *names, GError **error)
{
  const TfTraceSearch *search = connection->search;
  TfTimeRange time = tf_connection_close_range (connection,
                                                (TfTimeRange){ search->start, search->end > 0
                                                                                  ? search->end
                                                                                  : INT64_MAX });
  g_autofree char *traceql = tf_traceql_new (service, NULL, &(TfSpanFilters){ 0 });
  g_autoptr (TfJsonParser) parser = tf_json_parser_new ();
  g_autoptr (GString) query = g_string_new (NULL);
  const cJSON *json;

  time.from = MAX (time.from, time.to - LONGEST_RANGE);
  tf_add_parameter (query, "q", service != NULL ? traceql : NULL);
  add_range (query, time);
  json = tf_connection_get_json (connection,
                                 service != NULL
                                     ? "/api/v2/search/tag/name/values"
                                     : "/api/v2/search/tag/resource.service.name/values",
                                 query, parser, error);
  tf_collect_names (names, tf_json_get (json, "tagValues"), "value");
  return json != NULL;
}

const TfStoreApi tf_tempo_api = {
  .name = "Tempo",
  .probe_path = "/api/echo",
  .recognize = recognize,
  .search = search,
  .get_trace = get_trace,
  .list_names = list_names,
};
