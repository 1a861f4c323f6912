#include "symbols/binary.h"

#include "base/i18n.h"
#include "io/host.h"
#include "symbols/lines.h"

#include <link.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

#define MAX_NOTES_SIZE 65536
#define MAX_KALLSYMS_SIZE ((size_t) 1 << 30)
#define KALLSYMS "/proc/kallsyms"

TfBinary *
tf_binary_new (TfBinaryKind kind, TfText path)
{
  TfBinary *binary = g_new (TfBinary, 1);

  *binary = (TfBinary){ .kind = kind, .path = g_strndup (path.data, path.length), .vdso_fd = -1 };
  return binary;
}

void
tf_binary_free (TfBinary *binary)
{
  if (binary->vdso_fd >= 0)
    close (binary->vdso_fd);
  g_clear_pointer (&binary->lines, tf_locator_unref);
  tf_symbol_table_clear (&binary->symbols);
  tf_vector_clear (&binary->segments);
  g_free (binary->found_path);
  g_free (binary->debug_path);
  g_free (binary->downloaded_debug_file);
  g_clear_error (&binary->download_error);
  tf_vector_clear (&binary->functions);
  g_free (binary->unwind_table_path);
  g_free (binary->anchor);
  g_free (binary->path);
  g_free (binary);
}

/* On the same kernel, this process has the same one. It is copied into a file for libelf. */
static TfElfFile *
open_own_vdso (TfBinary *binary)
{
  const ElfW (Ehdr) *header = GSIZE_TO_POINTER (getauxval (AT_SYSINFO_EHDR));
  g_autofree char *path = NULL;

  binary->vdso_fd = header != NULL ? memfd_create ("vdso", MFD_CLOEXEC) : -1;
  if (binary->vdso_fd < 0 ||
      write (binary->vdso_fd, header,
             header->e_shoff + (size_t) header->e_shnum * header->e_shentsize) < 0)
    return NULL;
  path = g_strdup_printf ("/proc/self/fd/%d", binary->vdso_fd);
  return tf_elf_file_open (path);
}

static TfElfFile *
open_vdso (TfBinary *binary, const TfMachine *machine)
{
  g_autofree char *cached = tf_find_in_cache (binary->build_id, "vdso");
  g_autoptr (TfElfFile) file = tf_elf_file_open (cached);

  if (file == NULL)
    file = open_own_vdso (binary);
  if (file == NULL ||
      !(binary->build_id.length > 0 ? tf_build_ids_equal (file->build_id, binary->build_id)
                                    : machine->has_own_kernel))
    return NULL;
  return g_steal_pointer (&file);
}

/* A server may send anything, so the file has to have the build id that was asked for. */
static TfElfFile *
download (TfBinary *binary, TfArtifact artifact, const TfMachine *machine)
{
  g_autofree char *id = tf_build_id_to_text (binary->build_id);
  g_autofree char *path = NULL;
  g_autoptr (TfElfFile) file = NULL;

  if (!machine->asks_servers || binary->kind != TF_BINARY_ELF || binary->build_id.length == 0)
    return NULL;
  path = tf_debuginfod_download (artifact, id, NULL, machine->watch, &binary->download_error);
  file = tf_elf_file_open (path);
  if (file != NULL && tf_build_ids_equal (file->build_id, binary->build_id))
    return g_steal_pointer (&file);
  if (path != NULL)
    tf_fail (&binary->download_error, TF_ERROR_INPUT, _ ("the server sent another file"));
  return NULL;
}

/* Returns NULL if there is none. */
static TfElfFile *
open_debug_file (const TfBinary *binary, const TfElfFile *file, const TfMachine *machine)
{
  if (binary->downloaded_debug_file != NULL)
    return tf_elf_file_open (binary->downloaded_debug_file);
  return tf_find_debug_file (machine->paths, binary->path, file);
}

static void
download_missing_lines (TfBinary *binary, const TfElfFile *file, const TfMachine *machine)
{
  g_autoptr (TfElfFile) local = open_debug_file (binary, file, machine);
  g_autoptr (TfElfFile) downloaded = NULL;

  if (tf_elf_file_has_lines (file) || (local != NULL && tf_elf_file_has_lines (local)))
    return;
  downloaded = download (binary, TF_ARTIFACT_DEBUG_FILE, machine);
  if (downloaded != NULL)
    binary->downloaded_debug_file = g_strdup (downloaded->path);
}

/* Code that is built without asynchronous unwind tables has .debug_frame, and stripping moves that
 * to the debug file. */
static char *
find_separate_unwind_table (const TfBinary *binary, const TfElfFile *file, const TfMachine *machine)
{
  g_autoptr (TfElfFile) debug = open_debug_file (binary, file, machine);

  if (debug != NULL && (tf_elf_file_has_section (debug, ".debug_frame") ||
                        tf_elf_file_has_section (debug, ".zdebug_frame")))
    return g_strdup (debug->path);
  return NULL;
}

void
tf_binary_find (TfBinary *binary, const TfMachine *machine)
{
  g_autoptr (TfElfFile) file = NULL;

  if (!g_once_init_enter (&binary->was_searched_for))
    return;
  if (binary->kind == TF_BINARY_ELF)
    file = tf_find_binary (machine->paths, binary->path, binary->build_id, binary->is_deleted,
                           &binary->has_other_build);
  else if (binary->kind == TF_BINARY_VDSO)
    file = open_vdso (binary, machine);
  if (file == NULL)
    file = download (binary, TF_ARTIFACT_BINARY, machine);

  if (file != NULL)
    {
      binary->found_path = g_strdup (file->path);
      binary->build_id = file->build_id;
      binary->segments = tf_elf_file_list_code (file);
      binary->base_address = tf_elf_file_get_base_address (file);
      if (machine->asks_servers)
        download_missing_lines (binary, file, machine);
      binary->unwind_table_path = find_separate_unwind_table (binary, file, machine);
    }
  g_once_init_leave (&binary->was_searched_for, true);
}

