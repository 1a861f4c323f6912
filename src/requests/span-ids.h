/* Finds the span whose id a sample carries: as a label, or through the timed call that it lies in.
 */

#pragma once

#include "requests/placement.h"

typedef struct TfSpanIds TfSpanIds;

/* It borrows @recording. */
TfSpanIds *tf_span_ids_new (const TfRecording *recording);
void tf_span_ids_free (TfSpanIds *ids);

/* Returns false if the sample with the index @sample carries none. @span is set if @fate is
 * TF_PLACED_BY_ID. */
bool tf_span_ids_find (TfSpanIds *ids, size_t sample, TfFate *fate, uint32_t *span);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfSpanIds, tf_span_ids_free)
