#include "remote/http.h"

#include "base/i18n.h"
#include "base/memory.h"
#include "io/json-scan.h"
#include "io/json.h"
#include "remote/retry.h"

#include <libsoup/soup.h>

#define MAX_REDIRECTIONS 5
#define MAX_REASON_SIZE 16384
#define READ_SIZE ((size_t) 256 * 1024)

/* These end an answer that would go on for ever, whether it comes fast or drop by drop. */
#define MAX_ANSWER_MEGABYTES 512
#define MAX_TIMEOUTS_PER_ANSWER 10

/* As in OpenSSL: a file of the authorities to trust, instead of the system's. */
#define AUTHORITIES_VARIABLE "SSL_CERT_FILE"

struct TfHttp {
  TfHttpSettings settings;

  /* The first request sets these. */
  SoupSession *session;
  TfCredentials credentials;
};

TfHttp *
tf_http_new (TfHttpSettings settings)
{
  TfHttp *self = g_new0 (TfHttp, 1);

  self->settings = settings;
  return self;
}

void
tf_http_free (TfHttp *self)
{
  g_clear_object (&self->session);
  tf_credentials_clear (&self->credentials);
  g_free (self);
}

static bool
is_loopback (GUri *uri)
{
  g_autoptr (GInetAddress) address = g_inet_address_new_from_string (g_uri_get_host (uri));

  return address != NULL ? g_inet_address_get_is_loopback (address)
                         : g_ascii_strcasecmp (g_uri_get_host (uri), "localhost") == 0;
}

static bool
start_session (TfHttp *self, GUri *uri, GError **error)
{
  const char *authorities = g_getenv (AUTHORITIES_VARIABLE);
  bool is_secure = g_str_equal (g_uri_get_scheme (uri), "https");
  g_autoptr (GTlsDatabase) database = NULL;

  if (is_secure && authorities != NULL && authorities[0] != '\0')
    {
      g_autofree char *path = g_canonicalize_filename (authorities, NULL);

      database = g_tls_file_database_new (path, error);
      if (database == NULL)
        return false;
    }

  self->session = soup_session_new_with_options ("timeout", self->settings.timeout, "user-agent",
                                                 "Tailfire/" TF_VERSION, NULL);
  if (database != NULL)
    soup_session_set_tls_database (self->session, database);

  /* Without TLS, a proxy would see the credentials. */
  self->credentials = tf_credentials_for_host (g_uri_get_host (uri), self->settings.trust);
  if (is_loopback (uri) || (!tf_credentials_are_empty (&self->credentials) && !is_secure))
    soup_session_set_proxy_resolver (self->session, NULL);
  return true;
}

static SoupMessage *
make_message (const TfHttp *self, GUri *uri, GError **error)
{
  g_autoptr (SoupMessage) message = soup_message_new_from_uri (SOUP_METHOD_GET, uri);
  SoupMessageHeaders *headers = soup_message_get_request_headers (message);

  soup_message_add_flags (message, SOUP_MESSAGE_NO_REDIRECT);
  soup_message_disable_feature (message, SOUP_TYPE_AUTH_MANAGER);
  soup_message_headers_replace (headers, "Accept", self->settings.accepted_type);
  if (!tf_credentials_add_headers (&self->credentials, headers, error))
    return NULL;
  return g_steal_pointer (&message);
}

/* Words an error of the network for people. */
static void
explain (const TfHttp *self, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (error == NULL || (*error)->domain == TF_ERROR ||
      g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  cause = g_steal_pointer (error);
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
    tf_fail (error, TF_ERROR_INPUT,
             tf_ngettext ("the server was silent for %u second",
                          "the server was silent for %u seconds", self->settings.timeout),
             self->settings.timeout);
  else if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT))
    tf_fail (error, TF_ERROR_INPUT, _ ("the server’s answer is cut off"));
  else if (g_error_matches (cause, G_TLS_ERROR, G_TLS_ERROR_BAD_CERTIFICATE))
    tf_fail (
        error, TF_ERROR_INPUT,
        _ ("the server’s certificate is not trusted, has expired or is for another name; to trust a private authority, name its file in %s"),
        AUTHORITIES_VARIABLE);
  else
    tf_fail (error, TF_ERROR_INPUT, "%s", cause->message);
}