/* @debug may be NULL. Returns whether there are more than the dynamic symbols. */
static bool
add_symbols (TfSymbolTable *symbols, const TfElfFile *file, const TfElfFile *debug)
{
  g_autoptr (TfElfFile) mini = NULL;

  if (debug != NULL && tf_elf_file_add_symbols (debug, SHT_SYMTAB, symbols))
    return true;
  if (tf_elf_file_add_symbols (file, SHT_SYMTAB, symbols))
    return true;

  tf_elf_file_add_symbols (file, SHT_DYNSYM, symbols);
  mini = tf_elf_file_open_mini_debug_info (file);
  return mini != NULL && tf_elf_file_add_symbols (mini, SHT_SYMTAB, symbols);
}

static void
load_elf (TfBinary *binary, const TfMachine *machine)
{
  g_autoptr (TfElfFile) file = tf_elf_file_open (binary->found_path);
  g_autoptr (TfElfFile) debug = NULL;
  const TfElfFile *with_lines;

  if (file == NULL || !tf_build_ids_equal (file->build_id, binary->build_id))
    return;

  debug = open_debug_file (binary, file, machine);
  binary->debug_path = debug != NULL ? g_strdup (debug->path) : NULL;
  binary->is_stripped = !add_symbols (&binary->symbols, file, debug);
  tf_elf_file_add_stubs (file, &binary->symbols);
  tf_symbol_table_sort (&binary->symbols, true);

  if (binary->is_stripped)
    binary->functions = tf_elf_file_list_unwind_ranges (file);

  /* The copy of this process's own vDSO lasts only as long as the binary. */
  if (debug != NULL && tf_elf_file_has_lines (debug))
    with_lines = debug;
  else if (binary->kind == TF_BINARY_ELF)
    with_lines = file;
  else
    return;
  binary->has_lines = tf_elf_file_has_lines (with_lines);
  binary->lines = tf_lines_new (file, with_lines);
}

static bool
is_running (const TfBinary *kernel, const TfMachine *machine)
{
  g_autoptr (GBytes) notes = kernel->build_id.length > 0
                                 ? tf_read_regular ("/sys/kernel/notes", MAX_NOTES_SIZE)
                                 : NULL;

  return notes != NULL
             ? tf_build_ids_equal (tf_build_id_find (tf_text_from_bytes (notes)), kernel->build_id)
             : machine->has_own_kernel;
}

/* Takes @text, which may be NULL. Without the right to see them, all addresses are 0. */
static bool
read_kallsyms (TfBinary *kernel, GBytes *text)
{
  g_autoptr (GBytes) owned = text;
  const char *anchor_name = kernel->anchor != NULL ? kernel->anchor : "";
  uint64_t anchor = 0;

  if (owned != NULL)
    anchor = tf_symbol_table_read_kallsyms (&kernel->symbols, tf_text_from_bytes (owned),
                                            anchor_name);
  kernel->shift = anchor != 0 && kernel->anchor_address != 0 ? anchor - kernel->anchor_address : 0;
  return kernel->symbols.symbols.length > 0;
}

/* The running kernel comes before perf's cache, whose copy has the modules of an earlier boot. */
static void
load_kernel (TfBinary *kernel, const TfMachine *machine)
{
  g_autofree char *cached = tf_find_in_cache (kernel->build_id, "kallsyms");

  if (!read_kallsyms (kernel, tf_find_text (machine->paths, KALLSYMS, false)) &&
      !(is_running (kernel, machine) &&
        read_kallsyms (kernel, tf_read_regular (KALLSYMS, MAX_KALLSYMS_SIZE))))
    read_kallsyms (kernel, tf_read_regular (cached, MAX_KALLSYMS_SIZE));
}

bool
tf_binary_reload_map (TfBinary *binary, const TfMachine *machine)
{
  g_autoptr (GBytes) map = tf_find_text (machine->paths, binary->path, true);

  if (map == NULL || g_bytes_get_size (map) == binary->map_size)
    return false;
  binary->map_size = g_bytes_get_size (map);
  tf_symbol_table_clear (&binary->symbols);
  tf_symbol_table_read_jit_map (&binary->symbols, tf_text_from_bytes (map));
  return true;
}

void
tf_binary_load (TfBinary *binary, const TfMachine *machine)
{
  if (!g_once_init_enter (&binary->is_loaded))
    return;
  tf_binary_find (binary, machine);
  if (binary->found_path != NULL)
    load_elf (binary, machine);
  else if (binary->kind == TF_BINARY_KERNEL)
    load_kernel (binary, machine);
  else if (binary->kind == TF_BINARY_JIT)
    tf_binary_reload_map (binary, machine);
  g_once_init_leave (&binary->is_loaded, true);
}

bool
tf_binary_translate (const TfBinary *binary, uint64_t offset, uint64_t *address)
{
  for (size_t i = 0; i < binary->segments.length; i++)
    {
      TfSegment segment = binary->segments.items[i];

      *address = offset - segment.offset + segment.address;
      if (offset - segment.offset < segment.size)
        return true;
    }
  return false;
}

uint64_t
tf_binary_find_offset (const TfBinary *binary, uint64_t address)
{
  address += binary->base_address;
  for (size_t i = 0; i < binary->segments.length; i++)
    {
      TfSegment segment = binary->segments.items[i];

      if (address - segment.address < segment.size)
        return address - segment.address + segment.offset;
    }
  return INT64_MAX;
}
