#include "remote/trace-search.h"

#include "base/i18n.h"
#include "import/input.h"
#include "options/values.h"

#define USUAL_TIMEOUT 30
#define TEMPO_SEARCH_PATH "/api/search"
#define ALL_SERVICES "__all_services__"
#define MAX_LOOKBACK (36600 * G_TIME_SPAN_DAY)

static const struct {
  char letter;
  int64_t microseconds;
} time_suffixes[] = {
  { 'w', 7 * G_TIME_SPAN_DAY }, { 'd', G_TIME_SPAN_DAY },    { 'h', G_TIME_SPAN_HOUR },
  { 'm', G_TIME_SPAN_MINUTE },  { 's', G_TIME_SPAN_SECOND },
};

/* What /api/v3 calls the parameters of the search page. */
static const struct {
  const char *snake_case;
  const char *camel_case;
  const char *usual;
} v3_parameters[] = {
  { "query.service_name", "query.serviceName", "service" },
  { "query.operation_name", "query.operationName", "operation" },
  { "query.start_time_min", "query.startTimeMin", "start" },
  { "query.start_time_max", "query.startTimeMax", "end" },
  { "query.duration_min", "query.durationMin", "minDuration" },
  { "query.duration_max", "query.durationMax", "maxDuration" },
  { "query.num_traces", "query.numTraces", "limit" },
  { "query.search_depth", "query.searchDepth", "limit" },
  { "query.attributes", "query.attributes", "tags" },
};

/* What Zipkin calls them. */
static const char *const zipkin_parameters[][2] = {
  { "serviceName", "service" },
  { "spanName", "operation" },
  { "millis", "lookback" },
};

/* A bare number is Zipkin's milliseconds. The words say that other parameters have the range. */
static bool
parse_lookback (const char *text, int64_t *microseconds, GError **error)
{
  char *suffix;
  uint64_t count = g_ascii_strtoull (text, &suffix, 10);
  int64_t unit = suffix[0] == '\0' ? G_TIME_SPAN_MILLISECOND : 0;

  if (g_strv_contains ((const char *const[]){ "custom", "range", "millis", NULL }, text))
    return true;
  for (size_t i = 0; i < G_N_ELEMENTS (time_suffixes); i++)
    if (suffix[0] == time_suffixes[i].letter && suffix[1] == '\0')
      unit = time_suffixes[i].microseconds;
  if (unit == 0 || count == 0 || count > (uint64_t) (MAX_LOOKBACK / unit))
    return tf_fail (error, TF_ERROR_USAGE, _ ("“%s” is not a time such as 15m, 2h or 7d"), text);

  *microseconds = ((int64_t) count * unit + G_TIME_SPAN_SECOND - 1) / G_TIME_SPAN_SECOND *
                  G_TIME_SPAN_SECOND;
  return true;
}

/* A number counts @unit microseconds. */
static bool
parse_time (const char *text, int64_t unit, int64_t *microseconds, GError **error)
{
  g_autoptr (GTimeZone) zone = g_time_zone_new_local ();
  g_autoptr (GDateTime) date = g_date_time_new_from_iso8601 (text, zone);
  gint64 number;

  if (g_ascii_string_to_signed (text, 10, 0, INT64_MAX / 2 / unit, &number, NULL))
    *microseconds = number * unit;
  else if (date != NULL)
    *microseconds = g_date_time_to_unix (date) * G_TIME_SPAN_SECOND +
                    g_date_time_get_microsecond (date);
  else
    return tf_fail (
        error, TF_ERROR_USAGE,
        _ ("“%s” is neither microseconds since 1970 nor a time such as 2026-01-31T14:30:00"), text);
  return true;
}

bool
tf_trace_search_parse_time (const char *text, int64_t *microseconds, GError **error)
{
  return parse_time (text, 1, microseconds, error);
}

