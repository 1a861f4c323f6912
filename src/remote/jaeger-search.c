#include "remote/jaeger-search.h"

#include "base/i18n.h"
#include "import/input.h"
#include "options/values.h"
#include "remote/http.h"

#define USUAL_TIMEOUT 30
#define URI_FLAGS (G_URI_FLAGS_ENCODED | G_URI_FLAGS_SCHEME_NORMALIZE | G_URI_FLAGS_PARSE_RELAXED)

static const struct {
  char letter;
  int64_t microseconds;
} time_suffixes[] = {
  { 'd', G_TIME_SPAN_DAY },
  { 'h', G_TIME_SPAN_HOUR },
  { 'm', G_TIME_SPAN_MINUTE },
  { 's', G_TIME_SPAN_SECOND },
};

static bool
parse_lookback (const char *text, int64_t *microseconds, GError **error)
{
  char *suffix;
  uint64_t count = g_ascii_strtoull (text, &suffix, 10);

  for (size_t i = 0; i < G_N_ELEMENTS (time_suffixes); i++)
    if (count > 0 && count <= UINT16_MAX && suffix[0] == time_suffixes[i].letter &&
        suffix[1] == '\0')
      {
        *microseconds = (int64_t) count * time_suffixes[i].microseconds;
        return true;
      }
  if (g_str_equal (text, "custom"))
    return true;
  return tf_fail (error, TF_ERROR_USAGE, _ ("“%s” is not a time such as 15m, 2h or 7d"), text);
}

bool
tf_jaeger_parse_time (const char *text, int64_t *microseconds, GError **error)
{
  g_autoptr (GTimeZone) zone = g_time_zone_new_local ();
  g_autoptr (GDateTime) date = g_date_time_new_from_iso8601 (text, zone);
  gint64 number;

  if (g_ascii_string_to_signed (text, 10, 0, INT64_MAX / 2, &number, NULL))
    *microseconds = number;
  else if (date != NULL)
    *microseconds = g_date_time_to_unix (date) * G_TIME_SPAN_SECOND +
                    g_date_time_get_microsecond (date);
  else
    return tf_fail (
        error, TF_ERROR_USAGE,
        _ ("“%s” is neither microseconds since 1970 nor a time such as 2026-01-31T14:30:00"), text);
  return true;
}

static void
add_parameter (GString *query, const char *key, const char *value)
{
  if (value == NULL)
    return;
  g_string_append_printf (query, "%s%s=", query->len > 0 ? "&" : "", key);
  g_string_append_uri_escaped (query, value, NULL, FALSE);
}

static void
add_number (GString *query, const char *key, int64_t value)
{
  g_autofree char *text = g_strdup_printf ("%" G_GINT64_FORMAT, value);

  add_parameter (query, key, value > 0 ? text : NULL);
}

static bool
read_parameter (TfJaegerSearch *search, const char *key, const char *value, GString *filters,
                GError **error)
{
  if (g_str_equal (key, "start") || g_str_equal (key, "end"))
    return tf_jaeger_parse_time (value, key[0] == 's' ? &search->start : &search->end, error);
  if (g_str_equal (key, "lookback"))
    return parse_lookback (value, &search->lookback, error);
  if (g_str_equal (key, "limit") || g_str_equal (key, "timeout"))
    return tf_parse_count (value, key[0] == 'l' ? &search->limit : &search->timeout, error);

  if (g_str_equal (key, "service"))
    tf_replace_string (&search->service, value);
  else if (g_str_equal (key, "operation"))
    tf_replace_string (&search->operation, value);
  else if (g_strv_contains ((const char *const[]){ "tag", "tags", "minDuration", "maxDuration",
                                                   NULL },
                            key))
    add_parameter (filters, key, value);
  return true;
}

/* The search page writes parameters that are not set without a value. */
static bool
read_query (TfJaegerSearch *search, const char *query, GError **error)
{
  g_auto (GStrv) parameters = g_strsplit (query, "&", -1);
  g_autoptr (GString) filters = g_string_new (NULL);

  for (size_t i = 0; parameters[i] != NULL; i++)
    {
      g_auto (GStrv) halves = g_strsplit (g_strdelimit (parameters[i], "+", ' '), "=", 2);
      g_autofree char *value = NULL;

      if (g_strv_length (halves) < 2 || halves[1][0] == '\0')
        continue;
      value = g_uri_unescape_string (halves[1], NULL);
      if (!read_parameter (search, halves[0], value != NULL ? value : halves[1], filters, error))
        {
          g_prefix_error (error, "%s: ", halves[0]);
          return false;
        }
    }
  search->filters = filters->len > 0 ? g_strdup (filters->str) : NULL;
  return true;
}

