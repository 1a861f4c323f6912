/* A port on which traces are received. A TfRecorder runs it, and writes them to a file.
 *
 * Its signal "warned" says that it has another warning, such as that of a refused request. */

#pragma once

#include "receive/receiver.h"

#define TF_TYPE_RECEIVER (tf_receiver_get_type ())
G_DECLARE_FINAL_TYPE (TfReceiver, tf_receiver, TF, RECEIVER, GObject)

/* Returns NULL if the port cannot be had. */
TfReceiver *tf_receiver_new (TfListenSettings settings, GError **error);

/* For a worker thread. It fails if nothing has come when it is stopped. */
bool tf_receiver_run (TfReceiver *self, const char *path, const atomic_bool *is_stopped,
                      GError **error);

/* Such as http://127.0.0.1:4318. */
const char *tf_receiver_get_url (TfReceiver *self);

/* It changes without notice. */
size_t tf_receiver_count_spans (TfReceiver *self);

const TfWarnings *tf_receiver_get_warnings (TfReceiver *self);
