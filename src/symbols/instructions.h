/* Takes machine code apart with Capstone, for x86-64 and AArch64. */

#pragma once

#include "symbols/unwind-ranges.h"

/* Where the processor goes on after an instruction. */
typedef enum {
  TF_FLOW_NEXT, /* also after a call */
  TF_FLOW_RETURN,
  TF_FLOW_JUMP,
  TF_FLOW_BRANCH,        /* to its target or to the next */
  TF_FLOW_SWITCH,        /* through a table, within its function */
  TF_FLOW_INDIRECT_JUMP, /* through a pointer, to another function */
} TfFlow;

typedef struct {
  uint64_t address;
  uint64_t target; /* of a jump or a branch */
  TfFlow flow;
} TfInstruction;

typedef TF_VECTOR (TfInstruction) TfInstructions;

bool tf_can_decode (const TfElfFile *file);

/* Replaces @instructions with those in @range. Returns false unless it is certain where each
 * starts. */
bool tf_instructions_decode (TfInstructions *instructions, const TfElfFile *file,
                             TfAddressRange range);

typedef struct {
  uint64_t address;
  char *text;
} TfAssemblyLine;

typedef TF_VECTOR (TfAssemblyLine) TfAssembly;

/* Writes out the instructions in @range, as objdump would: for x86-64, in AT&T's syntax. Bytes that
 * are no known instruction get a line each. */
TfAssembly tf_assembly_new (const TfElfFile *file, TfAddressRange range);
void tf_assembly_clear (TfAssembly *assembly);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfAssembly, tf_assembly_clear)