void
tf_add_parameter (GString *query, const char *key, const char *value)
{
  if (value == NULL)
    return;
  g_string_append_printf (query, "%s%s=", query->len > 0 ? "&" : "", key);
  g_string_append_uri_escaped (query, value, NULL, FALSE);
}

void
tf_add_number_parameter (GString *query, const char *key, int64_t value)
{
  g_autofree char *text = g_strdup_printf ("%" G_GINT64_FORMAT, value);

  tf_add_parameter (query, key, value > 0 ? text : NULL);
}

static bool
is_one_of (const char *text, const char *const *choices)
{
  return g_strv_contains (choices, text);
}

static void
add_trace (TfTraceSearch *search, const char *id)
{
  guint count = search->traces != NULL ? g_strv_length (search->traces) : 0;

  if (id[0] == '\0' || (count > 0 && is_one_of (id, (const char *const *) search->traces)))
    return;
  search->traces = g_renew (char *, search->traces, count + 2);
  search->traces[count] = g_strdup (id);
  search->traces[count + 1] = NULL;
}

static const char *
get_usual_key (const char *key)
{
  for (size_t i = 0; i < G_N_ELEMENTS (v3_parameters); i++)
    if (g_str_equal (key, v3_parameters[i].snake_case) ||
        g_str_equal (key, v3_parameters[i].camel_case))
      return v3_parameters[i].usual;
  for (size_t i = 0; i < G_N_ELEMENTS (zipkin_parameters); i++)
    if (g_str_equal (key, zipkin_parameters[i][0]))
      return zipkin_parameters[i][1];
  return key;
}

/* The search page has words for “none” and “any”. */
static void
read_names (TfTraceSearch *search, const char *key, const char *value)
{
  if (g_str_equal (key, "service") && g_str_equal (value, ALL_SERVICES))
    search->has_all_services = true;
  else if (g_str_equal (key, "service") && !g_str_equal (value, "-"))
    tf_replace_string (&search->service, value);
  else if (g_str_equal (key, "operation") &&
           !is_one_of (value, (const char *const[]){ "all", "__all_operations__", NULL }))
    tf_replace_string (&search->operation, value);
  else if (g_str_equal (key, "q"))
    tf_replace_string (&search->traceql, value);
  else if (g_str_equal (key, "traceID"))
    add_trace (search, value);
  else if (g_str_equal (key, "span") && strchr (value, '@') != NULL)
    add_trace (search, strrchr (value, '@') + 1);
}

static bool
read_parameter (TfTraceSearch *search, const char *key, const char *value, int64_t time_unit,
                GError **error)
{
  if (g_str_equal (key, "start") || g_str_equal (key, "end"))
    return parse_time (value, time_unit, key[0] == 's' ? &search->start : &search->end, error);
  if (g_str_equal (key, "startTs") || g_str_equal (key, "endTs"))
    return parse_time (value, G_TIME_SPAN_MILLISECOND,
                       key[0] == 's' ? &search->start : &search->end, error);
  if (g_str_equal (key, "lookback"))
    return parse_lookback (value, &search->lookback, error);
  if (g_str_equal (key, "limit") || g_str_equal (key, "timeout"))
    return tf_parse_count (value, key[0] == 'l' ? &search->limit : &search->timeout, error);
  if (g_str_equal (key, "remoteServiceName"))
    return tf_fail (
        error, TF_ERROR_USAGE,
        _ ("Tailfire cannot search by that; leave it out, and use --where peer.service=NAME"));

  read_names (search, key, value);
  return tf_span_filters_read_parameter (&search->filters, key, value, error);
}

/* The search page writes parameters that are not set without a value. */
static bool
read_query (TfTraceSearch *search, const char *query, int64_t time_unit, GError **error)
{
  g_auto (GStrv) parameters = g_strsplit (query, "&", -1);

  for (size_t i = 0; parameters[i] != NULL; i++)
    {
      g_auto (GStrv) halves = g_strsplit (g_strdelimit (parameters[i], "+", ' '), "=", 2);
      g_autofree char *value = NULL;

      if (g_strv_length (halves) < 2 || halves[1][0] == '\0')
        continue;
      value = g_uri_unescape_string (halves[1], NULL);
      if (!read_parameter (search, get_usual_key (halves[0]), value != NULL ? value : halves[1],
                           time_unit, error))
        {
          g_prefix_error (error, "%s: ", halves[0]);
          return false;
        }
    }
  return true;
}

