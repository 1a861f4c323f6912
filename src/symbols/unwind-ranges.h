/* Where the functions of a binary start and end, going by its unwind tables. Those stay when its
 * symbols are stripped. */

#pragma once

#include "symbols/elf-file.h"

typedef struct {
  uint64_t start;
  uint64_t end;
} TfAddressRange;

typedef TF_VECTOR (TfAddressRange) TfAddressRanges;

/* In order. It is empty unless the tables have an index in the form that linkers write. */
TfAddressRanges tf_elf_file_list_unwind_ranges (const TfElfFile *file);

/* The range that has @address, or NULL. */
const TfAddressRange *tf_address_ranges_find (const TfAddressRanges *ranges, uint64_t address);
