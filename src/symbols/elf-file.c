#include "symbols/elf-file.h"

#include "io/bytes.h"
#include "io/host.h"

#include <gelf.h>
#include <lzma.h>
#include <unistd.h>

#define MAX_MINI_DEBUG_INFO_SIZE ((size_t) 1 << 29)

#define STUB_SIZE 16

TfBuildId
tf_build_id_new (TfText bytes)
{
  TfBuildId id = { .length = (uint8_t) MIN (bytes.length, TF_MAX_BUILD_ID) };

  memcpy (id.bytes, bytes.data, id.length);
  return tf_build_ids_equal (id, (TfBuildId){ 0 }) ? (TfBuildId){ 0 } : id;
}

TfBuildId
tf_build_id_parse (TfText digits)
{
  char bytes[TF_MAX_BUILD_ID];
  size_t length = digits.length / 2;

  if (length > sizeof bytes || digits.length % 2 != 0)
    return (TfBuildId){ 0 };
  for (size_t i = 0; i < length; i++)
    {
      int high = g_ascii_xdigit_value (digits.data[2 * i]);
      int low = g_ascii_xdigit_value (digits.data[2 * i + 1]);

      if (high < 0 || low < 0)
        return (TfBuildId){ 0 };
      bytes[i] = (char) (high << 4 | low);
    }
  return tf_build_id_new ((TfText){ bytes, length });
}

bool
tf_build_ids_equal (TfBuildId a, TfBuildId b)
{
  return memcmp (a.bytes, b.bytes, sizeof a.bytes) == 0;
}

char *
tf_build_id_to_text (TfBuildId id)
{
  GString *text = g_string_new (NULL);

  for (size_t i = 0; i < id.length; i++)
    g_string_append_printf (text, "%02x", id.bytes[i]);
  return g_string_free (text, FALSE);
}

char *
tf_build_id_to_path (TfBuildId id)
{
  GString *path = g_string_new (NULL);

  for (size_t i = 0; i < id.length; i++)
    g_string_append_printf (path, "%02x%s", id.bytes[i], i == 0 ? "/" : "");
  return g_string_free (path, FALSE);
}

TfBuildId
tf_build_id_find (TfText notes)
{
  for (TfBytes bytes = { .rest = notes }; bytes.rest.length > 0;)
    {
      uint64_t name_size = tf_bytes_take_32 (&bytes);
      uint64_t size = tf_bytes_take_32 (&bytes);
      uint32_t type = tf_bytes_take_32 (&bytes);
      TfText name = tf_bytes_take (&bytes, (name_size + 3) / 4 * 4);
      TfText content = tf_bytes_take (&bytes, size);

      if (type == NT_GNU_BUILD_ID && tf_text_equal (name, TF_TEXT ("GNU\0")))
        return tf_build_id_new (content);
      tf_bytes_take (&bytes, -size % 4);
    }
  return (TfBuildId){ 0 };
}

static TfText
read_section (Elf_Scn *section)
{
  const Elf_Data *data = section != NULL ? elf_getdata (section, NULL) : NULL;

  return data != NULL && data->d_buf != NULL ? (TfText){ data->d_buf, data->d_size } : TF_TEXT ("");
}

__attribute__ ((constructor)) static void
set_up_libelf (void)
{
  elf_version (EV_CURRENT);
}

TfElfFile *
tf_elf_file_open (const char *path)
{
  g_autoptr (TfElfFile) file = g_new0 (TfElfFile, 1);
  GElf_Shdr header;

  file->fd = tf_open_regular (path);
  file->elf = file->fd >= 0 ? elf_begin (file->fd, ELF_C_READ, NULL) : NULL;
  if (elf_kind (file->elf) != ELF_K_ELF)
    return NULL;

  file->path = g_strdup (path);
  for (Elf_Scn *section = NULL;
       file->build_id.length == 0 && (section = elf_nextscn (file->elf, section)) != NULL;)
    if (gelf_getshdr (section, &header) != NULL && header.sh_type == SHT_NOTE)
      file->build_id = tf_build_id_find (read_section (section));
  return g_steal_pointer (&file);
}

void
tf_elf_file_free (TfElfFile *file)
{
  elf_end (file->elf);
  if (file->fd >= 0)
    close (file->fd);
  g_free (file->memory);
  g_free (file->path);
  g_free (file);
}

