#include "symbols/table.h"

#define CHUNK_SIZE 65536

/* How far the last symbol reaches if it has no size. */
#define LAST_SIZE 4096

void
tf_symbol_table_add (TfSymbolTable *table, uint64_t start, uint64_t size, TfText name,
                     int32_t preference)
{
  if (name.length == 0)
    return;
  if (table->names == NULL)
    table->names = g_string_chunk_new (CHUNK_SIZE);
  tf_vector_push (&table->symbols, (TfSymbol){
                                       .start = start,
                                       .size = size,
                                       .name = g_string_chunk_insert_len (table->names, name.data,
                                                                          (gssize) name.length),
                                       .preference = preference,
                                   });
}

static int
compare_symbols (const void *first, const void *second, void *data)
{
  const TfSymbol *a = first;
  const TfSymbol *b = second;

  return a->start != b->start ? TF_COMPARE (a->start, b->start)
                              : TF_COMPARE (b->preference, a->preference);
}

/* A label inside a function is no function of its own. */
static bool
is_covered (TfSymbol symbol, TfSymbol before)
{
  return symbol.start == before.start ||
         (symbol.size == 0 && symbol.start - before.start < before.size);
}

void
tf_symbol_table_sort (TfSymbolTable *table, bool fills_gaps)
{
  TfSymbol *symbols = table->symbols.items;
  size_t count = 0;

  tf_vector_sort (&table->symbols, compare_symbols, NULL);
  for (size_t i = 0; i < table->symbols.length; i++)
    if (count == 0 || !is_covered (symbols[i], symbols[count - 1]))
      symbols[count++] = symbols[i];
  table->symbols.length = count;

  for (size_t i = 0; i < count && fills_gaps; i++)
    if (symbols[i].size == 0)
      symbols[i].size = i + 1 < count ? symbols[i + 1].start - symbols[i].start : LAST_SIZE;
}

const TfSymbol *
tf_symbol_table_look_up (const TfSymbolTable *table, uint64_t address)
{
  const TfSymbol *symbols = table->symbols.items;
  size_t low = 0;
  size_t high = table->symbols.length;

  while (low < high)
    {
      size_t middle = low + (high - low) / 2;

      if (symbols[middle].start <= address)
        low = middle + 1;
      else
        high = middle;
    }
  return low > 0 && address - symbols[low - 1].start < symbols[low - 1].size ? &symbols[low - 1]
                                                                             : NULL;
}

const char *
tf_symbol_table_find (const TfSymbolTable *table, uint64_t address)
{
  const TfSymbol *symbol = tf_symbol_table_look_up (table, address);

  return symbol != NULL ? symbol->name : NULL;
}

void
tf_symbol_table_clear (TfSymbolTable *table)
{
  tf_vector_clear (&table->symbols);
  g_clear_pointer (&table->names, g_string_chunk_free);
}

int32_t
tf_symbol_get_preference (TfText name, bool has_size, bool is_weak, bool is_global)
{
  int32_t n_underscores = 0;

  while ((size_t) n_underscores < MIN (name.length, 15) && name.data[n_underscores] == '_')
    n_underscores++;
  return has_size << 22 | !is_weak << 21 | is_global << 20 | (15 - n_underscores) << 16 |
         (int32_t) MIN (name.length, 0xffff);
}

static bool
take_hex (TfText *line, uint64_t *number)
{
  TfText word = tf_text_take_word (line);

  if (tf_text_has_prefix (word, TF_TEXT ("0x")))
    word = tf_text_skip (word, 2);
  *number = 0;
  for (size_t i = 0; i < word.length; i++)
    {
      int digit = g_ascii_xdigit_value (word.data[i]);

      if (digit < 0)
        return false;
      *number = *number << 4 | (uint64_t) digit;
    }
  return word.length > 0;
}

uint64_t
tf_symbol_table_read_kallsyms (TfSymbolTable *table, TfText text, const char *anchor)
{
  TfLines lines = { .rest = text, .at_end = true };
  TfText wanted = tf_text (anchor);
  uint64_t found = 0;
  uint64_t address;
  TfText line;

  while (tf_lines_next (&lines, &line))
    {
      TfText type = take_hex (&line, &address) ? tf_text_take_word (&line) : TF_TEXT ("");
      TfText name = tf_text_take_word (&line);

      if (type.length != 1 || address == 0)
        continue;
      if (tf_text_equal (name, wanted))
        found = address;

      /* Of aliases, perf keeps the last: it gives each symbol the size up to the next. */
      if (g_ascii_tolower (type.data[0]) == 't' || g_ascii_tolower (type.data[0]) == 'w')
        tf_symbol_table_add (table, address, 0, name, (int32_t) (lines.number & INT32_MAX));
    }
  tf_symbol_table_sort (table, true);
  return found;
}

/* Code that is compiled again to the same place has the later line. */
void
tf_symbol_table_read_jit_map (TfSymbolTable *table, TfText text)
{
  TfLines lines = { .rest = text, .at_end = true };
  uint64_t start;
  uint64_t size;
  TfText line;

  while (tf_lines_next (&lines, &line))
    if (take_hex (&line, &start) && take_hex (&line, &size))
      tf_symbol_table_add (table, start, size, tf_text_trim (line),
                           (int32_t) (lines.number & INT32_MAX));
  tf_symbol_table_sort (table, false);
}
