/* A typed growable array. Zeroed memory is an empty vector; the owner calls tf_vector_clear(). */

#pragma once

#include "base/memory.h"

#include <stdint.h>

#define TF_VECTOR(Type) \
  struct {              \
    Type *items;        \
    size_t length;      \
    size_t capacity;    \
  }

/* Makes room for @count items in all. */
#define tf_vector_reserve(vector, count)                                              \
  ((vector)->items = tf_vector_ensure ((vector)->items, &(vector)->capacity, (count), \
                                       sizeof *(vector)->items))

#define tf_vector_push(vector, ...)                  \
  (tf_vector_reserve (vector, (vector)->length + 1), \
   (vector)->items[(vector)->length] = (__VA_ARGS__), (void) (vector)->length++)

#define tf_vector_pop(vector) ((vector)->items[--(vector)->length])
#define tf_vector_last(vector) (&(vector)->items[(vector)->length - 1])

#define tf_vector_clear(vector)                      \
  (g_free ((vector)->items), (vector)->items = NULL, \
   (void) ((vector)->length = (vector)->capacity = 0))

#define tf_vector_sort(vector, compare, data) \
  tf_sort ((vector)->items, (vector)->length, sizeof *(vector)->items, (compare), (data))

/* Orders two numbers the way a sort's callback must. */
#define TF_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Stands for "none" wherever a table is indexed by uint32_t. */
#define TF_NONE UINT32_MAX

typedef TF_VECTOR (uint32_t) TfIds;

static inline void *
tf_vector_ensure (void *items, size_t *capacity, size_t count, size_t item_size)
{
  if (G_LIKELY (count <= *capacity))
    return items;
  *capacity = MAX (count, MAX (16, *capacity * 2));
  return tf_memory_resize (items, *capacity, item_size);
}

/* A stable sort. */
static inline void
tf_sort (void *items, size_t count, size_t item_size, GCompareDataFunc compare, const void *data)
{
  if (count > 1)
    g_qsort_with_data (items, (int) count, item_size, compare, (void *) data);
}

/* Returns @count ids, all TF_NONE, for the caller to free. */
static inline uint32_t *
tf_ids_new_unset (size_t count)
{
  return memset (tf_new_large (uint32_t, count + 1), 0xff, count * sizeof (uint32_t));
}

/* How many of @ids, which ascend, are no larger than @id. */
static inline size_t
tf_ids_count_up_to (const TfIds *ids, uint32_t id)
{
  size_t low = 0;
  size_t high = ids->length;

  while (low < high)
    {
      size_t middle = low + (high - low) / 2;

      if (ids->items[middle] <= id)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static inline void
tf_ids_clear (TfIds *ids)
{
  tf_vector_clear (ids);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfIds, tf_ids_clear)
