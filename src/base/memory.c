#include "base/memory.h"

#include "base/error.h"
#include "base/i18n.h"

#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>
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

/* The numbers at the start of a file of the kernel. Those that are missing stay as they are. */
static void
read_numbers (const char *path, uint64_t *numbers, size_t count)
{
  g_autofree char *text = NULL;
  char *cursor;

  if (!g_file_get_contents (path, &text, NULL, NULL))
    return;
  cursor = text;
  for (size_t i = 0; i < count && g_ascii_isdigit (cursor[i > 0]); i++)
    numbers[i] = g_ascii_strtoull (cursor, &cursor, 10);
}

static uint64_t
get_limit (int resource)
{
  struct rlimit limit;

  return getrlimit (resource, &limit) == 0 ? limit.rlim_cur : UINT64_MAX;
}

/* What is taken, and what may be. */
typedef struct {
  uint64_t own;
  uint64_t mapped;
  uint64_t machine;
} Usage;

static Usage
get_usage (void)
{
  enum {
    MAPPED,
    RESIDENT,
    SHARED,
    N_FIELDS
  };

  uint64_t page = (uint64_t) getpagesize ();
  uint64_t pages[N_FIELDS] = { 0 };
  uint64_t container = UINT64_MAX;

  read_numbers ("/proc/self/statm", pages, N_FIELDS);
  read_numbers ("/sys/fs/cgroup/memory.max", &container, 1);
  return (Usage){ .own = (pages[RESIDENT] - pages[SHARED]) * page,
                  .mapped = pages[MAPPED] * page,
                  .machine = MIN ((uint64_t) sysconf (_SC_PHYS_PAGES) * page, container) };
}

/* What was read is needed about once more, to be selected, ranked and weighed. */
bool
tf_memory_is_low (void)
{
  Usage usage = get_usage ();

  return usage.own * 3 / 2 > usage.machine || usage.own * 3 > get_limit (RLIMIT_DATA) ||
         usage.mapped + usage.own * 2 > get_limit (RLIMIT_AS);
}

bool
tf_memory_has_room (uint64_t size)
{
  Usage usage = get_usage ();

  /* For what is made of it meanwhile. */
  size += size / 8;
  return usage.own + size <= MIN (usage.machine / 4 * 3, get_limit (RLIMIT_DATA)) &&
         usage.mapped + size <= get_limit (RLIMIT_AS);
}

bool
tf_memory_fail (GError **error)
{
  return tf_fail (error, TF_ERROR_MEMORY,
                  _ ("too large for this machine’s memory, or for the limit set on it"));
}