static bool
check_limits (const TfHttp *self, size_t size, int64_t start, GError **error)
{
  uint64_t seconds = (uint64_t) self->settings.timeout * MAX_TIMEOUTS_PER_ANSWER;

  if (size > (size_t) MAX_ANSWER_MEGABYTES << 20)
    return tf_fail (error, TF_ERROR_INPUT,
                    _ ("the server’s answer is longer than %d MB, the limit"),
                    MAX_ANSWER_MEGABYTES);
  if ((uint64_t) (g_get_monotonic_time () - start) / G_TIME_SPAN_SECOND >= seconds)
    return tf_fail (error, TF_ERROR_INPUT,
                    _ ("the server’s answer has not ended after %d times the timeout, the limit"),
                    MAX_TIMEOUTS_PER_ANSWER);

  /* The buffer doubles when it is full. */
  return size < READ_SIZE || tf_memory_has_room (size) || tf_memory_fail (error);
}

/* Of an answer that is past a limit, nothing is kept. */
static bool
read_body (const TfHttp *self, GInputStream *input, GByteArray *body, GError **error)
{
  g_autofree uint8_t *chunk = g_malloc (READ_SIZE);
  int64_t start = g_get_monotonic_time ();
  gssize length;

  while ((length = g_input_stream_read (input, chunk, READ_SIZE, self->settings.cancellable,
                                        error)) > 0)
    {
      if (!check_limits (self, body->len + (size_t) length, start, error))
        {
          g_byte_array_set_size (body, 0);
          return false;
        }
      g_byte_array_append (body, chunk, (guint) length);
      if (self->settings.progress != NULL)
        self->settings.progress->bytes_read += (uint64_t) length;
    }
  return length == 0;
}

/* Jaeger's two APIs each have their own way to say it, and gateways have more. The text is the
 * parser's. */
static TfText
find_reason_in_json (TfJsonParser *parser, TfText body, bool *is_of_jaeger)
{
  const cJSON *json = body.length < TF_JSON_LARGE ? tf_json_parse (parser, body) : NULL;
  TfText reason = tf_json_get_text (tf_json_get_first (tf_json_get (json, "errors")), "msg");

  if (reason.length == 0)
    reason = tf_json_get_text (tf_json_get (json, "error"), "message");
  *is_of_jaeger = reason.length > 0;
  if (reason.length == 0)
    reason = tf_json_get_text (json, "error");
  return reason.length > 0 ? reason : tf_json_get_text (json, "message");
}

/* Tempo, Zipkin and Go say it in plain text. A web page says little more than its status. */
static char *
find_reason (TfHttpAnswer *answer)
{
  g_autoptr (TfJsonParser) parser = tf_json_parser_new ();
  TfText body = tf_json_skip_space (tf_text_from_bytes (answer->body));
  TfText reason = find_reason_in_json (parser, body, &answer->has_jaeger_reason);

  if (reason.length == 0 && body.length < MAX_REASON_SIZE &&
      !tf_text_has_prefix (body, TF_TEXT ("<")))
    reason = body;
  return tf_quote_server (reason.length > 0 ? reason
                                            : tf_text (soup_status_get_phrase (answer->status)));
}

static void
fail_with_status (const TfHttp *self, TfHttpAnswer *answer, GError **error)
{
  g_autofree char *reason = find_reason (answer);
  g_autofree char *advice = tf_credentials_advise (&self->credentials);

  if (answer->status == SOUP_STATUS_UNAUTHORIZED || answer->status == SOUP_STATUS_FORBIDDEN)
    /* Translators: the server's own reason, and which variables to set. */
    tf_fail (error, TF_ERROR_INPUT, _ ("the server refuses access with status %u: %s; %s"),
             answer->status, reason, advice);
  else
    tf_fail (error, TF_ERROR_INPUT, _ ("the server answers with status %u: %s"), answer->status,
             reason);
}

