/* Opens files that a profile names. They are the host's, also inside a Flatpak, or those of another
 * machine under a root folder. */

#pragma once

#include <gio/gio.h>

/* Returns where @path is found, for the caller to free; or NULL. Links are followed inside @root,
 * which is NULL for this machine. */
char *tf_host_resolve (const char *root, const char *path);

/* Returns -1 unless @path, which may be NULL, is a regular file. Opening a device can have effects,
 * and a pipe would wait. */
int tf_open_regular (const char *path);

/* Fails if it is no regular file, or longer than @max_size. A NUL follows the bytes. */
GBytes *tf_read_regular (const char *path, size_t max_size);
