#include "symbols/lines.h"

#include "base/names.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <sys/stat.h>

typedef struct {
  uint64_t start;
  uint64_t end;
  Dwarf_Die die;
} Range;

typedef TF_VECTOR (Range) Ranges;

typedef struct {
  TfLocator locator;
  char *path;
  struct stat status;

  GMutex mutex;
  bool has_tried;
  TfElfFile *file;
  Dwarf *dwarf;

  /* libdw's own lookups need .debug_aranges, which clang does not write, and walk a whole compile
   * unit for each address. */
  Ranges compile_units;
  TfKeys indexed;               /* offsets of compile units */
  TF_VECTOR (Ranges) functions; /* for each of those */

  TfNames files;
  TfKeys known;                           /* addresses */
  TF_VECTOR (TfSourcePosition) positions; /* for each of those */
} Lines;

static int
add_ranges (Dwarf_Die *die, void *data)
{
  Ranges *ranges = data;
  Dwarf_Addr base;
  Range range = { .die = *die };

  /* What the linker discarded stays at address 0. */
  for (ptrdiff_t offset = 0;
       (offset = dwarf_ranges (die, offset, &base, &range.start, &range.end)) > 0;)
    if (range.start != 0 && range.start < range.end)
      tf_vector_push (ranges, range);
  return DWARF_CB_OK;
}

static int
compare_ranges (const void *a, const void *b, void *data)
{
  return TF_COMPARE (((const Range *) a)->start, ((const Range *) b)->start);
}

static Dwarf_Die *
find_range (const Ranges *ranges, uint64_t address)
{
  size_t low = 0;
  size_t high = ranges->length;

  while (low < high)
    {
      size_t middle = low + (high - low) / 2;

      if (ranges->items[middle].start <= address)
        low = middle + 1;
      else
        high = middle;
    }
  return low > 0 && address < ranges->items[low - 1].end ? &ranges->items[low - 1].die : NULL;
}

static bool
is_unchanged (const Lines *self)
{
  struct stat status;

  return fstat (self->file->fd, &status) == 0 && status.st_ino == self->status.st_ino &&
         status.st_size == self->status.st_size &&
         memcmp (&status.st_mtim, &self->status.st_mtim, sizeof status.st_mtim) == 0;
}

static void
open_dwarf (Lines *self)
{
  Dwarf_Die compile_unit;

  self->has_tried = true;
  self->file = tf_elf_file_open (self->path);
  if (self->file == NULL || !is_unchanged (self))
    return;

  self->dwarf = dwarf_begin_elf (self->file->elf, DWARF_C_READ, NULL);
  for (Dwarf_CU *next = NULL;
       self->dwarf != NULL &&
       dwarf_get_units (self->dwarf, next, &next, NULL, NULL, &compile_unit, NULL) == 0;)
    add_ranges (&compile_unit, &self->compile_units);
  tf_vector_sort (&self->compile_units, compare_ranges, NULL);
}

static Dwarf_Die *
find_function (Lines *self, Dwarf_Die *compile_unit, uint64_t address)
{
  uint32_t index = tf_keys_add (&self->indexed, dwarf_dieoffset (compile_unit));

  if (index >= self->functions.length)
    {
      Ranges functions = { 0 };

      dwarf_getfuncs (compile_unit, add_ranges, &functions, 0);
      tf_vector_sort (&functions, compare_ranges, NULL);
      tf_vector_push (&self->functions, functions);
    }
  return find_range (&self->functions.items[index], address);
}

/* Moves @die to the child that has @address, if any. */
static bool
descend (Dwarf_Die *die, uint64_t address)
{
  Dwarf_Die child;

  for (int status = dwarf_child (die, &child); status == 0;
       status = dwarf_siblingof (&child, &child))
    if (dwarf_haspc (&child, address) > 0)
      {
        *die = child;
        return true;
      }
  return false;
}

static const char *
get_text (Dwarf_Die *die, unsigned name)
{
  return dwarf_formstring (dwarf_attr_integrate (die, name, &(Dwarf_Attribute){ 0 }));
}

static uint32_t
get_number (Dwarf_Die *die, unsigned name)
{
  Dwarf_Word number = 0;

  dwarf_formudata (dwarf_attr (die, name, &(Dwarf_Attribute){ 0 }), &number);
  return (uint32_t) number;
}

