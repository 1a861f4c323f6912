#include "import/formats/perf/call-chain.h"

static void
add_call (TfCallChain *calls, const TfPendingSample *pending, uint64_t address, uint64_t context,
          bool is_return)
{
  const TfChainEntry *callee = calls->length > 0 ? tf_vector_last (calls) : NULL;
  TfChainEntry call = {
    .address = address,
    .is_in_kernel = context == PERF_CONTEXT_KERNEL,
    .is_return = is_return,
  };

  /* Most calls stay in one mapping. The other contexts are guests and hypervisors. */
  if (is_return && callee != NULL && callee->mapping != NULL && address >= callee->mapping->start &&
      address < callee->mapping->end)
    call.mapping = callee->mapping;
  else if (call.is_in_kernel || context == PERF_CONTEXT_USER)
    call.mapping = tf_address_space_find (call.is_in_kernel ? pending->kernel : pending->space,
                                          address);
  if (address != 0)
    tf_vector_push (calls, call);
}

/* Android's chain may start with the sample's own address, which is listed already. */
static void
add_chain (TfCallChain *calls, const TfPendingSample *pending, TfText addresses, uint64_t context,
           bool may_repeat)
{
  TfBytes chain = { .rest = addresses };
  bool is_return = false;

  while (chain.rest.length > 0)
    {
      uint64_t address = tf_bytes_take_64 (&chain);
      bool is_marker = address >= PERF_CONTEXT_MAX;

      if (is_marker)
        context = address;
      else if (!(may_repeat && address == pending->sample.address) &&
               !(context == PERF_CONTEXT_USER && pending->n_unwound > 0))
        add_call (calls, pending, address, context, is_return);
      may_repeat &= is_marker;
      is_return = !is_marker;
    }
}

static size_t
count_user_frames (const TfCallChain *calls)
{
  size_t count = 0;

  for (size_t i = 0; i < calls->length; i++)
    count += !calls->items[i].is_in_kernel;
  return count;
}

/* Each branch is a call that has not returned. If the sample is in the kernel, only the target of
 * the last one tells which of the user's functions was running. */
static void
add_branches (TfCallChain *calls, const TfPendingSample *pending)
{
  const TfPerfSample *sample = &pending->sample;
  size_t n_user_frames = count_user_frames (calls);
  TfBytes branches = { .rest = sample->branches };

  if (n_user_frames > 1)
    return;
  if (n_user_frames == 0 && !sample->is_in_kernel)
    add_call (calls, pending, sample->address, PERF_CONTEXT_USER, false);
  else if (n_user_frames == 0)
    add_call (calls, pending, tf_perf_take_branch (&(TfBytes){ .rest = sample->branches }).to,
              PERF_CONTEXT_USER, false);

  while (branches.rest.length > 0)
    add_call (calls, pending, tf_perf_take_branch (&branches).from, PERF_CONTEXT_USER, false);
}

void
tf_call_chain_fill (TfCallChain *calls, const TfPendingSample *pending, const TfAddresses *unwound,
                    bool is_android)
{
  const TfPerfSample *sample = &pending->sample;
  uint64_t context = sample->is_in_kernel ? PERF_CONTEXT_KERNEL : PERF_CONTEXT_USER;
  size_t end_unwound = MIN (pending->first_unwound + pending->n_unwound, unwound->length);

  calls->length = 0;
  if (is_android)
    add_call (calls, pending, sample->address, context, false);
  add_chain (calls, pending, sample->chain, context, is_android);

  if (pending->deferred_chain != NULL)
    add_chain (calls, pending, tf_text_from_bytes (pending->deferred_chain), PERF_CONTEXT_USER,
               false);
  for (size_t i = pending->first_unwound; i < end_unwound; i++)
    add_call (calls, pending, unwound->items[i], PERF_CONTEXT_USER, false);
  if (sample->branches.length > 0)
    add_branches (calls, pending);

  if (calls->length == 0)
    add_call (calls, pending, sample->address, context, false);
  if (calls->length == 0)
    tf_vector_push (calls, (TfChainEntry){ 0 });
}

void
tf_pending_sample_clear (TfPendingSample *pending)
{
  g_clear_pointer (&pending->space, tf_address_space_unref);
  g_clear_pointer (&pending->kernel, tf_address_space_unref);
  g_clear_pointer (&pending->deferred_chain, g_bytes_unref);
  g_clear_pointer (&pending->record, g_free);
}