static GUri *
follow_redirection (const TfHttp *self, SoupMessage *message, GError **error)
{
  GUri *from = soup_message_get_uri (message);
  const char *location = soup_message_headers_get_one (soup_message_get_response_headers (message),
                                                       "Location");
  g_autoptr (GUri) to = location != NULL
                            ? g_uri_parse_relative (from, location, SOUP_HTTP_URI_FLAGS, NULL)
                            : NULL;
  g_autofree char *origin = NULL;
  g_autofree char *quoted = NULL;
  g_autofree char *advice = NULL;

  if (to != NULL && g_str_equal (g_uri_get_scheme (to), g_uri_get_scheme (from)) &&
      g_strcmp0 (g_uri_get_host (to), g_uri_get_host (from)) == 0 &&
      g_uri_get_port (to) == g_uri_get_port (from))
    return g_steal_pointer (&to);

  origin = to != NULL ? g_uri_join (G_URI_FLAGS_NONE, g_uri_get_scheme (to), NULL,
                                    g_uri_get_host (to), g_uri_get_port (to), "", NULL, NULL)
                      : g_strdup ("?");
  quoted = tf_quote_server (tf_text (origin));
  advice = tf_credentials_advise (&self->credentials);
  tf_fail (error, TF_ERROR_INPUT,
           _ ("the server redirects to %s; use that address, or if it is a login page, %s"), quoted,
           advice);
  return NULL;
}

/* Fills @answer, whatever its status. */
static bool
exchange (TfHttp *self, SoupMessage *message, TfHttpAnswer *answer, GError **error)
{
  g_autoptr (GInputStream) input = soup_session_send (self->session, message,
                                                      self->settings.cancellable, error);
  GByteArray *body;
  bool is_whole;

  if (input == NULL)
    return false;
  body = g_byte_array_new ();
  is_whole = read_body (self, input, body, error);

  tf_http_answer_clear (answer);
  answer->status = soup_message_get_status (message);
  answer->body = g_byte_array_free_to_bytes (body);
  return is_whole;
}

static bool
request (TfHttp *self, GUri *first, TfHttpAnswer *answer, GError **error)
{
  g_autoptr (GUri) uri = g_uri_ref (first);
  unsigned n_redirections = 0;
  unsigned n_retries = 0;

  while (n_redirections <= MAX_REDIRECTIONS)
    {
      g_autoptr (SoupMessage) message = make_message (self, uri, error);

      if (message == NULL || !exchange (self, message, answer, error))
        return false;
      if (SOUP_STATUS_IS_SUCCESSFUL (answer->status))
        return true;

      if (SOUP_STATUS_IS_REDIRECTION (answer->status))
        {
          g_uri_unref (uri);
          uri = follow_redirection (self, message, error);
          if (uri == NULL)
            return false;
          n_redirections++;
        }
      else if (tf_retry_is_wanted (message, n_retries))
        {
          if (!tf_retry_wait (message, n_retries, self->settings.cancellable, error))
            return false;
          n_retries++;
        }
      else
        {
          fail_with_status (self, answer, error);
          return false;
        }
    }
  return tf_fail (error, TF_ERROR_INPUT, _ ("the server redirects in a circle"));
}

bool
tf_http_get (TfHttp *self, GUri *uri, TfHttpAnswer *answer, GError **error)
{
  *answer = (TfHttpAnswer){ .body = g_bytes_new_static ("", 0) };
  if ((self->session != NULL || start_session (self, uri, error)) &&
      request (self, uri, answer, error))
    return true;
  explain (self, error);
  return false;
}

void
tf_http_answer_clear (TfHttpAnswer *answer)
{
  g_clear_pointer (&answer->body, g_bytes_unref);
}
