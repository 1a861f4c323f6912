#include "record/probe-sites.h"

#include "base/i18n.h"
#include "symbols/demangle.h"
#include "symbols/finder.h"
#include "symbols/instructions.h"

#include <elf.h>

/* A function may end by jumping to another, whose returns are then its own. So many are followed.
 */
#define MAX_FUNCTIONS 200

/* Go checks for room on its stack within this many instructions. */
#define MAX_CHECK_LENGTH 6

typedef struct {
  TfProbeSites *sites;
  const char *name;
  TfSymbolTable symbols;
  TfAddressRanges unwind_ranges;
  TfAddressRanges ranges; /* to search for returns; the function's own come first */
  size_t n_own;
  TfInstructions instructions;
} Search;

static void
search_clear (Search *search)
{
  tf_symbol_table_clear (&search->symbols);
  tf_vector_clear (&search->unwind_ranges);
  tf_vector_clear (&search->ranges);
  tf_vector_clear (&search->instructions);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Search, search_clear)

static void
read_symbols (Search *search, const TfElfFile *file, const char *path)
{
  g_autoptr (TfElfFile) debug_file = NULL;

  tf_elf_file_add_symbols (file, SHT_DYNSYM, &search->symbols);
  if (tf_elf_file_add_symbols (file, SHT_SYMTAB, &search->symbols))
    return;
  debug_file = tf_find_debug_file ((TfSymbolPaths){ 0 }, path, file);
  if (debug_file == NULL)
    debug_file = tf_elf_file_open_mini_debug_info (file);
  if (debug_file != NULL)
    tf_elf_file_add_symbols (debug_file, SHT_SYMTAB, &search->symbols);
}

static bool
contains (TfAddressRange range, uint64_t address)
{
  return address >= range.start && address < range.end;
}

static bool
is_listed (const Search *search, uint64_t address)
{
  for (size_t i = 0; i < search->ranges.length; i++)
    if (contains (search->ranges.items[i], address))
      return true;
  return false;
}

/* The part that the compiler has moved out of a function of C++ demangles to the same name. */
static bool
is_wanted (const Search *search, const TfSymbol *symbol)
{
  g_autofree char *name = tf_demangle (symbol->name, false);

  if (g_str_equal (symbol->name, search->name))
    return true;
  return tf_symbol_is_of_function (name, search->name) && strstr (symbol->name, ".cold") == NULL &&
         strstr (symbol->name, ".part.") == NULL;
}

static void
list_own_ranges (Search *search)
{
  for (size_t i = 0; i < search->symbols.symbols.length; i++)
    {
      const TfSymbol *symbol = &search->symbols.symbols.items[i];

      if (symbol->size > 0 && is_wanted (search, symbol) && !is_listed (search, symbol->start))
        tf_vector_push (&search->ranges,
                        (TfAddressRange){ symbol->start, symbol->start + symbol->size });
    }
  search->n_own = search->ranges.length;
}

static bool
is_stub (const Search *search, uint64_t address)
{
  static const char *const sections[] = { ".plt", ".plt.sec", ".plt.got" };

  for (size_t i = 0; i < G_N_ELEMENTS (sections); i++)
    if (address - tf_elf_file_get_section_address (search->sites->file, sections[i]) <
        tf_elf_file_get_section (search->sites->file, sections[i]).length)
      return true;
  return false;
}

/* Returns an empty range for what is in no known function. */
static TfAddressRange
find_function (const Search *search, uint64_t address)
{
  for (size_t i = 0; i < search->symbols.symbols.length; i++)
    {
      const TfSymbol *symbol = &search->symbols.symbols.items[i];

      if (address - symbol->start < symbol->size)
        return (TfAddressRange){ symbol->start, symbol->start + symbol->size };
    }
  for (size_t i = 0; i < search->unwind_ranges.length; i++)
    if (contains (search->unwind_ranges.items[i], address))
      return search->unwind_ranges.items[i];
  return (TfAddressRange){ 0 };
}

static void
add_site (const Search *search, TfOffsets *offsets, uint64_t address)
{
  uint64_t offset;

  if (!tf_elf_file_find_offset (search->sites->file, address, &offset))
    return;
  for (size_t i = 0; i < offsets->length; i++)
    if (offsets->items[i] == offset)
      return;
  tf_vector_push (offsets, offset);
}

