/* Source positions and inlined calls from DWARF, with libdw. The file is opened when it is first
 * needed, and only if it is still the one that the symbols came from. */

#pragma once

#include "model/locator.h"
#include "symbols/elf-file.h"

/* A function at an address, and where in it the address or the next inlined call stands. */
typedef struct {
  const char *symbol; /* NULL if unknown */
  TfSourcePosition position;
} TfScope;

typedef TF_VECTOR (TfScope) TfScopes;

bool tf_elf_file_has_lines (const TfElfFile *file);

/* Reads the line table of @with_lines, which is @binary or its debug file. Its positions are those
 * of the function that was not inlined, and without a table, all are unknown. */
TfLocator *tf_lines_new (const TfElfFile *binary, const TfElfFile *with_lines);

/* Replaces @scopes with those at @address, the outermost first. Their texts live as long as @lines.
 */
void tf_lines_list_scopes (TfLocator *lines, uint64_t address, TfScopes *scopes);
