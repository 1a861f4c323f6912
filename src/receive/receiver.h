/* Receives traces over OTLP/HTTP, and writes them to a file that can be followed meanwhile. It
 * keeps nothing of a request once it has answered. */

#pragma once

#include "receive/listening.h"
#include "receive/trace-log.h"

#include <stdatomic.h>

/* What it points to is borrowed. The functions are called on the receiver's thread. */
typedef struct {
  const TfListening *listening;
  TfTraceLog *log;
  int64_t duration; /* in microseconds; 0 for no end */
  const atomic_bool *is_stopped;

  atomic_size_t *n_spans; /* it adds those that it writes */

  /* It tells of each kind of trouble once, however often a sender tries. */
  void (*warn) (const char *message, void *data);
  void *data;
} TfReceiveSettings;

/* Returns when the duration is over, it is stopped, or the file cannot be written. The sockets are
 * then closed. */
bool tf_receive (const TfReceiveSettings *settings, GError **error);
