/* Names the addresses of a recording, by perf or another profiler, from the binaries on this
 * machine. */

#pragma once

#include "import/formats/perf/record.h"
#include "import/reader.h"

typedef struct TfNative TfNative;

/* One address of a stack. */
typedef struct {
  uint64_t address;
  const TfMapping *mapping; /* or NULL */
  bool is_in_kernel;
  bool is_return; /* it follows a call, and may be on the next line */
} TfChainEntry;

/* Leaf first. */
typedef TF_VECTOR (TfChainEntry) TfCallChain;

/* What the reader's settings say, for a recording that is taken to be of this machine. */
TfMachine tf_reader_get_machine (const TfReader *reader);

/* Both are borrowed. */
TfNative *tf_native_new (TfReader *reader, const TfMachine *machine);
void tf_native_free (TfNative *self);

/* For the mappings of @path that come without one. */
void tf_native_set_build_id (TfNative *self, TfText path, TfBuildId id, bool is_in_kernel);

/* Sets the binary and the tag of @mapping. */
void tf_native_map (TfNative *self, const TfPerfMapping *record, TfMapping *mapping);

/* The same for code that the kernel made, such as a BPF program. */
void tf_native_map_function (TfNative *self, TfText name, TfMapping *mapping);

uint32_t tf_native_add_stack (TfNative *self, const TfCallChain *calls);

/* For a profiler that has names for some of its calls: returns the stack in which @caller makes
 * this one. */
uint32_t tf_native_add_call (TfNative *self, uint32_t caller, TfChainEntry call);

/* The same for an address that counts from where the binary of @mapping is loaded. */
uint32_t tf_native_add_relative_call (TfNative *self, uint32_t caller, const TfMapping *mapping,
                                      uint64_t address);

/* For a recording that grows. After the first, the maps of JIT compilers are read again. Call the
 * second when stacks have got new ids. */
void tf_native_expect_change (TfNative *self);
void tf_native_forget_stacks (TfNative *self);

/* Lists the modules in the recording, and warns once about all symbols that were missed. */
void tf_native_finish (TfNative *self);
