#include "import/formats/sysprof/processes.h"

#include "import/formats/perf/naming.h"
#include "import/shared/stacks.h"
#include "import/shared/words.h"

#define KERNEL TF_TEXT ("[kernel.kallsyms]")

/* What Sysprof calls code for which it has found no symbol. */
#define NO_SYMBOL "In File "

typedef struct {
  const char *name;
  TfAddressSpace *space;
  TfSymbolTable symbols;
} Process;

struct TfSysprofProcesses {
  TfReader *reader;
  TfMachine machine;
  TfNative *native;
  TfNames texts;

  TfKeys ids;
  TF_VECTOR (Process) list; /* for each of those */
  TfKeys jit_addresses;
  TfIds jit_names;

  GString *bundled_symbols;
  GString *kernel_text;
  TfSymbolTable kernel_symbols;
};

TfSysprofProcesses *
tf_sysprof_processes_new (TfReader *reader)
{
  TfSysprofProcesses *self = g_new0 (TfSysprofProcesses, 1);

  self->reader = reader;
  self->machine = tf_reader_get_machine (reader);
  self->native = tf_native_new (reader, &self->machine);
  self->bundled_symbols = g_string_new (NULL);
  self->kernel_text = g_string_new (NULL);
  return self;
}

void
tf_sysprof_processes_free (TfSysprofProcesses *self)
{
  for (size_t i = 0; i < self->list.length; i++)
    {
      tf_address_space_unref (self->list.items[i].space);
      tf_symbol_table_clear (&self->list.items[i].symbols);
    }
  tf_vector_clear (&self->list);
  tf_native_free (self->native);
  tf_names_clear (&self->texts);
  tf_keys_clear (&self->ids);
  tf_keys_clear (&self->jit_addresses);
  tf_ids_clear (&self->jit_names);
  g_string_free (self->bundled_symbols, TRUE);
  g_string_free (self->kernel_text, TRUE);
  tf_symbol_table_clear (&self->kernel_symbols);
  g_free (self);
}

/* It is valid until the next call. */
static Process *
find_process (TfSysprofProcesses *self, int32_t id)
{
  uint32_t index = tf_keys_add (&self->ids, (uint32_t) id);

  if (index == self->list.length)
    tf_vector_push (&self->list, (Process){ .name = "", .space = tf_address_space_new () });
  return &self->list.items[index];
}

void
tf_sysprof_set_command (TfSysprofProcesses *self, int32_t process_id, TfText command)
{
  find_process (self, process_id)->name =
      tf_names_intern (&self->texts, tf_text_after_last (tf_text_take_word (&command), '/'));
}

void
tf_sysprof_fork (TfSysprofProcesses *self, int32_t parent_id, int32_t child_id)
{
  Process parent = *find_process (self, parent_id);
  Process *child = find_process (self, child_id);

  if (child->space->mappings.length > 0 || child_id == parent_id)
    return;
  tf_address_space_unref (child->space);
  child->space = tf_address_space_ref (parent.space);
  if (child->name[0] == '\0')
    child->name = parent.name;
}

void
tf_sysprof_map (TfSysprofProcesses *self, const TfPerfMapping *record)
{
  TfMapping mapping = { .start = record->start,
                        .end = record->start + record->length,
                        .offset = record->offset };

  if (mapping.end <= mapping.start || record->process_id < 0 ||
      tf_text_has_prefix (record->path, KERNEL))
    return;
  tf_native_map (self->native, record, &mapping);
  tf_address_space_map (&find_process (self, record->process_id)->space, mapping);
}

void
tf_sysprof_add_jit_name (TfSysprofProcesses *self, uint64_t address, TfText name)
{
  if (tf_keys_add (&self->jit_addresses, address) == self->jit_names.length)
    tf_vector_push (&self->jit_names, tf_names_add (&self->texts, name));
}