/* The page that compares two traces is at `/trace/A...B`. */
static void
read_trace_ids (TfTraceSearch *search, TfText segment)
{
  g_autofree char *text = g_strndup (segment.data, segment.length);
  g_autofree char *unescaped = g_uri_unescape_string (text, NULL);
  g_auto (GStrv) ids = g_strsplit (unescaped != NULL ? unescaped : text, "...", -1);

  for (size_t i = 0; ids[i] != NULL; i++)
    add_trace (search, ids[i]);
}

/* Returns the length of the part under which the store is served. Zipkin has its API under the
 * path of its web page too, which may be all that a proxy passes on. */
static size_t
read_path (TfTraceSearch *search, const char *text)
{
  static const struct {
    const char *path;
    bool may_have_id;
    const char *served_under;
  } pages[] = {
    { "/api/v3/traces", true, "" },
    { "/api/v2/traces", true, "" },
    { "/api/v2/trace", true, "" },
    { "/api/traces", true, "" },
    { "/zipkin/traces", true, "/zipkin" },
    { "/trace", true, "" },
    { TEMPO_SEARCH_PATH, false, "" },
    { "/search", false, "" },
    { "/monitor", false, "" },
    { "/dependencies", false, "" },
    { "/deep-dependencies", false, "" },
    { "/quality-metrics", false, "" },
    { "/api/v3", false, "" },
    { "/api/v2", false, "" },
  };
  TfText path = tf_text (text);
  TfText last;
  TfText before_last;

  path = tf_text_drop (path, tf_text_has_suffix (path, TF_TEXT ("/")));
  last = tf_text_after_last (path, '/');
  before_last = tf_text_drop (path, MIN (last.length + 1, path.length));

  for (size_t i = 0; i < G_N_ELEMENTS (pages); i++)
    {
      TfText page = tf_text (pages[i].path);
      bool has_id = pages[i].may_have_id && tf_text_has_suffix (before_last, page);

      if (!has_id && !tf_text_has_suffix (path, page))
        continue;
      if (has_id)
        read_trace_ids (search, last);
      search->needs_v3 = g_str_has_prefix (pages[i].path, "/api/v3");
      return (has_id ? before_last.length : path.length) - page.length +
             strlen (pages[i].served_under);
    }
  return path.length;
}

/* GLib also ends a host at a semicolon, and takes the rest for a path that cannot be joined to it.
 */
static bool
has_server (GUri *uri)
{
  const char *host = g_uri_get_host (uri);
  const char *path = g_uri_get_path (uri);

  return host != NULL && host[0] != '\0' && (path[0] == '\0' || path[0] == '/');
}

GUri *
tf_parse_address (const char *address, GError **error)
{
  g_autoptr (GUri) uri = tf_is_address (address) ? g_uri_parse (address, TF_ADDRESS_FLAGS, NULL)
                                                 : NULL;

  if (uri == NULL || !has_server (uri))
    tf_fail (error, TF_ERROR_USAGE, _ ("not an address such as http://localhost:16686"));
  else if (g_uri_get_userinfo (uri) != NULL)
    tf_fail (error, TF_ERROR_USAGE, _ ("an address must not hold a password; put it in %s and %s"),
             "TAILFIRE_STORE_USER", "TAILFIRE_STORE_PASSWORD");
  else
    return g_steal_pointer (&uri);
  return NULL;
}

