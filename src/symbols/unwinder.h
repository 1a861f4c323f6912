/* Walks a copy of a thread's stack by the call frame information of its binaries, with libdwfl. One
 * thread uses an unwinder at a time. */

#pragma once

#include "symbols/address-space.h"
#include "symbols/unwind-memo.h"

typedef enum {
  TF_ARCHITECTURE_OTHER,
  TF_ARCHITECTURE_X86_64,
  TF_ARCHITECTURE_AARCH64,
} TfArchitecture;

/* The registers and the top of the stack of a thread, as `perf record --call-graph dwarf` saves
 * them. */
typedef struct {
  uint64_t register_mask;
  TfText registers; /* eight bytes for each bit of the mask */
  TfText stack;     /* from the stack pointer upwards */
} TfStackDump;

typedef struct TfUnwinder TfUnwinder;

/* For the name that uname gives. */
TfArchitecture tf_architecture_find (TfText name);

/* @machine is borrowed. */
TfUnwinder *tf_unwinder_new (TfArchitecture architecture, const TfMachine *machine);
void tf_unwinder_free (TfUnwinder *self);

/* Appends an address inside each frame, leaf first, for as long as the stack can be followed. */
void tf_unwinder_run (TfUnwinder *self, const TfAddressSpace *space, TfStackDump stack_dump,
                      TfAddresses *addresses);
