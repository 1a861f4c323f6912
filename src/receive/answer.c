#include "receive/answer.h"

#include "io/json.h"
#include "io/protobuf.h"

#define RETRY_SECONDS "1"

/* Closing a connection with unread data resets it, and the sender might never see the answer. */
#define LINGERING_TIME (5 * G_TIME_SPAN_SECOND)
#define LINGERING_STEP ((size_t) 1024 * 1024)

enum {
  FIELD_PARTIAL_SUCCESS = 1,
  FIELD_REJECTED_SPANS = 1,
  FIELD_STATUS_CODE = 1,
  FIELD_MESSAGE = 2,
};

/* The codes of gRPC, which a status has even over HTTP. */
enum {
  CODE_INVALID_ARGUMENT = 3,
  CODE_UNAVAILABLE = 14,
};

typedef struct {
  GIOStream *connection;
  GCancellable *cancellable;
  int64_t deadline;
} Lingering;

static const char *
get_type (bool is_json)
{
  return is_json ? "application/json" : "application/x-protobuf";
}

static bool
is_worth_retrying (const GError *refusal)
{
  return refusal->code == TF_STATUS_TOO_MANY_REQUESTS ||
         refusal->code == SOUP_STATUS_SERVICE_UNAVAILABLE;
}

static void
set_answer (SoupServerMessage *message, unsigned status, bool is_json, const GString *body)
{
  /* Older versions never let go of a connection that a sender closes between two requests. */
  if (!soup_check_version (3, 4, 0))
    soup_message_headers_replace (soup_server_message_get_response_headers (message), "Connection",
                                  "close");
  soup_server_message_set_status (message, status, NULL);
  soup_server_message_set_response (message, get_type (is_json), SOUP_MEMORY_COPY, body->str,
                                    body->len);
}

void
tf_answer_with_success (SoupServerMessage *message, bool is_json, size_t n_rejected,
                        const char *reason)
{
  g_autoptr (GString) body = g_string_new (is_json && n_rejected == 0 ? "{}" : "");
  g_autoptr (GString) partial = g_string_new (NULL);

  if (n_rejected > 0 && is_json)
    {
      g_string_printf (body, "{\"partialSuccess\":{\"rejectedSpans\":\"%zu\",\"errorMessage\":",
                       n_rejected);
      tf_json_append_string (body, reason);
      g_string_append (body, "}}");
    }
  else if (n_rejected > 0)
    {
      tf_protobuf_add_number (partial, FIELD_REJECTED_SPANS, n_rejected);
      tf_protobuf_add_bytes (partial, FIELD_MESSAGE, tf_text (reason));
      tf_protobuf_add_message (body, FIELD_PARTIAL_SUCCESS, partial);
    }
  set_answer (message, SOUP_STATUS_OK, is_json, body);
}

static GString *
make_status (bool is_json, const GError *refusal)
{
  unsigned code = is_worth_retrying (refusal) ? CODE_UNAVAILABLE : CODE_INVALID_ARGUMENT;
  GString *body = g_string_new (NULL);

  if (is_json)
    {
      g_string_printf (body, "{\"code\":%u,\"message\":", code);
      tf_json_append_string (body, refusal->message);
      g_string_append_c (body, '}');
    }
  else
    {
      tf_protobuf_add_number (body, FIELD_STATUS_CODE, code);
      tf_protobuf_add_bytes (body, FIELD_MESSAGE, tf_text (refusal->message));
    }
  return body;
}

void
tf_answer_with_refusal (SoupServerMessage *message, bool is_json, const GError *refusal)
{
  SoupMessageHeaders *headers = soup_server_message_get_response_headers (message);
  g_autoptr (GString) body = make_status (is_json, refusal);

  if (is_worth_retrying (refusal))
    soup_message_headers_replace (headers, "Retry-After", RETRY_SECONDS);
  if (refusal->code == SOUP_STATUS_METHOD_NOT_ALLOWED)
    soup_message_headers_replace (headers, "Allow", SOUP_METHOD_POST);
  set_answer (message, (unsigned) refusal->code, is_json, body);
}

static void
linger (GObject *input, GAsyncResult *result, void *data)
{
  Lingering *lingering = data;

  if ((result == NULL || g_input_stream_skip_finish (G_INPUT_STREAM (input), result, NULL) > 0) &&
      g_get_monotonic_time () < lingering->deadline)
    {
      g_input_stream_skip_async (G_INPUT_STREAM (input), LINGERING_STEP, G_PRIORITY_DEFAULT,
                                 lingering->cancellable, linger, lingering);
      return;
    }
  g_io_stream_close (lingering->connection, NULL, NULL);
  g_object_unref (lingering->connection);
  g_object_unref (lingering->cancellable);
  g_free (lingering);
}

void
tf_answer_and_hang_up (SoupServerMessage *message, bool is_json, const GError *refusal,
                       GCancellable *cancellable)
{
  g_autoptr (GString) body = make_status (is_json, refusal);
  g_autoptr (GString) answer = g_string_new (NULL);
  g_autoptr (GSocket) socket = g_object_ref (soup_server_message_get_socket (message));
  Lingering *lingering = g_new (Lingering, 1);

  g_string_printf (answer,
                   "HTTP/1.1 %d Refused\r\nConnection: close\r\n%sContent-Type: %s\r\n"
                   "Content-Length: %zu\r\n\r\n",
                   refusal->code,
                   is_worth_retrying (refusal) ? "Retry-After: " RETRY_SECONDS "\r\n" : "",
                   get_type (is_json), body->len);
  g_string_append_len (answer, body->str, (gssize) body->len);

  *lingering = (Lingering){
    .connection = soup_server_message_steal_connection (message),
    .cancellable = g_object_ref (cancellable),
    .deadline = g_get_monotonic_time () + LINGERING_TIME,
  };
  g_socket_send_with_blocking (socket, answer->str, answer->len, FALSE, NULL, NULL);
  g_socket_shutdown (socket, FALSE, TRUE, NULL);
  linger (G_OBJECT (g_io_stream_get_input_stream (lingering->connection)), NULL, lingering);
}
