/* The libraries of a Firefox profile, and the names of the bare addresses in them. Those come from
 * the file of symbols that samply may have written beside the profile, or from the binaries on this
 * machine that have the same build id. */

#pragma once

#include "import/formats/firefox/table.h"
#include "import/formats/perf/native.h"

typedef struct {
  TfText path;
  uint64_t base; /* in its process, where Gecko tells; else these two are 0 */
  uint64_t end;
  TfMapping mapping;            /* without a binary, if that cannot be told from another build */
  const TfSymbolTable *symbols; /* or NULL */
} TfLibrary;

typedef TF_VECTOR (TfLibrary) TfLibraries;

typedef struct TfLibrarian TfLibrarian;

/* It borrows @reader. */
TfLibrarian *tf_librarian_new (TfReader *reader);
void tf_librarian_free (TfLibrarian *self);

/* Reads an array of libraries. The caller clears the vector, which the librarian must outlive. */
TfLibraries tf_librarian_read (TfLibrarian *self, TfText array);

/* Returns the stack in which @caller calls the code at @address, which counts from the library's
 * base. */
uint32_t tf_librarian_add_call (TfLibrarian *self, uint32_t caller, const TfLibrary *library,
                                uint64_t address);

/* Warns of the symbols that were missed. */
void tf_librarian_finish (TfLibrarian *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfLibrarian, tf_librarian_free)
