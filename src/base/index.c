#include "base/index.h"

static void
insert_slot (TfIndex *index, TfSlot slot)
{
  size_t mask = index->n_slots - 1;
  size_t position = slot.hash & mask;

  while (index->slots[position].id_plus_one != 0)
    position = (position + 1) & mask;
  index->slots[position] = slot;
}

static void
grow (TfIndex *index)
{
  g_autofree TfSlot *old_slots = index->slots;
  size_t n_old_slots = index->n_slots;

  index->n_slots = MAX (32, n_old_slots * 2);
  index->slots = tf_new0_large (TfSlot, index->n_slots);
  for (size_t i = 0; i < n_old_slots; i++)
    if (old_slots[i].id_plus_one != 0)
      insert_slot (index, old_slots[i]);
}

void
tf_index_insert (TfIndex *index, uint64_t hash, uint32_t id)
{
  if (++index->n_used * 2 > index->n_slots)
    grow (index);
  insert_slot (index, (TfSlot){ (uint32_t) hash, id + 1 });
}

TfIndex
tf_index_copy (const TfIndex *index)
{
  TfIndex copy = *index;

  copy.slots = g_memdup2 (index->slots, index->n_slots * sizeof (TfSlot));
  return copy;
}

void
tf_index_clear (TfIndex *index)
{
  g_free (index->slots);
  *index = (TfIndex){ 0 };
}

uint32_t
tf_keys_find (const TfKeys *keys, uint64_t key)
{
  TfProbe probe = tf_index_probe (&keys->index, tf_hash_number (key));
  uint32_t id;

  while (tf_probe_next (&probe, &id))
    if (keys->keys.items[id] == key)
      return id;
  return TF_NONE;
}

uint32_t
tf_keys_add (TfKeys *keys, uint64_t key)
{
  uint32_t id = tf_keys_find (keys, key);

  if (id == TF_NONE)
    {
      id = (uint32_t) keys->keys.length;
      tf_vector_push (&keys->keys, key);
      tf_index_insert (&keys->index, tf_hash_number (key), id);
    }
  return id;
}

void
tf_keys_reset (TfKeys *keys, size_t expected)
{
  if (keys->index.n_slots > 16 * MAX (expected, 32))
    tf_keys_clear (keys);
  if (keys->index.n_slots > 0)
    memset (keys->index.slots, 0, keys->index.n_slots * sizeof (TfSlot));
  keys->index.n_used = 0;
  keys->keys.length = 0;
}

void
tf_keys_clear (TfKeys *keys)
{
  tf_vector_clear (&keys->keys);
  tf_index_clear (&keys->index);
}
