#include "symbols/instructions.h"

#include <capstone.h>
#include <elf.h>

#define ARM_INSTRUCTION_SIZE 4

/* Indirect jumps that may land anywhere have it, and those are only the ones of a switch. */
#define X86_NOTRACK_PREFIX 0x3e

bool
tf_can_decode (const TfElfFile *file)
{
  return tf_elf_file_get_machine (file) == EM_X86_64 ||
         tf_elf_file_get_machine (file) == EM_AARCH64;
}

/* A switch adds an entry of its table to the table's address, or looks it up by an index. */
static TfInstruction
classify_x86 (csh handle, const cs_insn *decoded, bool follows_addition)
{
  const cs_x86_op *operand = &decoded->detail->x86.operands[0];
  TfInstruction instruction = { .address = decoded->address };

  if (decoded->id == X86_INS_RET)
    instruction.flow = TF_FLOW_RETURN;
  else if (!cs_insn_group (handle, decoded, CS_GRP_JUMP))
    instruction.flow = TF_FLOW_NEXT;
  else if (operand->type == X86_OP_IMM)
    {
      instruction.flow = decoded->id == X86_INS_JMP ? TF_FLOW_JUMP : TF_FLOW_BRANCH;
      instruction.target = (uint64_t) operand->imm;
    }
  else if (decoded->bytes[0] == X86_NOTRACK_PREFIX ||
           (operand->type == X86_OP_REG ? follows_addition : operand->mem.index != X86_REG_INVALID))
    instruction.flow = TF_FLOW_SWITCH;
  else
    instruction.flow = TF_FLOW_INDIRECT_JUMP;
  return instruction;
}

static TfInstruction
classify_arm (csh handle, const cs_insn *decoded, bool follows_addition)
{
  const cs_arm64 *detail = &decoded->detail->arm64;
  TfInstruction instruction = { .address = decoded->address };

  if (g_str_has_prefix (decoded->mnemonic, "ret"))
    instruction.flow = TF_FLOW_RETURN;
  else if (decoded->id == ARM64_INS_BR)
    instruction.flow = follows_addition && !g_str_equal (decoded->op_str, "x17")
                           ? TF_FLOW_SWITCH
                           : TF_FLOW_INDIRECT_JUMP;
  else if (cs_insn_group (handle, decoded, CS_GRP_JUMP) &&
           !g_str_has_prefix (decoded->mnemonic, "bl") && detail->op_count > 0)
    {
      instruction.flow = g_str_equal (decoded->mnemonic, "b") ? TF_FLOW_JUMP : TF_FLOW_BRANCH;
      instruction.target = (uint64_t) detail->operands[detail->op_count - 1].imm;
    }
  return instruction;
}

static bool
is_addition (const cs_insn *decoded, bool is_arm)
{
  if (is_arm)
    return decoded->id == ARM64_INS_ADD && decoded->detail->arm64.operands[2].type == ARM64_OP_REG;
  return decoded->id == X86_INS_ADD && decoded->detail->x86.operands[1].type == X86_OP_REG;
}

static int
compare_addresses (const void *a, const void *b)
{
  return TF_COMPARE (((const TfInstruction *) a)->address, ((const TfInstruction *) b)->address);
}

/* A jump into the middle of an instruction shows that the bytes were misread. */
static bool
are_consistent (const TfInstructions *instructions, TfAddressRange range)
{
  for (size_t i = 0; i < instructions->length; i++)
    {
      TfInstruction wanted = { .address = instructions->items[i].target };

      if (wanted.address >= range.start && wanted.address < range.end &&
          bsearch (&wanted, instructions->items, instructions->length, sizeof wanted,
                   compare_addresses) == NULL)
        return false;
    }
  return instructions->length > 0;
}

/* On AArch64, all instructions have one size, so an unknown one misleads about no other. */
static bool
decode_all (TfInstructions *instructions, csh handle, bool is_arm, TfText code, uint64_t address)
{
  const uint8_t *bytes = (const uint8_t *) code.data;
  size_t size = code.length;
  cs_insn *decoded = cs_malloc (handle);
  bool follows_addition = false;

  while (size > 0)
    if (cs_disasm_iter (handle, &bytes, &size, &address, decoded))
      {
        tf_vector_push (instructions,
                        (is_arm ? classify_arm : classify_x86) (handle, decoded, follows_addition));
        follows_addition = is_addition (decoded, is_arm);
      }
    else if (is_arm && size >= ARM_INSTRUCTION_SIZE)
      {
        tf_vector_push (instructions, (TfInstruction){ .address = address });
        bytes += ARM_INSTRUCTION_SIZE;
        size -= ARM_INSTRUCTION_SIZE;
        address += ARM_INSTRUCTION_SIZE;
      }
    else
      break;
  cs_free (decoded, 1);
  return size == 0;
}

static bool
open_decoder (const TfElfFile *file, csh *handle)
{
  if (tf_elf_file_get_machine (file) == EM_AARCH64)
    return cs_open (CS_ARCH_ARM64, CS_MODE_ARM, handle) == CS_ERR_OK;
  return tf_can_decode (file) && cs_open (CS_ARCH_X86, CS_MODE_64, handle) == CS_ERR_OK;
}

bool
tf_instructions_decode (TfInstructions *instructions, const TfElfFile *file, TfAddressRange range)
{
  bool is_arm = tf_elf_file_get_machine (file) == EM_AARCH64;
  bool is_whole;
  csh handle;

  instructions->length = 0;
  if (!open_decoder (file, &handle))
    return false;

  cs_option (handle, CS_OPT_DETAIL, CS_OPT_ON);
  is_whole = decode_all (instructions, handle, is_arm,
                         tf_elf_file_get_code (file, range.start, range.end - range.start),
                         range.start);
  cs_close (&handle);
  return is_whole && are_consistent (instructions, range);
}

TfAssembly
tf_assembly_new (const TfElfFile *file, TfAddressRange range)
{
  TfText code = tf_elf_file_get_code (file, range.start, range.end - range.start);
  const uint8_t *bytes = (const uint8_t *) code.data;
  TfAssembly assembly = { 0 };
  cs_insn *decoded;
  csh handle;

  if (!open_decoder (file, &handle))
    return assembly;
  if (tf_elf_file_get_machine (file) == EM_X86_64)
    cs_option (handle, CS_OPT_SYNTAX, CS_OPT_SYNTAX_ATT);
  cs_option (handle, CS_OPT_SKIPDATA, CS_OPT_ON);

  decoded = cs_malloc (handle);
  while (cs_disasm_iter (handle, &bytes, &code.length, &range.start, decoded))
    tf_vector_push (&assembly,
                    (TfAssemblyLine){ decoded->address,
                                      g_strchomp (g_strdup_printf ("%-7s %s", decoded->mnemonic,
                                                                   decoded->op_str)) });
  cs_free (decoded, 1);
  cs_close (&handle);
  return assembly;
}

void
tf_assembly_clear (TfAssembly *assembly)
{
  for (size_t i = 0; i < assembly->length; i++)
    g_free (assembly->items[i].text);
  tf_vector_clear (assembly);
}