void
tf_sysprof_add_file_chunk (TfSysprofProcesses *self, TfText path, TfText data)
{
  if (tf_text_has_suffix (path, TF_TEXT (".gz")))
    path = tf_text_drop (path, strlen (".gz"));
  if (tf_text_equal (path, TF_TEXT ("__symbols__")))
    g_string_append_len (self->bundled_symbols, data.data, (gssize) data.length);
  else if (tf_text_equal (path, TF_TEXT ("/proc/kallsyms")))
    g_string_append_len (self->kernel_text, data.data, (gssize) data.length);
}

static GBytes *
unpack (const GString *file)
{
  TfText text = { file->str, file->len };

  return tf_is_packed (text) ? tf_unpack (text, TF_MAX_RECORD_SIZE, &(bool){ false })
                             : g_bytes_new_static (text.data, text.length);
}

/* Older versions of Sysprof count the end of a symbol as its last address. Where that is the start
 * of the next one, the later start wins. */
static void
read_bundled_symbols (TfSysprofProcesses *self, TfText file)
{
  TfBytes records = { .rest = file };

  while (self->reader->error == NULL)
    {
      uint64_t start = tf_bytes_take_64 (&records);
      uint64_t end = tf_bytes_take_64 (&records);
      int32_t process_id = (int32_t) tf_bytes_take_32 (&records);
      TfBytes text = { .rest = file };
      TfText name;

      tf_bytes_take (&text, tf_bytes_take_32 (&records));
      tf_bytes_take_64 (&records);
      if (records.is_overrun || (start == 0 && end == 0 && process_id == 0))
        return;

      name = tf_reader_use_name (self->reader, tf_bytes_take_string (&text));
      if (name.length > 0 && end >= start && !tf_text_has_prefix (name, TF_TEXT (NO_SYMBOL)))
        tf_symbol_table_add (&find_process (self, process_id)->symbols, start, end - start + 1,
                             name, 0);
    }
}

void
tf_sysprof_read_symbols (TfSysprofProcesses *self)
{
  g_autoptr (GBytes) bundled = unpack (self->bundled_symbols);
  g_autoptr (GBytes) kernel = unpack (self->kernel_text);

  read_bundled_symbols (self, tf_text_from_bytes (bundled));
  for (size_t i = 0; i < self->list.length; i++)
    tf_symbol_table_sort (&self->list.items[i].symbols, false);
  tf_symbol_table_read_kallsyms (&self->kernel_symbols, tf_text_from_bytes (kernel), "_text");
}

static const char *
find_name (TfSysprofProcesses *self, const Process *process, TfChainEntry call)
{
  const char *name = tf_symbol_table_find (&process->symbols, call.address);
  uint32_t jit = tf_keys_find (&self->jit_addresses, call.address);

  if (name == NULL && jit != TF_NONE)
    name = self->texts.texts.items[self->jit_names.items[jit]].data;
  if (name == NULL && call.is_in_kernel)
    name = tf_symbol_table_find (&self->kernel_symbols, call.address);
  return name;
}

uint32_t
tf_sysprof_add_call (TfSysprofProcesses *self, uint32_t caller, int32_t process_id,
                     TfChainEntry call)
{
  const Process *process = find_process (self, process_id);
  const char *name = find_name (self, process, call);
  TfFrameFacts facts = { .name = tf_text (name != NULL ? name : "") };

  if (call.is_in_kernel)
    facts.module = KERNEL;
  else if ((call.mapping = tf_address_space_find (process->space, call.address)) != NULL)
    facts.module = tf_text (call.mapping->binary->path);

  if (name == NULL && call.mapping != NULL)
    return tf_native_add_call (self->native, caller, call);
  return tf_tree_add_child (&self->reader->recording->stacks, caller,
                            tf_reader_add_frame (self->reader, facts));
}

uint32_t
tf_sysprof_add_thread (TfSysprofProcesses *self, int32_t process_id, int32_t thread_id)
{
  TfText name = tf_reader_use_name (self->reader, tf_text (find_process (self, process_id)->name));

  return tf_perf_add_thread (self->reader->recording, thread_id, name, process_id, name);
}

void
tf_sysprof_processes_finish (TfSysprofProcesses *self)
{
  tf_native_finish (self->native);
}
