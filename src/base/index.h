/* An open-addressing hash index over rows that live in the owner's array. It stores only hashes and
 * row ids, so the owner compares the candidates:
 *
 *   TfProbe probe = tf_index_probe (index, hash);
 *   while (tf_probe_next (&probe, &id))
 *     if (matches (rows[id]))
 *       return id;
 *
 * Zeroed memory is an empty index. */

#pragma once

#include "base/hash.h"
#include "base/vector.h"

typedef struct {
  uint32_t hash;
  uint32_t id_plus_one;
} TfSlot;

typedef struct {
  TfSlot *slots;
  size_t n_slots; /* a power of two, or 0 */
  size_t n_used;
} TfIndex;

typedef struct {
  const TfIndex *index;
  uint32_t hash;
  size_t position;
} TfProbe;

void tf_index_insert (TfIndex *index, uint64_t hash, uint32_t id);
TfIndex tf_index_copy (const TfIndex *index);
void tf_index_clear (TfIndex *index);

static inline TfProbe
tf_index_probe (const TfIndex *index, uint64_t hash)
{
  return (TfProbe){ .index = index, .hash = (uint32_t) hash, .position = (uint32_t) hash };
}

static inline void
tf_probe_prefetch (const TfProbe *probe)
{
  if (probe->index->n_slots > 0)
    __builtin_prefetch (&probe->index->slots[probe->position & (probe->index->n_slots - 1)]);
}

static inline bool
tf_probe_next (TfProbe *probe, uint32_t *id)
{
  const TfIndex *index = probe->index;

  while (index->n_slots > 0)
    {
      TfSlot slot = index->slots[probe->position++ & (index->n_slots - 1)];

      if (slot.id_plus_one == 0)
        break;
      if (slot.hash == probe->hash)
        {
          *id = slot.id_plus_one - 1;
          return true;
        }
    }
  return false;
}

/* Numbers 64-bit keys from 0, in order of first appearance. */
typedef struct {
  TF_VECTOR (uint64_t) keys;
  TfIndex index;
} TfKeys;

uint32_t tf_keys_add (TfKeys *keys, uint64_t key);
uint32_t tf_keys_find (const TfKeys *keys, uint64_t key);

/* Forgets all keys, and keeps the memory unless that is far more than @expected keys need. */
void tf_keys_reset (TfKeys *keys, size_t expected);
void tf_keys_clear (TfKeys *keys);

static inline uint64_t
tf_key_from_pair (uint32_t high, uint32_t low)
{
  return (uint64_t) high << 32 | low;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfIndex, tf_index_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfKeys, tf_keys_clear)
