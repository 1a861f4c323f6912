/* Large arrays. They ask for huge pages, which spare them most page faults and misses in the
 * processor's table of pages; that is a third of the time to read a large profile. They are freed
 * with g_free(). */

#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define tf_new_large(Type, count) ((Type *) tf_memory_resize (NULL, (count), sizeof (Type)))
#define tf_new0_large(Type, count) ((Type *) tf_memory_new_zeroed ((count), sizeof (Type)))

void *tf_memory_resize (void *items, size_t count, size_t item_size);
void *tf_memory_new_zeroed (size_t count, size_t item_size);

/* Whether the process has taken so much of what the machine, its container or its limits allow that
 * more input could not be shown. */
bool tf_memory_is_low (void);

/* Whether it can take @size bytes more, for a moment. */
bool tf_memory_has_room (uint64_t size);

/* Says that it cannot, and returns false. */
bool tf_memory_fail (GError **error);