/* A probe on a branch would fire even if that is not taken, so it goes on the target. */
static void
follow_jump (Search *search, const TfInstruction *jump)
{
  TfAddressRange range = { 0 };

  if (is_listed (search, jump->target))
    return;
  if (!is_stub (search, jump->target) && search->ranges.length < MAX_FUNCTIONS)
    range = find_function (search, jump->target);

  if (range.end > range.start)
    tf_vector_push (&search->ranges, range);
  else
    {
      add_site (search, &search->sites->returns,
                jump->flow == TF_FLOW_JUMP ? jump->address : jump->target);
      search->sites->has_unfollowed_jump = true;
    }
}

static void
find_returns (Search *search)
{
  for (size_t i = 0; i < search->instructions.length; i++)
    {
      const TfInstruction *instruction = &search->instructions.items[i];

      if (instruction->flow == TF_FLOW_RETURN || instruction->flow == TF_FLOW_INDIRECT_JUMP)
        add_site (search, &search->sites->returns, instruction->address);
      else if (instruction->flow == TF_FLOW_JUMP || instruction->flow == TF_FLOW_BRANCH)
        follow_jump (search, instruction);
      search->sites->has_unfollowed_jump |= instruction->flow == TF_FLOW_INDIRECT_JUMP;
    }
}

static bool
jumps_to_start (const TfInstructions *instructions)
{
  for (size_t i = 0; i < instructions->length; i++)
    if (instructions->items[i].target == instructions->items[0].address)
      return true;
  return false;
}

/* A function of Go that finds too little room grows its stack, and starts again. So a call counts
 * from the instruction after that check. */
static uint64_t
skip_stack_check (const TfInstructions *instructions)
{
  uint64_t entry = instructions->items[0].address;
  uint64_t growing = 0;

  for (size_t i = 0; i < MAX_CHECK_LENGTH && i + 1 < instructions->length; i++)
    if (instructions->items[i].flow == TF_FLOW_BRANCH &&
        (growing == 0 || instructions->items[i].target == growing))
      {
        growing = instructions->items[i].target;
        entry = instructions->items[i + 1].address;
      }
  return entry;
}

static bool
find_entry (Search *search, GError **error)
{
  const TfInstructions *instructions = &search->instructions;
  bool restarts = jumps_to_start (instructions);

  if (restarts && !search->sites->is_go)
    return tf_fail (
        error, TF_ERROR_INPUT,
        _ ("--calls: %s loops back to its first instruction, so its calls cannot be told from its rounds; try its caller"),
        search->name);
  add_site (search, &search->sites->entries,
            restarts ? skip_stack_check (instructions) : instructions->items[0].address);
  return true;
}

static bool
search_ranges (Search *search, GError **error)
{
  for (size_t i = 0; i < search->ranges.length; i++)
    {
      if (!tf_instructions_decode (&search->instructions, search->sites->file,
                                   search->ranges.items[i]))
        return tf_fail (
            error, TF_ERROR_INPUT,
            _ ("--calls: not every instruction of %s could be decoded, so a probe could harm the program; try its caller"),
            search->name);
      if (i < search->n_own && !find_entry (search, error))
        return false;
      find_returns (search);
    }

  if (search->sites->returns.length == 0)
    return tf_fail (error, TF_ERROR_INPUT, _ ("--calls: %s never returns"), search->name);
  return true;
}

bool
tf_probe_sites_find (TfProbeSites *sites, const char *path, const char *function, GError **error)
{
  g_autoptr (TfElfFile) file = tf_elf_file_open (path);
  g_auto (Search) search = { .sites = sites, .name = function };

  if (file == NULL)
    return true;
  read_symbols (&search, file, path);
  list_own_ranges (&search);
  if (search.n_own == 0)
    return true;
  if (!tf_can_decode (file))
    return tf_fail (error, TF_ERROR_INPUT,
                    _ ("--calls works only on programs for x86-64 and AArch64"));

  search.unwind_ranges = tf_elf_file_list_unwind_ranges (file);
  sites->is_go = tf_elf_file_has_section (file, ".go.buildinfo") && strchr (function, '.') != NULL;
  sites->file = g_steal_pointer (&file);
  return search_ranges (&search, error);
}

void
tf_probe_sites_clear (TfProbeSites *sites)
{
  g_clear_pointer (&sites->file, tf_elf_file_free);
  tf_vector_clear (&sites->entries);
  tf_vector_clear (&sites->returns);
}
