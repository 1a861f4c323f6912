/* What each machine instruction of one function weighs. */

#pragma once

#include "query/view.h"

typedef struct {
  int64_t self;  /* the samples that were taken at it, as `perf annotate` counts them */
  int64_t total; /* with what it calls, once for each stack */
} TfInstructionWeight;

typedef struct {
  uint64_t address;
  const char *text;
  TfSourcePosition position;
  bool starts_copy; /* one name may stand for several functions, or for two builds of one */
  TfInstructionWeight weight;
  TfInstructionWeight base_weight; /* in a comparison */
} TfWeighedInstruction;

typedef struct {
  TF_VECTOR (TfWeighedInstruction) instructions;
  TfInstructionWeight sum; /* of the function's frames that have an address */
  TfInstructionWeight base_sum;

  size_t heaviest;  /* an index; by self weight, unless the function has none */
  char *why_empty;  /* NULL if there are instructions */
  bool has_unknown; /* some bytes could not be read, and what follows them may be misread */
  TfNames texts;
} TfDisassembly;

/* @function is one of the view's shape, and the result needs the view. This reads the binary. */
TfDisassembly tf_disassembly_new (const TfView *view, uint32_t function);
void tf_disassembly_clear (TfDisassembly *disassembly);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfDisassembly, tf_disassembly_clear)
