#include "receive/receiver.h"

#include "receive/answer.h"
#include "receive/batch.h"

#define REACTION_MILLISECONDS 50

/* A connection that is silent for this long is closed. SDKs send every five seconds, and open a new
 * one if they must. */
#define IDLE_SECONDS 90

/* All the requests that are on their way in may hold this much together. */
#define MAX_BUFFERED_SIZE (2 * TF_MAX_REQUEST_SIZE)

#define MAX_WARNINGS 20

typedef struct {
  const TfReceiveSettings *settings;
  GCancellable *ending;
  GHashTable *warnings; /* those that were given */
  size_t n_buffered;
  GError *failure;
} Receiver;

/* One request, from its headers to its answer. */
typedef struct {
  Receiver *receiver;
  TfRequestHead head;
  GError *refusal;
  size_t size;
  GByteArray *body; /* NULL unless it is wanted */
} Upload;

static void
warn (Receiver *self, const char *message)
{
  if (g_hash_table_size (self->warnings) < MAX_WARNINGS &&
      g_hash_table_add (self->warnings, g_strdup (message)))
    self->settings->warn (message, self->settings->data);
}

static void
warn_of_refusal (Receiver *self, const GError *refusal)
{
  /* Translators: %s is a reason, such as “it is not valid JSON”. */
  g_autofree char *message = g_strdup_printf (_ ("refused a request: %s"), refusal->message);

  warn (self, message);
}

static void
drop_body (Upload *upload)
{
  if (upload->body != NULL)
    upload->receiver->n_buffered -= upload->body->len;
  g_clear_pointer (&upload->body, g_byte_array_unref);
}

static void
free_upload (void *data)
{
  Upload *upload = data;

  drop_body (upload);
  g_clear_error (&upload->refusal);
  g_free (upload);
}

/* This may free @upload. */
static void
hang_up (Upload *upload, SoupServerMessage *message)
{
  drop_body (upload);
  warn_of_refusal (upload->receiver, upload->refusal);
  tf_answer_and_hang_up (message, upload->head.is_json, upload->refusal, upload->receiver->ending);
}

static void
on_chunk (SoupServerMessage *message, GBytes *chunk, Upload *upload)
{
  Receiver *self = upload->receiver;
  TfText text = tf_text_from_bytes (chunk);

  upload->size += text.length;
  if (upload->size > TF_MAX_REQUEST_SIZE)
    {
      g_clear_error (&upload->refusal);
      tf_refuse_as_too_large (&upload->refusal);
      hang_up (upload, message);
    }
  else if (upload->body != NULL && self->n_buffered + text.length > MAX_BUFFERED_SIZE)
    {
      g_set_error_literal (&upload->refusal, TF_REFUSAL, TF_STATUS_TOO_MANY_REQUESTS,
                           _ ("too much is being sent at once; its sender may try again"));
      hang_up (upload, message);
    }
  else if (upload->body != NULL)
    {
      g_byte_array_append (upload->body, (const uint8_t *) text.data, (guint) text.length);
      self->n_buffered += text.length;
    }
}

static bool
store (Receiver *self, const TfBatch *batch, GError **refusal)
{
  if (batch->n_spans == 0)
    return true;
  if (self->failure != NULL || !tf_trace_log_add (self->settings->log, batch->line, &self->failure))
    return tf_refuse (refusal, SOUP_STATUS_SERVICE_UNAVAILABLE, _ ("the file cannot be written"));
  *self->settings->n_spans += batch->n_spans;
  return true;
}

/* The answer comes only when the spans are in the file. */
static void
on_body (SoupServerMessage *message, Upload *upload)
{
  Receiver *self = upload->receiver;
  const char *rejection = _ ("rejected spans that lack a trace id, a span id, a start or an end");
  g_auto (TfBatch) batch = { 0 };

  if (upload->body != NULL)
    {
      TfText body = upload->body->len > 0
                        ? (TfText){ (const char *) upload->body->data, upload->body->len }
                        : TF_TEXT ("");

      if (tf_batch_read (&batch, upload->head, body, &upload->refusal))
        store (self, &batch, &upload->refusal);
      drop_body (upload);
    }

  if (upload->refusal != NULL)
    {
      warn_of_refusal (self, upload->refusal);
      tf_answer_with_refusal (message, upload->head.is_json, upload->refusal);
      return;
    }
  if (batch.n_rejected > 0)
    warn (self, rejection);
  tf_answer_with_success (message, upload->head.is_json, batch.n_rejected, rejection);
}

