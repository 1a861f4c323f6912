#include "symbols/address-space.h"

#include <stdatomic.h>

static atomic_uint_fast64_t n_lineages;

TfAddressSpace *
tf_address_space_new (void)
{
  TfAddressSpace *space = g_new0 (TfAddressSpace, 1);

  g_atomic_ref_count_init (&space->references);
  space->lineage = ++n_lineages;
  return space;
}

TfAddressSpace *
tf_address_space_ref (TfAddressSpace *space)
{
  g_atomic_ref_count_inc (&space->references);
  return space;
}

void
tf_address_space_unref (TfAddressSpace *space)
{
  if (!g_atomic_ref_count_dec (&space->references))
    return;
  tf_vector_clear (&space->mappings);
  g_free (space);
}

TfAddressSpace *
tf_address_space_fork (const TfAddressSpace *space)
{
  TfAddressSpace *copy = tf_address_space_new ();

  copy->mappings.items = g_memdup2 (space->mappings.items,
                                    space->mappings.length * sizeof (TfMapping));
  copy->mappings.length = copy->mappings.capacity = space->mappings.length;
  return copy;
}

/* How many mappings end at or before @address. */
static size_t
count_before (const TfAddressSpace *space, uint64_t address)
{
  size_t low = 0;
  size_t high = space->mappings.length;

  while (low < high)
    {
      size_t middle = low + (high - low) / 2;

      if (space->mappings.items[middle].end <= address)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static TfAddressSpace *
make_own (TfAddressSpace *space)
{
  TfAddressSpace *copy;

  if (g_atomic_ref_count_compare (&space->references, 1))
    return space;
  copy = tf_address_space_fork (space);
  copy->lineage = space->lineage;
  tf_address_space_unref (space);
  return copy;
}

void
tf_address_space_map (TfAddressSpace **space, TfMapping mapping)
{
  TfAddressSpace *self = *space = make_own (*space);
  size_t first = count_before (self, mapping.start);
  size_t end = first;
  TfMapping pieces[3];
  size_t n_pieces = 0;

  if (mapping.end <= mapping.start)
    return;
  for (; end < self->mappings.length && self->mappings.items[end].start < mapping.end; end++)
    if (self->mappings.items[end].binary != mapping.binary &&
        self->mappings.items[end].binary->kind != TF_BINARY_JIT)
      self->lineage = ++n_lineages;

  if (first < end && self->mappings.items[first].start < mapping.start)
    {
      pieces[n_pieces] = self->mappings.items[first];
      pieces[n_pieces++].end = mapping.start;
    }
  pieces[n_pieces++] = mapping;
  if (first < end && self->mappings.items[end - 1].end > mapping.end)
    {
      pieces[n_pieces] = self->mappings.items[end - 1];
      pieces[n_pieces].offset += mapping.end - pieces[n_pieces].start;
      pieces[n_pieces++].start = mapping.end;
    }

  tf_vector_reserve (&self->mappings, self->mappings.length + n_pieces);
  memmove (self->mappings.items + first + n_pieces, self->mappings.items + end,
           (self->mappings.length - end) * sizeof (TfMapping));
  memcpy (self->mappings.items + first, pieces, n_pieces * sizeof (TfMapping));
  self->mappings.length += n_pieces - (end - first);
}

const TfMapping *
tf_address_space_find (const TfAddressSpace *space, uint64_t address)
{
  size_t index = count_before (space, address);

  return index < space->mappings.length && space->mappings.items[index].start <= address
             ? &space->mappings.items[index]
             : NULL;
}
