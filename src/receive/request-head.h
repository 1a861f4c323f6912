/* Judges a request to the receiver by its headers, before its body is read. */

#pragma once

#include "receive/refusal.h"

typedef struct {
  bool has_traces; /* and not metrics or logs */
  bool is_json;
  bool is_packed;
} TfRequestHead;

/* Fails with a TF_REFUSAL. Even then, @head tells in which encoding to answer. */
bool tf_request_head_read (TfRequestHead *head, SoupServerMessage *message, bool is_on_loopback,
                           GError **error);

bool tf_refuse_as_grpc (GError **error);
