/* The limits of the engine foresee most of what takes memory. GLib ends the program when any other
 * allocation fails, and a window that vanishes tells its user nothing. So the program starts itself
 * again instead, which frees everything, and then says what has happened. */

#pragma once

#include <glib.h>
#include <stdbool.h>

/* If a worker runs out of memory, @save is called with @data on the main thread first. */
void tf_out_of_memory_watch (GSourceOnceFunc save, void *data);

/* Whether the program was started again for lack of memory. It is true only once. */
bool tf_out_of_memory_take_notice (void);
