#include "receive/request-head.h"

#define TRACES_PATH "/v1/traces"

bool
tf_refuse_as_grpc (GError **error)
{
  return tf_refuse (
      error, SOUP_STATUS_HTTP_VERSION_NOT_SUPPORTED,
      _ ("it came as gRPC, but Tailfire takes only OTLP/HTTP; set OTEL_EXPORTER_OTLP_PROTOCOL=http/protobuf, or use the SDK’s HTTP exporter"));
}

/* Whoever owns a name on the internet can have it lead to loopback, and so have a browser take the
 * receiver for a part of their site. Containers know their host by a name that ends in .internal.
 */
static bool
is_local_name (const char *host)
{
  g_autofree char *name = g_ascii_strdown (host, -1);

  return g_hostname_is_ip_address (name) || strchr (name, '.') == NULL ||
         g_str_has_suffix (name, ".localhost") || g_str_has_suffix (name, ".internal") ||
         g_str_equal (name, "localhost.") || g_str_equal (name, "localhost.localdomain");
}

/* A browser adds these headers, and no script can take them away. */
static bool
check_sender (SoupServerMessage *message, bool is_on_loopback, GError **error)
{
  SoupMessageHeaders *headers = soup_server_message_get_request_headers (message);

  if (soup_message_headers_get_one (headers, "Origin") != NULL ||
      soup_message_headers_get_one (headers, "Sec-Fetch-Site") != NULL)
    return tf_refuse (error, SOUP_STATUS_FORBIDDEN,
                      _ ("it came from a web page, and those may not use the receiver"));
  if (is_on_loopback && !is_local_name (g_uri_get_host (soup_server_message_get_uri (message))))
    return tf_refuse (error, SOUP_STATUS_FORBIDDEN,
                      _ ("it was addressed to another host; send it to localhost or 127.0.0.1"));
  return true;
}

static bool
check_route (TfRequestHead *head, SoupServerMessage *message, GError **error)
{
  static const char *const paths[] = { TRACES_PATH, "/v1/metrics", "/v1/logs", NULL };
  const char *path = g_uri_get_path (soup_server_message_get_uri (message));

  head->has_traces = g_str_equal (path, TRACES_PATH);
  if (!g_strv_contains (paths, path))
    return tf_refuse (
        error, SOUP_STATUS_NOT_FOUND,
        _ ("its path is unknown; traces go to %s, which OTEL_EXPORTER_OTLP_ENDPOINT adds by itself"),
        TRACES_PATH);
  if (!g_str_equal (soup_server_message_get_method (message), SOUP_METHOD_POST))
    return tf_refuse (error, SOUP_STATUS_METHOD_NOT_ALLOWED, _ ("its method is not POST"));
  return true;
}

static bool
check_content (TfRequestHead *head, SoupMessageHeaders *headers, const char *type, GError **error)
{
  const char *given = soup_message_headers_get_list (headers, "Content-Encoding");
  g_autofree char *encoding = g_ascii_strdown (given != NULL ? given : "", -1);

  if (!head->is_json && !g_str_equal (type, "application/x-protobuf"))
    return tf_refuse (error, SOUP_STATUS_UNSUPPORTED_MEDIA_TYPE,
                      _ ("its type is neither application/x-protobuf nor application/json"));

  head->is_packed = g_str_equal (encoding, "gzip") || g_str_equal (encoding, "zstd");
  if (!head->is_packed && encoding[0] != '\0' && !g_str_equal (encoding, "identity"))
    return tf_refuse (error, SOUP_STATUS_UNSUPPORTED_MEDIA_TYPE,
                      _ ("it is compressed with neither gzip nor zstd"));
  return true;
}

bool
tf_request_head_read (TfRequestHead *head, SoupServerMessage *message, bool is_on_loopback,
                      GError **error)
{
  SoupMessageHeaders *headers = soup_server_message_get_request_headers (message);
  const char *given = soup_message_headers_get_content_type (headers, NULL);
  g_autofree char *type = g_ascii_strdown (given != NULL ? given : "", -1);

  *head = (TfRequestHead){ .is_json = g_str_equal (type, "application/json") };
  if (!check_sender (message, is_on_loopback, error))
    return false;
  if (g_str_has_prefix (type, "application/grpc"))
    return tf_refuse_as_grpc (error);
  if (!check_route (head, message, error) || !check_content (head, headers, type, error))
    return false;
  return (uint64_t) soup_message_headers_get_content_length (headers) <= TF_MAX_REQUEST_SIZE ||
         tf_refuse_as_too_large (error);
}
