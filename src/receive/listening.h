/* The sockets that the receiver listens on. */

#pragma once

#include "base/error.h"

#include <stdint.h>

#define TF_OTLP_PORT 4318

/* Zeroed memory is loopback, and any free port. */
typedef struct {
  const char *address; /* of one of this machine's interfaces, in digits; or NULL */
  uint16_t port;
} TfListenSettings;

typedef struct {
  GPtrArray *sockets;
  char *url; /* at which a sender reaches them */
  bool is_on_loopback;
} TfListening;

/* Parses the values of --listen and --port, each of which may be NULL. It borrows the first. */
bool tf_listen_settings_parse (TfListenSettings *settings, const char *address, const char *port,
                               GError **error);

/* The caller clears @listening in any case. */
bool tf_listening_start (TfListening *listening, TfListenSettings settings, GError **error);

/* Gives the port up. The other members stay. */
void tf_listening_stop (TfListening *listening);
void tf_listening_clear (TfListening *listening);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfListening, tf_listening_clear)