static Elf_Scn *
find_section (const TfElfFile *file, const char *name, GElf_Shdr *header)
{
  size_t names;

  if (elf_getshdrstrndx (file->elf, &names) != 0)
    return NULL;
  for (Elf_Scn *section = NULL; (section = elf_nextscn (file->elf, section)) != NULL;)
    if (gelf_getshdr (section, header) != NULL &&
        g_strcmp0 (elf_strptr (file->elf, names, header->sh_name), name) == 0)
      return section;
  return NULL;
}

bool
tf_elf_file_has_section (const TfElfFile *file, const char *name)
{
  return find_section (file, name, &(GElf_Shdr){ 0 }) != NULL;
}

TfText
tf_elf_file_get_section (const TfElfFile *file, const char *name)
{
  return read_section (find_section (file, name, &(GElf_Shdr){ 0 }));
}

/* Returns NULL if @packed is damaged or unpacks to more than the limit. */
static char *
unpack_xz (TfText packed, size_t *size)
{
  for (size_t room = 8 * packed.length; room <= MAX_MINI_DEBUG_INFO_SIZE; room *= 2)
    {
      g_autofree char *bytes = g_malloc (room);
      uint64_t memory_limit = MAX_MINI_DEBUG_INFO_SIZE;
      size_t position = 0;
      lzma_ret status;

      *size = 0;
      status = lzma_stream_buffer_decode (&memory_limit, 0, NULL, (const uint8_t *) packed.data,
                                          &position, packed.length, (uint8_t *) bytes, size, room);
      if (status != LZMA_BUF_ERROR)
        return status == LZMA_OK ? g_steal_pointer (&bytes) : NULL;
    }
  return NULL;
}

TfElfFile *
tf_elf_file_open_mini_debug_info (const TfElfFile *binary)
{
  TfText packed = tf_elf_file_get_section (binary, ".gnu_debugdata");
  g_autoptr (TfElfFile) file = g_new0 (TfElfFile, 1);
  size_t size = 0;

  file->fd = -1;
  file->memory = packed.length > 0 ? unpack_xz (packed, &size) : NULL;
  file->elf = file->memory != NULL ? elf_memory (file->memory, size) : NULL;
  return elf_kind (file->elf) == ELF_K_ELF ? g_steal_pointer (&file) : NULL;
}

uint64_t
tf_elf_file_get_base_address (const TfElfFile *file)
{
  GElf_Phdr header;

  for (int i = 0; gelf_getphdr (file->elf, i, &header) != NULL; i++)
    if (header.p_type == PT_LOAD)
      return header.p_vaddr;
  return 0;
}

TfSegments
tf_elf_file_list_code (const TfElfFile *file)
{
  TfSegments segments = { 0 };
  GElf_Shdr text;
  GElf_Phdr header;

  if (find_section (file, ".text", &text) != NULL && text.sh_type == SHT_NOBITS)
    return segments;
  for (int i = 0; gelf_getphdr (file->elf, i, &header) != NULL; i++)
    if (header.p_type == PT_LOAD && (header.p_flags & PF_X))
      tf_vector_push (&segments, (TfSegment){ .offset = header.p_offset,
                                              .size = header.p_filesz,
                                              .address = header.p_vaddr });
  return segments;
}

uint64_t
tf_elf_file_get_section_address (const TfElfFile *file, const char *name)
{
  GElf_Shdr header;

  return find_section (file, name, &header) != NULL ? header.sh_addr : 0;
}

uint16_t
tf_elf_file_get_machine (const TfElfFile *file)
{
  GElf_Ehdr header = { 0 };

  gelf_getehdr (file->elf, &header);
  return header.e_machine;
}

bool
tf_elf_file_find_offset (const TfElfFile *file, uint64_t address, uint64_t *offset)
{
  TfSegments segments = tf_elf_file_list_code (file);
  bool is_found = false;

  for (size_t i = 0; i < segments.length && !is_found; i++)
    {
      is_found = address - segments.items[i].address < segments.items[i].size;
      *offset = segments.items[i].offset + (address - segments.items[i].address);
    }
  tf_vector_clear (&segments);
  return is_found;
}

