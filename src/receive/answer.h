/* The receiver's answers, as OTLP has them: in the encoding of the request. */

#pragma once

#include "receive/refusal.h"

/* With @n_rejected spans, it is a partial success, whose @reason may otherwise be NULL. */
void tf_answer_with_success (SoupServerMessage *message, bool is_json, size_t n_rejected,
                             const char *reason);

/* libsoup sends this only once it has read the whole request. */
void tf_answer_with_refusal (SoupServerMessage *message, bool is_json, const GError *refusal);

/* This does not wait for that. It takes the connection from libsoup, which ends @message, and
 * closes it when the sender has had time to read the answer, or at @cancellable. */
void tf_answer_and_hang_up (SoupServerMessage *message, bool is_json, const GError *refusal,
                            GCancellable *cancellable);
