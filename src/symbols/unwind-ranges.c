#include "symbols/unwind-ranges.h"

#include "io/bytes.h"

/* Version 1, and how the three kinds of number in `.eh_frame_hdr` are encoded: each has four bytes.
 * The address of `.eh_frame` counts from itself, and the entries from the start of the index. */
#define INDEX_HEADER TF_TEXT ("\x01\x1b\x03\x3b")

/* Where the start of its function stands in a description. Its length follows. */
#define START_OFFSET 8

static uint64_t
take_offset (TfBytes *bytes)
{
  return (uint64_t) (int64_t) (int32_t) tf_bytes_take_32 (bytes);
}

TfAddressRanges
tf_elf_file_list_unwind_ranges (const TfElfFile *file)
{
  TfBytes index = { .rest = tf_elf_file_get_section (file, ".eh_frame_hdr") };
  TfText descriptions = tf_elf_file_get_section (file, ".eh_frame");
  uint64_t index_address = tf_elf_file_get_section_address (file, ".eh_frame_hdr");
  uint64_t descriptions_address = tf_elf_file_get_section_address (file, ".eh_frame");
  TfAddressRanges ranges = { 0 };

  if (!tf_text_has_prefix (index.rest, INDEX_HEADER))
    return ranges;

  tf_bytes_take (&index, INDEX_HEADER.length + sizeof (int32_t));
  for (uint32_t count = tf_bytes_take_32 (&index); count > 0 && !index.is_overrun; count--)
    {
      uint64_t start = index_address + take_offset (&index);
      uint64_t field = index_address + take_offset (&index) + START_OFFSET;
      TfBytes description = { .rest = descriptions };

      tf_bytes_take (&description, field - descriptions_address);
      if (field + take_offset (&description) == start &&
          (ranges.length == 0 || start >= tf_vector_last (&ranges)->end))
        tf_vector_push (&ranges,
                        (TfAddressRange){ start, start + tf_bytes_take_32 (&description) });
    }
  return ranges;
}

static int
compare_with_range (const void *key, const void *item)
{
  uint64_t address = *(const uint64_t *) key;
  const TfAddressRange *range = item;

  return address < range->start ? -1 : address >= range->end;
}

const TfAddressRange *
tf_address_ranges_find (const TfAddressRanges *ranges, uint64_t address)
{
  if (ranges->length == 0)
    return NULL;
  return bsearch (&address, ranges->items, ranges->length, sizeof (TfAddressRange),
                  compare_with_range);
}
