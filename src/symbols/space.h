/* The mappings of a process at one moment. Shared by reference; changing a shared one copies it. */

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

  /* Spaces of one lineage agree on every file that they both map. */
  uint64_t lineage;
} TfSpace;

TfSpace *tf_space_new (void);
TfSpace *tf_space_ref (TfSpace *space);
void tf_space_unref (TfSpace *space);

/* Replaces whatever @mapping overlaps. */
void tf_space_map (TfSpace **space, TfMapping mapping);

/* For a child process, which goes its own way. */
TfSpace *tf_space_fork (const TfSpace *space);

/* NULL if nothing is mapped there. */
const TfMapping *tf_space_find (const TfSpace *space, uint64_t address);