static void
on_headers (SoupServer *server, SoupServerMessage *message, const char *path, GHashTable *query,
            void *data)
{
  Receiver *self = data;
  Upload *upload = g_new0 (Upload, 1);

  upload->receiver = self;
  g_object_set_data_full (G_OBJECT (message), "upload", upload, free_upload);
  if (tf_request_head_read (&upload->head, message, self->settings->listening->is_on_loopback,
                            &upload->refusal) &&
      upload->head.has_traces)
    upload->body = g_byte_array_new ();

  if (g_error_matches (upload->refusal, TF_REFUSAL, SOUP_STATUS_REQUEST_ENTITY_TOO_LARGE))
    {
      hang_up (upload, message);
      return;
    }
  g_signal_connect (message, "got-chunk", G_CALLBACK (on_chunk), upload);
}

static void
on_request_read (Receiver *self, SoupServerMessage *message)
{
  Upload *upload = g_object_get_data (G_OBJECT (message), "upload");

  if (upload != NULL)
    on_body (message, upload);
}

/* gRPC starts with the greeting of HTTP/2, which libsoup answers before any handler sees it. */
static void
on_answered (SoupServerMessage *message, Receiver *self)
{
  g_autoptr (GError) refusal = NULL;

  if (soup_server_message_get_status (message) != SOUP_STATUS_HTTP_VERSION_NOT_SUPPORTED)
    return;
  tf_refuse_as_grpc (&refusal);
  warn_of_refusal (self, refusal);
}

static void
on_request_started (Receiver *self, SoupServerMessage *message)
{
  GSocket *socket = soup_server_message_get_socket (message);

  if (socket != NULL)
    g_socket_set_timeout (socket, IDLE_SECONDS);
  soup_message_body_set_accumulate (soup_server_message_get_request_body (message), FALSE);
  g_signal_connect (message, "wrote-headers", G_CALLBACK (on_answered), self);
}

static bool
start_server (Receiver *self, SoupServer *server, GError **error)
{
  const GPtrArray *sockets = self->settings->listening->sockets;

  g_signal_connect_swapped (server, "request-started", G_CALLBACK (on_request_started), self);
  g_signal_connect_swapped (server, "request-read", G_CALLBACK (on_request_read), self);
  soup_server_add_early_handler (server, NULL, on_headers, self, NULL);
  for (guint i = 0; i < sockets->len; i++)
    if (!soup_server_listen_socket (server, sockets->pdata[i], 0, error))
      return false;
  return true;
}

static gboolean
keep_ticking (void *data)
{
  return G_SOURCE_CONTINUE;
}

static void
serve (Receiver *self, GMainContext *context)
{
  const TfReceiveSettings *settings = self->settings;
  int64_t start = g_get_monotonic_time ();
  g_autoptr (GSource) tick = g_timeout_source_new (REACTION_MILLISECONDS);

  if (!settings->listening->is_on_loopback)
    warn (self, _ ("anyone who can reach this address can send traces"));

  g_source_set_callback (tick, keep_ticking, NULL, NULL);
  g_source_attach (tick, context);
  while (!*settings->is_stopped && self->failure == NULL &&
         (settings->duration == 0 || g_get_monotonic_time () - start < settings->duration))
    g_main_context_iteration (context, TRUE);
  g_source_destroy (tick);
}

bool
tf_receive (const TfReceiveSettings *settings, GError **error)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  g_autoptr (GCancellable) ending = g_cancellable_new ();
  g_autoptr (GHashTable) warnings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Receiver self = { .settings = settings, .ending = ending, .warnings = warnings };
  SoupServer *server;

  g_main_context_push_thread_default (context);
  server = soup_server_new (NULL, NULL);

  if (start_server (&self, server, &self.failure))
    serve (&self, context);

  g_cancellable_cancel (ending);
  soup_server_disconnect (server);
  g_object_unref (server);
  while (g_main_context_iteration (context, FALSE))
    ;
  g_main_context_pop_thread_default (context);

  if (self.failure == NULL)
    return true;
  g_propagate_error (error, self.failure);
  return false;
}
