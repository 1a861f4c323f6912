#include "symbols/unwinder.h"

#include "io/bytes.h"
#include "io/host.h"

#include <elfutils/libdwfl.h>
#include <unistd.h>

#define MAX_FRAMES 4096
#define MAX_REGISTERS 32

/* Each holds its binaries open. */
#define N_SESSIONS 8

#define THREAD_ID 1

typedef struct {
  uint8_t bits[MAX_REGISTERS]; /* perf's bit for each of DWARF's registers */
  unsigned n_registers;
  unsigned stack_pointer;
  unsigned program_counter;
} Layout;

static const Layout layouts[] = {
  [TF_ARCHITECTURE_X86_64] = {
.bits = { 0, 3, 2, 1, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23, 8 },
.n_registers = 17,
.stack_pointer = 7,
.program_counter = 8,
},
  [TF_ARCHITECTURE_AARCH64] = {
.bits = { 0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                                  16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31 },
.n_registers = 32,
.stack_pointer = 31,
.program_counter = 32,
},
};

typedef struct {
  uint64_t lineage;
  Dwfl *dwfl;
  GHashTable *reported; /* the addresses at which binaries were loaded */
  bool is_attached;
} Session;

struct TfUnwinder {
  const Layout *layout;
  const TfMachine *machine;
  Session sessions[N_SESSIONS]; /* the one used last comes first */

  TfUnwindMemo *memo;

  /* Of the current run. */
  const TfAddressSpace *space;
  TfStackDump stack_dump;
  uint64_t stack_start;
  Dwarf_Word registers[MAX_REGISTERS];
  TfAddresses reads;
  TfAddresses *addresses;
  size_t first_address;
};

TfArchitecture
tf_architecture_find (TfText name)
{
  if (tf_text_equal (name, TF_TEXT ("x86_64")))
    return TF_ARCHITECTURE_X86_64;
  return tf_text_equal (name, TF_TEXT ("aarch64")) || tf_text_equal (name, TF_TEXT ("arm64"))
             ? TF_ARCHITECTURE_AARCH64
             : TF_ARCHITECTURE_OTHER;
}

static uint64_t
get_register (const TfUnwinder *self, unsigned bit)
{
  uint64_t mask = self->stack_dump.register_mask;

  if ((mask >> bit & 1) == 0)
    return 0;
  return tf_text_get_number (self->stack_dump.registers,
                             sizeof (uint64_t) *
                                 (size_t) __builtin_popcountll (mask & ((1ULL << bit) - 1)),
                             sizeof (uint64_t));
}

static pid_t
find_next_thread (Dwfl *dwfl, void *data, void **thread_data)
{
  bool is_first = *thread_data == NULL;

  *thread_data = data;
  return is_first ? THREAD_ID : 0;
}

static bool
read_memory (Dwfl *dwfl, Dwarf_Addr address, Dwarf_Word *word, void *data)
{
  TfUnwinder *self = data;
  TfBytes bytes = { .rest = self->stack_dump.stack };

  tf_vector_push (&self->reads, address);

  tf_bytes_take (&bytes, address - self->stack_start);
  *word = tf_bytes_take_64 (&bytes);
  return !bytes.is_overrun;
}

static bool
set_registers (Dwfl_Thread *thread, void *data)
{
  const TfUnwinder *self = data;

  dwfl_thread_state_register_pc (thread, get_register (self, self->layout->program_counter));
  return dwfl_thread_state_registers (thread, 0, self->layout->n_registers, self->registers);
}

/* The standard callback would ask debuginfod servers. This one is also called for a file that the
 * debug file itself refers to, which unwinding does not need. */
static int
open_debug_file (Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                 const char *path, const char *link, GElf_Word checksum, char **found_path)
{
  const TfBinary *binary = g_steal_pointer (data);

  return binary != NULL ? tf_open_regular (binary->unwind_table_path) : -1;
}

/* Binaries are made known only when a stack runs through them. Returns whether it is usable. */
static bool
report_binary (TfUnwinder *self, const TfMapping *mapping, uint64_t address)
{
  Session *session = &self->sessions[0];
  TfBinary *binary = mapping != NULL ? mapping->binary : NULL;
  Dwfl_Module *module = NULL;
  void **module_data;
  uint64_t translated;
  int fd;

  if (binary == NULL)
    return false;
  tf_binary_find (binary, self->machine);
  if (!tf_binary_translate (binary, address - mapping->start + mapping->offset, &translated))
    return false;
  if (!g_hash_table_add (session->reported, GSIZE_TO_POINTER (address - translated)))
    return true;

  fd = tf_open_regular (binary->found_path);
  dwfl_report_begin_add (session->dwfl);
  if (fd >= 0)
    module = dwfl_report_elf (session->dwfl, binary->path, binary->found_path, fd,
                              address - translated, true);
  if (module != NULL)
    {
      dwfl_module_info (module, &module_data, NULL, NULL, NULL, NULL, NULL, NULL);
      *module_data = binary;
    }
  else if (fd >= 0)
    close (fd);
  dwfl_report_end (session->dwfl, NULL, NULL);
  return true;
}

