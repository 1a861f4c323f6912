/* The texts would take too much memory, so their digests stand for them. A digest is NH, the sum of
 * products that UMAC is built on. Its key is random, so whatever two texts are, the chance that
 * they have the same digest is at most one in 2⁶⁴. */

#include "import/formats/perf-script/stack-memo.h"

#include "model/tree.h"

/* A text is known up to a multiple of this many bytes. */
#define BLOCK_SIZE ((size_t) 512)
#define WORDS_PER_BLOCK (BLOCK_SIZE / sizeof (uint64_t))
#define MAX_BLOCKS 32

/* The search starts at the leaf, and seldom goes further than this. */
#define BLOCKS_TO_PREFETCH 4

/* They take 10 MB. A memo that is full starts again. */
#define MAX_ENTRIES 262144

typedef struct {
  uint64_t low;
  uint64_t high;
} Digest;

typedef struct {
  Digest digest;
  uint32_t length;
  uint32_t stack;
} Entry;

struct TfStackMemo {
  TF_VECTOR (Entry) entries;
  TfIndex index;

  /* Of the text that was looked for last. Each digest is of a block and all that follow it. */
  Digest digests[MAX_BLOCKS];
  size_t n_blocks;
  size_t n_known_blocks;
};

static const uint64_t *
get_key (void)
{
  static uint64_t *key;

  if (g_once_init_enter (&key))
    {
      uint64_t *words = g_new (uint64_t, MAX_BLOCKS * WORDS_PER_BLOCK);

      for (size_t i = 0; i < MAX_BLOCKS * WORDS_PER_BLOCK; i++)
        words[i] = (uint64_t) g_random_int () << 32 | g_random_int ();
      g_once_init_leave (&key, words);
    }
  return key;
}

TfStackMemo *
tf_stack_memo_new (void)
{
  return g_new0 (TfStackMemo, 1);
}

void
tf_stack_memo_free (TfStackMemo *memo)
{
  tf_stack_memo_forget (memo);
  g_free (memo);
}

void
tf_stack_memo_forget (TfStackMemo *memo)
{
  tf_vector_clear (&memo->entries);
  tf_index_clear (&memo->index);
}

static __uint128_t
sum_block (const char *block, const uint64_t *key)
{
  __uint128_t sum = 0;

#pragma GCC unroll 16
  for (size_t i = 0; i < WORDS_PER_BLOCK; i += 2)
    {
      uint64_t first = tf_hash_load (block + i * sizeof (uint64_t), sizeof (uint64_t));
      uint64_t second = tf_hash_load (block + (i + 1) * sizeof (uint64_t), sizeof (uint64_t));

      sum += (__uint128_t) (first + key[i]) * (second + key[i + 1]);
    }
  return sum;
}

static TfProbe
probe_for (const TfStackMemo *memo, Digest digest)
{
  return tf_index_probe (&memo->index, tf_hash_mix (digest.low, digest.high));
}

static void
digest_blocks (TfStackMemo *memo, TfText text)
{
  const uint64_t *key = get_key ();
  __uint128_t sum = 0;

  for (size_t i = 0; i < memo->n_blocks; i++)
    {
      const char *block = tf_text_end (text) - (i + 1) * BLOCK_SIZE;

      sum += sum_block (block, key + i * WORDS_PER_BLOCK);
      memo->digests[i] = (Digest){ (uint64_t) sum, (uint64_t) (sum >> 64) };
      if (i + BLOCKS_TO_PREFETCH >= memo->n_blocks)
        {
          TfProbe probe = probe_for (memo, memo->digests[i]);

          tf_probe_prefetch (&probe);
        }
    }
}

static const Entry *
find_entry (const TfStackMemo *memo, Digest digest)
{
  TfProbe probe = probe_for (memo, digest);
  uint32_t id;

  while (tf_probe_next (&probe, &id))
    {
      const Entry *entry = &memo->entries.items[id];

      if (entry->digest.low == digest.low && entry->digest.high == digest.high)
        return entry;
    }
  return NULL;
}

TfOuterFrames
tf_stack_memo_find (TfStackMemo *memo, TfText text)
{
  if (memo->entries.length + MAX_BLOCKS > MAX_ENTRIES)
    tf_stack_memo_forget (memo);

  memo->n_blocks = MIN (text.length / BLOCK_SIZE, MAX_BLOCKS);
  digest_blocks (memo, text);
  for (memo->n_known_blocks = memo->n_blocks; memo->n_known_blocks > 0; memo->n_known_blocks--)
    {
      const Entry *entry = find_entry (memo, memo->digests[memo->n_known_blocks - 1]);

      if (entry != NULL && entry->length <= text.length)
        return (TfOuterFrames){ entry->length, entry->stack };
    }
  return (TfOuterFrames){ 0, TF_ROOT };
}

void
tf_stack_memo_add (TfStackMemo *memo, TfOuterFrames frames, size_t next_length)
{
  size_t first = MAX ((frames.length + BLOCK_SIZE - 1) / BLOCK_SIZE, memo->n_known_blocks + 1);
  size_t last = MIN ((next_length - 1) / BLOCK_SIZE, memo->n_blocks);

  for (size_t n_blocks = first; n_blocks <= last; n_blocks++)
    {
      Digest digest = memo->digests[n_blocks - 1];

      tf_index_insert (&memo->index, probe_for (memo, digest).hash,
                       (uint32_t) memo->entries.length);
      tf_vector_push (&memo->entries, (Entry){ .digest = digest,
                                               .length = (uint32_t) frames.length,
                                               .stack = frames.stack });
    }
}