bool
tf_trace_search_parse (TfTraceSearch *search, const char *address, GError **error)
{
  g_autoptr (GUri) uri = tf_parse_address (address, error);
  g_autofree char *root = NULL;
  int64_t time_unit;
  int port;

  *search = (TfTraceSearch){ .limit = TF_SEARCH_USUAL_LIMIT, .timeout = USUAL_TIMEOUT };
  if (uri == NULL)
    return false;

  port = g_uri_get_port (uri);
  if (port == (g_str_equal (g_uri_get_scheme (uri), "http") ? 80 : 443))
    port = -1;
  root = g_strndup (g_uri_get_path (uri), read_path (search, g_uri_get_path (uri)));
  search->server = g_uri_join (G_URI_FLAGS_ENCODED, g_uri_get_scheme (uri), NULL,
                               g_uri_get_host (uri), port, root, NULL, NULL);

  time_unit = g_str_has_suffix (g_uri_get_path (uri), TEMPO_SEARCH_PATH) ? G_TIME_SPAN_SECOND : 1;
  return g_uri_get_query (uri) == NULL ||
         read_query (search, g_uri_get_query (uri), time_unit, error);
}

bool
tf_trace_search_is_complete (const TfTraceSearch *search)
{
  return search->service != NULL || search->has_all_services || search->traces != NULL ||
         search->traceql != NULL;
}

GString *
tf_trace_search_make_query (const TfTraceSearch *search, int64_t start, int64_t end, uint32_t limit)
{
  g_autofree char *tags = tf_span_filters_write_json (&search->filters);
  g_autofree char *min_duration = tf_format_go_duration (search->filters.min_duration);
  g_autofree char *max_duration = tf_format_go_duration (search->filters.max_duration);
  GString *query = g_string_new (NULL);

  tf_add_parameter (query, "service",
                    search->service == NULL && search->has_all_services ? ALL_SERVICES
                                                                        : search->service);
  tf_add_parameter (query, "operation", search->operation);
  tf_add_parameter (query, "q", search->traceql);
  tf_add_parameter (query, "tags", tags);
  tf_add_parameter (query, "minDuration", min_duration);
  tf_add_parameter (query, "maxDuration", max_duration);
  tf_add_number_parameter (query, "start", start);
  tf_add_number_parameter (query, "end", end);
  tf_add_number_parameter (query, "limit", limit);
  return query;
}

static char *
format_traces (const TfTraceSearch *search)
{
  g_autoptr (GString) query = g_string_new (NULL);

  if (search->traces[1] == NULL)
    {
      g_string_append_uri_escaped (query, search->traces[0], NULL, FALSE);
      return g_strdup_printf ("%s/trace/%s", search->server, query->str);
    }
  for (size_t i = 0; search->traces[i] != NULL; i++)
    tf_add_parameter (query, "traceID", search->traces[i]);
  return g_strdup_printf ("%s/search?%s", search->server, query->str);
}

char *
tf_trace_search_format (const TfTraceSearch *search)
{
  g_autoptr (GString) query = tf_trace_search_make_query (search, search->start, search->end,
                                                          search->limit);
  size_t suffix = 0;

  if (search->traces != NULL)
    return format_traces (search);

  while (search->lookback % time_suffixes[suffix].microseconds != 0)
    suffix++;
  if (search->lookback > 0)
    g_string_append_printf (query, "&lookback=%" G_GINT64_FORMAT "%c",
                            search->lookback / time_suffixes[suffix].microseconds,
                            time_suffixes[suffix].letter);
  if (search->timeout != USUAL_TIMEOUT)
    tf_add_number_parameter (query, "timeout", search->timeout);
  return g_strdup_printf ("%s/%s?%s", search->server, search->needs_v3 ? "api/v3/traces" : "search",
                          query->str);
}

void
tf_trace_search_clear (TfTraceSearch *search)
{
  g_free (search->server);
  g_strfreev (search->traces);
  g_free (search->service);
  g_free (search->operation);
  g_free (search->traceql);
  tf_span_filters_clear (&search->filters);
  *search = (TfTraceSearch){ 0 };
}
