/* Lists the addresses of a sample's stack, from whichever of its sources the recording has: the
 * kernel's chain, a later record with the rest of that, the processor's record of calls, or what
 * was unwound from a copy of the stack. */

#pragma once

#include "import/formats/perf/native.h"

/* A sample with the address spaces of its time. It owns all that it points to. */
typedef struct {
  TfPerfSample sample;
  char *record;
  GBytes *deferred_chain; /* NULL unless it has come */
  uint32_t thread;
  TfAddressSpace *space;
  TfAddressSpace *kernel;
  size_t first_unwound; /* among the addresses of its batch */
  size_t n_unwound;
} TfPendingSample;

/* Replaces the content of @calls, which then is not empty. */
void tf_call_chain_fill (TfCallChain *calls, const TfPendingSample *pending,
                         const TfAddresses *unwound, bool is_android);

void tf_pending_sample_clear (TfPendingSample *pending);
