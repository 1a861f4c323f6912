/* Names for stretches of addresses. Zeroed memory is an empty table. */

#pragma once

#include "base/text.h"
#include "base/vector.h"

typedef struct {
  uint64_t start;
  uint64_t size; /* 0 reaches to the next symbol, if the table says so */
  const char *name;
  int32_t preference; /* of those with one start, the highest counts; of equals, the first */
} TfSymbol;

typedef struct {
  TF_VECTOR (TfSymbol) symbols;
  GStringChunk *names;
} TfSymbolTable;

/* Copies @name. */
void tf_symbol_table_add (TfSymbolTable *table, uint64_t start, uint64_t size, TfText name,
                          int32_t preference);

/* Call it after the last symbol. With @fills_gaps, one without a size reaches to the next. */
void tf_symbol_table_sort (TfSymbolTable *table, bool fills_gaps);

/* The symbol that covers @address, and its name. NULL if there is none. */
const TfSymbol *tf_symbol_table_look_up (const TfSymbolTable *table, uint64_t address);
const char *tf_symbol_table_find (const TfSymbolTable *table, uint64_t address);
void tf_symbol_table_clear (TfSymbolTable *table);

/* Of aliases, perf prefers those that are sized, not weak, global, with fewer leading underscores,
 * and longer, in that order. */
int32_t tf_symbol_get_preference (TfText name, bool has_size, bool is_weak, bool is_global);

/* Reads the lines of /proc/kallsyms, and sorts. Returns the address of @anchor, or 0. */
uint64_t tf_symbol_table_read_kallsyms (TfSymbolTable *table, TfText text, const char *anchor);

/* Reads the lines `START SIZE name` that a JIT compiler writes for perf, and sorts. */
void tf_symbol_table_read_jit_map (TfSymbolTable *table, TfText text);