static TfSourcePosition
make_position (Lines *self, Dwarf_Die *compile_unit, const char *file, uint32_t line)
{
  const char *directory = get_text (compile_unit, DW_AT_comp_dir);
  g_autofree char *path = NULL;

  if (file == NULL)
    return (TfSourcePosition){ 0 };
  if (directory != NULL && directory[0] == '/')
    path = g_canonicalize_filename (file, directory);
  return (TfSourcePosition){ tf_names_intern (&self->files, tf_text (path != NULL ? path : file)),
                             line };
}

static void
add_inlined (Lines *self, Dwarf_Die *compile_unit, Dwarf_Die *call, TfScopes *scopes)
{
  const char *symbol = get_text (call, DW_AT_linkage_name);
  Dwarf_Files *files = NULL;

  dwarf_getsrcfiles (compile_unit, &files, NULL);
  tf_vector_last (scopes)->position =
      make_position (self, compile_unit,
                     dwarf_filesrc (files, get_number (call, DW_AT_call_file), NULL, NULL),
                     get_number (call, DW_AT_call_line));
  tf_vector_push (scopes,
                  (TfScope){ .symbol = symbol != NULL ? symbol : get_text (call, DW_AT_name) });
}

static void
list_scopes (Lines *self, uint64_t address, TfScopes *scopes)
{
  Dwarf_Die *compile_unit;
  Dwarf_Die *function;
  Dwarf_Line *line;
  int number = 0;

  if (!self->has_tried)
    open_dwarf (self);
  scopes->length = 0;
  tf_vector_push (scopes, (TfScope){ 0 });
  compile_unit = find_range (&self->compile_units, address);
  if (compile_unit == NULL)
    return;

  function = find_function (self, compile_unit, address);
  for (Dwarf_Die die = function != NULL ? *function : *compile_unit;
       function != NULL && descend (&die, address);)
    if (dwarf_tag (&die) == DW_TAG_inlined_subroutine)
      add_inlined (self, compile_unit, &die, scopes);

  line = dwarf_getsrc_die (compile_unit, address);
  dwarf_lineno (line, &number);
  tf_vector_last (scopes)->position =
      make_position (self, compile_unit, dwarf_linesrc (line, NULL, NULL), (uint32_t) number);
}

void
tf_lines_list_scopes (TfLocator *lines, uint64_t address, TfScopes *scopes)
{
  Lines *self = (Lines *) lines;

  g_mutex_lock (&self->mutex);
  list_scopes (self, address, scopes);
  g_mutex_unlock (&self->mutex);
}

static TfSourcePosition
locate (TfLocator *locator, uint64_t address)
{
  Lines *self = (Lines *) locator;
  TfScopes scopes = { 0 };
  TfSourcePosition position;
  uint32_t index;

  g_mutex_lock (&self->mutex);
  index = tf_keys_add (&self->known, address);
  if (index >= self->positions.length)
    {
      list_scopes (self, address, &scopes);
      tf_vector_push (&self->positions, scopes.items[0].position);
    }
  position = self->positions.items[index];
  g_mutex_unlock (&self->mutex);

  tf_vector_clear (&scopes);
  return position;
}

static void
clear (void *data)
{
  Lines *self = data;

  g_clear_pointer (&self->dwarf, dwarf_end);
  g_clear_pointer (&self->file, tf_elf_file_free);
  g_free (self->path);
  g_free (self->locator.binary);
  g_free (self->locator.build_id);
  g_mutex_clear (&self->mutex);
  tf_vector_clear (&self->compile_units);
  tf_keys_clear (&self->indexed);
  while (self->functions.length > 0)
    g_free (tf_vector_pop (&self->functions).items);
  tf_vector_clear (&self->functions);
  tf_names_clear (&self->files);
  tf_keys_clear (&self->known);
  tf_vector_clear (&self->positions);
}

bool
tf_elf_file_has_lines (const TfElfFile *file)
{
  return tf_elf_file_has_section (file, ".debug_line") ||
         tf_elf_file_has_section (file, ".zdebug_line");
}

TfLocator *
tf_lines_new (const TfElfFile *binary, const TfElfFile *with_lines)
{
  Lines *self = g_atomic_rc_box_new0 (Lines);

  self->locator = (TfLocator){
    .locate = locate,
    .clear = clear,
    .binary = g_canonicalize_filename (binary->path, NULL),
    .build_id = tf_build_id_to_text (binary->build_id),
  };
  self->path = g_canonicalize_filename (with_lines->path, NULL);
  fstat (with_lines->fd, &self->status);
  g_mutex_init (&self->mutex);
  return &self->locator;
}
