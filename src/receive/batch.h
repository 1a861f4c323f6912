/* Turns the body of a request to the receiver into one line of OpenTelemetry's JSON. This is all
 * that looks at the bytes of a sender, and it needs no network. */

#pragma once

#include "base/text.h"
#include "receive/request-head.h"

typedef struct {
  GString *line; /* with its line break */
  size_t n_spans;
  size_t n_rejected; /* these lack an id or a time, and are not in the line */
} TfBatch;

/* Fails with a TF_REFUSAL. The caller clears @batch in any case. */
bool tf_batch_read (TfBatch *batch, TfRequestHead head, TfText body, GError **error);
void tf_batch_clear (TfBatch *batch);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfBatch, tf_batch_clear)
