#include "gui/model/receiver.h"

#include "base/i18n.h"

struct _TfReceiver {
  GObject parent_instance;

  TfWarnings warnings;

  /* The worker uses these. */
  TfListening listening;
  atomic_size_t n_spans;
};

/* From the worker to the main thread. */
typedef struct {
  TfReceiver *receiver;
  char *text;
} Warning;

static guint warned_signal;

G_DEFINE_FINAL_TYPE (TfReceiver, tf_receiver, G_TYPE_OBJECT)

static void
take_warning (void *data)
{
  g_autofree Warning *warning = data;
  g_autoptr (TfReceiver) self = warning->receiver;
  g_autofree char *text = warning->text;

  tf_warnings_add (&self->warnings, "%s: %s", self->listening.url, text);
  g_signal_emit (self, warned_signal, 0);
}

static void
send_warning (const char *text, void *receiver)
{
  Warning *warning = g_new (Warning, 1);

  *warning = (Warning){ .receiver = g_object_ref (receiver), .text = g_strdup (text) };
  g_idle_add_once (take_warning, warning);
}

TfReceiver *
tf_receiver_new (TfListenSettings settings, GError **error)
{
  g_autoptr (TfReceiver) self = g_object_new (TF_TYPE_RECEIVER, NULL);

  if (!tf_listening_start (&self->listening, settings, error))
    return NULL;
  return g_steal_pointer (&self);
}

bool
tf_receiver_run (TfReceiver *self, const char *path, const atomic_bool *is_stopped, GError **error)
{
  g_autoptr (TfTraceLog) log = tf_trace_log_new (path, error);
  TfReceiveSettings settings = {
    .listening = &self->listening,
    .log = log,
    .is_stopped = is_stopped,
    .n_spans = &self->n_spans,
    .warn = send_warning,
    .data = self,
  };
  bool is_done = log != NULL && tf_receive (&settings, error);

  tf_listening_stop (&self->listening);
  return is_done && (self->n_spans > 0 || tf_fail (error, TF_ERROR_INPUT, _ ("no trace came to %s"),
                                                   self->listening.url));
}

const char *
tf_receiver_get_url (TfReceiver *self)
{
  g_return_val_if_fail (TF_IS_RECEIVER (self), NULL);

  return self->listening.url;
}

size_t
tf_receiver_count_spans (TfReceiver *self)
{
  g_return_val_if_fail (TF_IS_RECEIVER (self), 0);

  return self->n_spans;
}

const TfWarnings *
tf_receiver_get_warnings (TfReceiver *self)
{
  g_return_val_if_fail (TF_IS_RECEIVER (self), NULL);

  return &self->warnings;
}

static void
finalize (GObject *object)
{
  TfReceiver *self = TF_RECEIVER (object);

  tf_listening_clear (&self->listening);
  tf_warnings_clear (&self->warnings);

  G_OBJECT_CLASS (tf_receiver_parent_class)->finalize (object);
}

static void
tf_receiver_class_init (TfReceiverClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;

  warned_signal = g_signal_new ("warned", TF_TYPE_RECEIVER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
}

static void
tf_receiver_init (TfReceiver *self)
{
}