TfText
tf_elf_file_get_code (const TfElfFile *file, uint64_t address, uint64_t size)
{
  Elf_Data *data = NULL;
  uint64_t offset;

  if (size > 0 && tf_elf_file_find_offset (file, address, &offset))
    data = elf_getdata_rawchunk (file->elf, (int64_t) offset, size, ELF_T_BYTE);
  return data != NULL ? (TfText){ data->d_buf, data->d_size } : TF_TEXT ("");
}

static bool
is_code (const TfElfFile *file, const GElf_Sym *symbol)
{
  int type = GELF_ST_TYPE (symbol->st_info);
  GElf_Shdr header;

  if (symbol->st_shndx == SHN_UNDEF || symbol->st_shndx == SHN_ABS)
    return false;
  return type == STT_FUNC || type == STT_GNU_IFUNC ||
         (type == STT_NOTYPE && GELF_ST_VISIBILITY (symbol->st_other) == STV_DEFAULT &&
          gelf_getshdr (elf_getscn (file->elf, symbol->st_shndx), &header) != NULL &&
          (header.sh_flags & SHF_EXECINSTR));
}

static void
add_symbols (const TfElfFile *file, Elf_Data *data, size_t names, TfSymbolTable *table)
{
  GElf_Ehdr header = { 0 };
  GElf_Sym symbol;

  gelf_getehdr (file->elf, &header);
  for (int i = 0; gelf_getsym (data, i, &symbol) != NULL; i++)
    {
      const char *name = is_code (file, &symbol) ? elf_strptr (file->elf, names, symbol.st_name)
                                                 : NULL;
      int binding = GELF_ST_BIND (symbol.st_info);

      /* On ARM, names such as `$x` mark kinds of code, and the lowest bit marks Thumb. */
      if (name != NULL && (name[0] != '$' || symbol.st_size > 0))
        tf_symbol_table_add (table,
                             header.e_machine == EM_ARM ? symbol.st_value & ~1ULL : symbol.st_value,
                             symbol.st_size, tf_text (name),
                             tf_symbol_get_preference (tf_text (name), symbol.st_size > 0,
                                                       binding == STB_WEAK, binding == STB_GLOBAL));
    }
}

bool
tf_elf_file_add_symbols (const TfElfFile *file, uint32_t type, TfSymbolTable *table)
{
  GElf_Shdr header;

  for (Elf_Scn *section = NULL; (section = elf_nextscn (file->elf, section)) != NULL;)
    if (gelf_getshdr (section, &header) != NULL && header.sh_type == type)
      {
        add_symbols (file, elf_getdata (section, NULL), header.sh_link, table);
        return true;
      }
  return false;
}

/* 0 if there are none, or if their layout on this processor is not known. */
static uint64_t
find_first_stub (const TfElfFile *file)
{
  GElf_Ehdr header = { 0 };
  GElf_Shdr stubs;

  gelf_getehdr (file->elf, &header);
  if (header.e_machine == EM_X86_64 && find_section (file, ".plt.sec", &stubs) != NULL)
    return stubs.sh_addr;
  if ((header.e_machine != EM_X86_64 && header.e_machine != EM_AARCH64) ||
      find_section (file, ".plt", &stubs) == NULL)
    return 0;
  return stubs.sh_addr + (header.e_machine == EM_AARCH64 ? 2 * STUB_SIZE : STUB_SIZE);
}

void
tf_elf_file_add_stubs (const TfElfFile *file, TfSymbolTable *table)
{
  uint64_t address = find_first_stub (file);
  GElf_Shdr header;
  Elf_Scn *section = address != 0 ? find_section (file, ".rela.plt", &header) : NULL;
  Elf_Scn *symbols = section != NULL ? elf_getscn (file->elf, header.sh_link) : NULL;
  GElf_Rela relocation;
  GElf_Sym symbol;

  if (symbols == NULL || gelf_getshdr (symbols, &header) == NULL)
    return;
  for (int i = 0; gelf_getrela (elf_getdata (section, NULL), i, &relocation) != NULL;
       i++, address += STUB_SIZE)
    {
      const char *name = gelf_getsym (elf_getdata (symbols, NULL),
                                      (int) GELF_R_SYM (relocation.r_info), &symbol) != NULL
                             ? elf_strptr (file->elf, header.sh_link, symbol.st_name)
                             : NULL;
      g_autofree char *stub = g_strconcat (name != NULL ? name : "", "@plt", NULL);

      tf_symbol_table_add (table, address, STUB_SIZE, tf_text (stub), INT32_MAX);
    }
}