static int
take_frame (Dwfl_Frame *frame, void *data)
{
  TfUnwinder *self = data;
  bool is_activation = true;
  Dwarf_Addr address;

  if (!dwfl_frame_pc (frame, &address, NULL) || address == 0)
    return DWARF_CB_ABORT;
  report_binary (self, tf_address_space_find (self->space, address), address);
  dwfl_frame_pc (frame, &address, &is_activation);

  /* A return address may lie past the end of a function that calls one that never returns. */
  tf_vector_push (self->addresses, address - !is_activation);
  return self->addresses->length - self->first_address < MAX_FRAMES ? DWARF_CB_OK : DWARF_CB_ABORT;
}

static void
clear_session (Session *session)
{
  g_clear_pointer (&session->dwfl, dwfl_end);
  g_clear_pointer (&session->reported, g_hash_table_unref);
}

/* libdwfl learns the architecture from a binary, so any one has to be known before the start. */
static bool
open_session (TfUnwinder *self)
{
  static const Dwfl_Callbacks callbacks = { .find_debuginfo = open_debug_file };
  static const Dwfl_Thread_Callbacks thread_callbacks = { .next_thread = find_next_thread,
                                                          .memory_read = read_memory,
                                                          .set_initial_registers = set_registers };
  const TfAddressSpace *space = self->space;
  Session session;
  size_t index = 0;

  while (index < N_SESSIONS - 1 && self->sessions[index].lineage != space->lineage)
    index++;
  session = self->sessions[index];
  if (session.lineage != space->lineage)
    {
      clear_session (&session);
      session = (Session){ .lineage = space->lineage,
                           .dwfl = dwfl_begin (&callbacks),
                           .reported = g_hash_table_new (NULL, NULL) };
    }
  memmove (self->sessions + 1, self->sessions, index * sizeof session);
  self->sessions[0] = session;

  for (size_t i = 0; i < space->mappings.length && !self->sessions[0].is_attached; i++)
    if (report_binary (self, &space->mappings.items[i],
                       space->mappings.items[i].start +
                           (space->mappings.items[i].end - space->mappings.items[i].start) / 2))
      self->sessions[0].is_attached = dwfl_attach_state (session.dwfl, NULL, THREAD_ID,
                                                         &thread_callbacks, self);
  return self->sessions[0].is_attached;
}

static TfUnwindInput
read_input (TfUnwinder *self)
{
  uint64_t mappings = tf_hash_number (
      tf_key_from_pair ((uint32_t) self->space->lineage, (uint32_t) self->space->mappings.length));
  uint64_t code = tf_hash_number (mappings ^ get_register (self, self->layout->program_counter));

  for (unsigned i = 0; i < self->layout->n_registers; i++)
    self->registers[i] = get_register (self, self->layout->bits[i]);
  self->stack_start = get_register (self, self->layout->stack_pointer);
  return (TfUnwindInput){
    .key = tf_hash_number (code ^ self->stack_start),
    .registers = self->registers,
    .n_registers = self->layout->n_registers,
    .stack_start = self->stack_start,
    .stack = self->stack_dump.stack,
  };
}

void
tf_unwinder_run (TfUnwinder *self, const TfAddressSpace *space, TfStackDump stack_dump,
                 TfAddresses *addresses)
{
  TfUnwindInput input;

  self->space = space;
  self->stack_dump = stack_dump;
  input = read_input (self);
  if (tf_unwind_memo_recall (self->memo, &input, addresses))
    return;

  self->addresses = addresses;
  self->first_address = addresses->length;
  self->reads.length = 0;

  /* An error only means that the stack ends there. */
  if (open_session (self))
    dwfl_getthread_frames (self->sessions[0].dwfl, THREAD_ID, take_frame, self);
  if (addresses->length == self->first_address)
    tf_vector_push (addresses, get_register (self, self->layout->program_counter));
  tf_unwind_memo_add (self->memo, &input, &self->reads, addresses->items + self->first_address,
                      addresses->length - self->first_address);
}

TfUnwinder *
tf_unwinder_new (TfArchitecture architecture, const TfMachine *machine)
{
  TfUnwinder *self = g_new (TfUnwinder, 1);

  *self = (TfUnwinder){ .layout = &layouts[architecture],
                        .machine = machine,
                        .memo = tf_unwind_memo_new () };
  return self;
}

void
tf_unwinder_free (TfUnwinder *self)
{
  for (size_t i = 0; i < N_SESSIONS; i++)
    clear_session (&self->sessions[i]);
  tf_unwind_memo_free (self->memo);
  tf_vector_clear (&self->reads);
  g_free (self);
}
