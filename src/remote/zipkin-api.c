/* Version 2 of Zipkin's API. A search answers with whole traces, and knows times to the
 * millisecond. */

#include "import/format-table.h"
#include "io/json-scan.h"
#include "remote/paging.h"
#include "remote/store-api.h"

#define PAGE_SIZE 250
#define MAX_PAGE_SIZE 10000

/* Its stores silently look back no further than a day, unless they are set up otherwise. */
#define LONGEST_RANGE (G_TIME_SPAN_DAY - G_TIME_SPAN_SECOND)

static bool
recognize (TfText answer)
{
  return tf_json_enter (&answer, '[') == TF_JSON_FOUND;
}

static bool
get_traces (TfConnection *connection, const char *path, const GString *query, TfTracePage *page,
            GError **error)
{
  g_auto (TfHttpAnswer) answer = { 0 };

  return tf_connection_get (connection, path, query, &answer, error) &&
         tf_trace_page_read_document (page, &tf_format_zipkin, answer.body, error);
}

static void
add_filters (GString *query, const TfSpanFilters *filters)
{
  g_autoptr (GString) tags = g_string_new (NULL);

  for (size_t i = 0; i < filters->attributes.length; i++)
    {
      const TfWantedAttribute *attribute = &filters->attributes.items[i];

      /* The tag of a failed span holds the message. */
      bool is_any = attribute->value[0] == '\0' || tf_wanted_attribute_is_failure (attribute);

      g_string_append_printf (tags, "%s%s%s%s", i > 0 ? " and " : "", attribute->key,
                              is_any ? "" : "=", is_any ? "" : attribute->value);
    }
  tf_add_parameter (query, "annotationQuery", tags->len > 0 ? tags->str : NULL);

  /* It takes an upper bound only together with a lower one. */
  tf_add_number_parameter (query, "minDuration",
                           MAX (filters->min_duration, filters->max_duration > 0 ? 1 : 0));
  tf_add_number_parameter (query, "maxDuration", filters->max_duration);
}

static bool
get_page (void *data, TfTimeRange time, uint32_t size, TfTracePage *page, GError **error)
{
  TfConnection *connection = data;
  const TfTraceSearch *search = connection->search;
  int64_t end = (time.to + G_TIME_SPAN_MILLISECOND - 1) / G_TIME_SPAN_MILLISECOND;
  g_autoptr (GString) query = g_string_new (NULL);

  tf_add_parameter (query, "serviceName", search->service);
  tf_add_parameter (query, "spanName", search->operation);
  add_filters (query, &search->filters);
  tf_add_number_parameter (query, "endTs", end);
  tf_add_number_parameter (query, "lookback", end - time.from / G_TIME_SPAN_MILLISECOND);
  tf_add_number_parameter (query, "limit", size);
  return get_traces (connection, "/api/v2/traces", query, page, error);
}

static bool
search (TfConnection *connection, TfDownload *download, GError **error)
{
  static const TfPaging paging = {
    .get_page = get_page,
    .size = PAGE_SIZE,
    .max_size = MAX_PAGE_SIZE,
    .tick = G_TIME_SPAN_MILLISECOND,
    .longest_range = LONGEST_RANGE,
  };

  return tf_get_all_pages (&paging, connection,
                           tf_connection_close_range (connection, download->time), download, error);
}

static bool
get_trace (TfConnection *connection, const char *id, TfTracePage *page, GError **error)
{
  g_autofree char *escaped = g_uri_escape_string (id, NULL, FALSE);
  g_autofree char *path = g_strconcat ("/api/v2/trace/", escaped, NULL);

  return get_traces (connection, path, NULL, page, error);
}

static bool
list_names (TfConnection *connection, const char *service, TfNames *names, GError **error)
{
  g_autoptr (TfJsonParser) parser = tf_json_parser_new ();
  g_autoptr (GString) query = g_string_new (NULL);
  const cJSON *list;

  tf_add_parameter (query, "serviceName", service);
  list = tf_connection_get_json (connection, service != NULL ? "/api/v2/spans" : "/api/v2/services",
                                 query, parser, error);
  tf_collect_names (names, list, "name");
  return list != NULL;
}

const TfStoreApi tf_zipkin_api = {
  .name = "Zipkin",
  .probe_path = "/api/v2/services",
  .recognize = recognize,
  .search = search,
  .get_trace = get_trace,
  .list_names = list_names,
};
