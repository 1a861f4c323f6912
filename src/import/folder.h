/* Lists the files beneath a folder. */

#pragma once

#include "base/error.h"

#include <stdint.h>

typedef struct {
  GPtrArray *paths;   /* of the regular files, in bytewise order */
  uint64_t size;      /* of them all, in bytes */
  size_t n_irregular; /* pipes, devices and dangling links, which must not be opened */
} TfFolder;

/* Follows links, and enters each folder once. Subfolders that cannot be read become @warnings. The
 * caller clears @folder, even after a failure. */
bool tf_folder_list (TfFolder *folder, const char *path, TfWarnings *warnings,
                     GCancellable *cancellable, GError **error);
void tf_folder_clear (TfFolder *folder);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfFolder, tf_folder_clear)
