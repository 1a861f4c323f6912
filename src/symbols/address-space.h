/* The mappings of a process at one point in time. An address space is shared by reference, and
 * changing a shared one copies it. */

#pragma once

#include "symbols/binary.h"

typedef struct {
  uint64_t start;
  uint64_t end;
  uint64_t offset;  /* in the file */
  TfBinary *binary; /* borrowed */
  uint32_t tag;     /* the owner's */
} TfMapping;

typedef struct {
  gatomicrefcount references;
  TF_VECTOR (TfMapping) mappings; /* in order, without overlap */

  /* Address spaces with the same number here agree on every file that they both map, so what an
   * unwinder has learnt of one holds for the other. */
  uint64_t lineage;
} TfAddressSpace;

TfAddressSpace *tf_address_space_new (void);
TfAddressSpace *tf_address_space_ref (TfAddressSpace *space);
void tf_address_space_unref (TfAddressSpace *space);

/* Replaces whatever @mapping overlaps. */
void tf_address_space_map (TfAddressSpace **space, TfMapping mapping);

/* For a child process, which goes its own way. */
TfAddressSpace *tf_address_space_fork (const TfAddressSpace *space);

/* NULL if nothing is mapped there. */
const TfMapping *tf_address_space_find (const TfAddressSpace *space, uint64_t address);
