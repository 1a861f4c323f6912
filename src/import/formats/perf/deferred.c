#include "import/formats/perf/deferred.h"

void
tf_deferred_samples_add (TfDeferredSamples *deferred, TfPendingSample pending)
{
  uint32_t thread = tf_keys_add (&deferred->threads, (uint32_t) pending.sample.thread_id);

  if (thread == deferred->waiting.length)
    tf_vector_push (&deferred->waiting, (TfPendingSamples){ 0 });
  tf_vector_push (&deferred->waiting.items[thread], pending);
}

/* @chain may be NULL. */
static void
release_thread (TfDeferredSamples *deferred, size_t thread, uint64_t cookie, GBytes *chain,
                TfPendingSampleFunc release, void *data)
{
  TfPendingSamples *samples = &deferred->waiting.items[thread];

  for (size_t i = 0; i < samples->length; i++)
    {
      TfPendingSample pending = samples->items[i];

      if (chain != NULL && pending.sample.cookie == cookie)
        pending.deferred_chain = g_bytes_ref (chain);
      else
        deferred->n_incomplete++;
      release (pending, data);
    }
  tf_vector_clear (samples);
}

void
tf_deferred_samples_complete (TfDeferredSamples *deferred, int32_t thread_id, TfPerfRecord record,
                              TfPendingSampleFunc release, void *data)
{
  uint32_t thread = tf_keys_find (&deferred->threads, (uint32_t) thread_id);
  TfBytes body = { .rest = record.body };
  uint64_t cookie = tf_bytes_take_64 (&body);
  TfText addresses = tf_bytes_take_array (&body, tf_bytes_take_64 (&body), sizeof (uint64_t));
  g_autoptr (GBytes) chain = g_bytes_new (addresses.data, addresses.length);

  if (thread != TF_NONE && !body.is_overrun)
    release_thread (deferred, thread, cookie, chain, release, data);
}

void
tf_deferred_samples_flush (TfDeferredSamples *deferred, TfPendingSampleFunc release, void *data)
{
  for (size_t thread = 0; thread < deferred->waiting.length; thread++)
    release_thread (deferred, thread, 0, NULL, release, data);
}

static void
drop (TfPendingSample pending, void *data)
{
  tf_pending_sample_clear (&pending);
}

void
tf_deferred_samples_clear (TfDeferredSamples *deferred)
{
  tf_deferred_samples_flush (deferred, drop, NULL);
  tf_vector_clear (&deferred->waiting);
  tf_keys_clear (&deferred->threads);
}
