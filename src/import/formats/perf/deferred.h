/* Holds the samples of `--call-graph fp,defer` until their thread returns to user space, which is
 * when the kernel writes the rest of their chain. Zeroed memory holds none. */

#pragma once

#include "import/formats/perf/call-chain.h"

typedef TF_VECTOR (TfPendingSample) TfPendingSamples;

typedef struct {
  TfKeys threads;
  TF_VECTOR (TfPendingSamples) waiting; /* for each of them */
  size_t n_incomplete;                  /* samples that were released without the rest */
} TfDeferredSamples;

/* It takes over what @pending owns. */
typedef void (*TfPendingSampleFunc) (TfPendingSample pending, void *data);

void tf_deferred_samples_add (TfDeferredSamples *deferred, TfPendingSample pending);

/* Releases all samples of the thread. Those with the cookie of @record get its chain. */
void tf_deferred_samples_complete (TfDeferredSamples *deferred, int32_t thread_id,
                                   TfPerfRecord record, TfPendingSampleFunc release, void *data);

/* At the end of the recording: releases all that still wait. */
void tf_deferred_samples_flush (TfDeferredSamples *deferred, TfPendingSampleFunc release,
                                void *data);
void tf_deferred_samples_clear (TfDeferredSamples *deferred);
