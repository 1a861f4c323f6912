#include "base/memory.h"

#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#define HUGE_PAGE_SIZE ((size_t) 2 * 1024 * 1024)

/* The advice covers the allocator's header too, or its mapping would split and could not be resized
 * in place. */
static void *
advise (char *memory, size_t size)
{
  size_t offset;

  if (size < HUGE_PAGE_SIZE)
    return memory;
  offset = (uintptr_t) memory % (size_t) getpagesize ();
  madvise (memory - offset, malloc_usable_size (memory) + offset, MADV_HUGEPAGE);
  return memory;
}

void *
tf_memory_resize (void *items, size_t count, size_t item_size)
{
  return advise (g_realloc_n (items, count, item_size), count * item_size);
}

void *
tf_memory_new_zeroed (size_t count, size_t item_size)
{
  return advise (g_malloc0_n (count, item_size), count * item_size);
}