/* Returns the length of the part under which Jaeger is served. */
static size_t
read_path (TfJaegerSearch *search, const char *text)
{
  static const char *const pages[] = { "/api/traces", "/trace", "/search" };
  TfText path = tf_text (text);
  TfText last;

  path = tf_text_drop (path, tf_text_has_suffix (path, TF_TEXT ("/")));
  last = tf_text_after_last (path, '/');
  for (size_t i = 0; i < G_N_ELEMENTS (pages); i++)
    {
      TfText page = tf_text (pages[i]);

      if (tf_text_has_suffix (path, page))
        return path.length - page.length;
      if (last.length < path.length &&
          tf_text_has_suffix (tf_text_drop (path, last.length + 1), page))
        {
          search->trace = g_strndup (last.data, last.length);
          return path.length - last.length - 1 - page.length;
        }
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

bool
tf_jaeger_search_parse (TfJaegerSearch *search, const char *address, GError **error)
{
  g_autoptr (GUri) uri = tf_is_address (address) ? g_uri_parse (address, URI_FLAGS, NULL) : NULL;
  g_autofree char *root = NULL;
  int port;

  *search = (TfJaegerSearch){ .limit = TF_JAEGER_USUAL_LIMIT, .timeout = USUAL_TIMEOUT };
  if (uri == NULL || !has_server (uri))
    return tf_fail (error, TF_ERROR_USAGE, _ ("not an address such as http://localhost:16686"));
  if (g_uri_get_userinfo (uri) != NULL)
    return tf_fail (error, TF_ERROR_USAGE,
                    _ ("an address must not hold a password; put a bearer token in %s"),
                    TF_TOKEN_VARIABLE);

  port = g_uri_get_port (uri);
  if (port == (g_str_equal (g_uri_get_scheme (uri), "http") ? 80 : 443))
    port = -1;
  root = g_strndup (g_uri_get_path (uri), read_path (search, g_uri_get_path (uri)));
  search->server = g_uri_join (G_URI_FLAGS_ENCODED, g_uri_get_scheme (uri), NULL,
                               g_uri_get_host (uri), port, root, NULL, NULL);
  return g_uri_get_query (uri) == NULL || read_query (search, g_uri_get_query (uri), error);
}

static GString *
make_query (const TfJaegerSearch *search, int64_t start, int64_t end, uint32_t limit)
{
  GString *query = g_string_new (search->filters);

  add_parameter (query, "service", search->service);
  add_parameter (query, "operation", search->operation);
  add_number (query, "start", start);
  add_number (query, "end", end);
  add_number (query, "limit", limit);
  return query;
}

char *
tf_jaeger_search_format (const TfJaegerSearch *search)
{
  g_autoptr (GString) query = make_query (search, search->start, search->end, search->limit);
  size_t suffix = 0;

  if (search->trace != NULL)
    return g_strdup_printf ("%s/trace/%s", search->server, search->trace);

  while (search->lookback % time_suffixes[suffix].microseconds != 0)
    suffix++;
  if (search->lookback > 0)
    g_string_append_printf (query, "&lookback=%" G_GINT64_FORMAT "%c",
                            search->lookback / time_suffixes[suffix].microseconds,
                            time_suffixes[suffix].letter);
  if (search->timeout != USUAL_TIMEOUT)
    add_number (query, "timeout", search->timeout);
  return g_strdup_printf ("%s/search?%s", search->server, query->str);
}

GUri *
tf_jaeger_search_get_page (const TfJaegerSearch *search, int64_t start, int64_t end, uint32_t size)
{
  g_autoptr (GString) query = make_query (search, start, end, size);
  g_autofree char *address = NULL;

  if (search->trace != NULL)
    address = g_strconcat (search->server, "/api/traces/", search->trace, NULL);
  else
    address = g_strconcat (search->server, "/api/traces?", query->str, NULL);
  return g_uri_parse (address, URI_FLAGS, NULL);
}

/* A name in the path would lose its slashes to proxies, so it goes in the query. */
GUri *
tf_jaeger_search_get_names (const TfJaegerSearch *search, const char *service)
{
  g_autoptr (GString) query = g_string_new (NULL);
  g_autofree char *address = NULL;

  add_parameter (query, "service", service);
  address = g_strdup_printf ("%s/api/%s%s", search->server,
                             service != NULL ? "operations?" : "services", query->str);
  return g_uri_parse (address, URI_FLAGS, NULL);
}

void
tf_jaeger_search_clear (TfJaegerSearch *search)
{
  g_free (search->server);
  g_free (search->trace);
  g_free (search->service);
  g_free (search->operation);
  g_free (search->filters);
  *search = (TfJaegerSearch){ 0 };
}
