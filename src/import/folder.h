/* Lists the files beneath a folder, and tells which of them count. */

#pragma once

#include "model/recording.h"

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

/* Any lines that end in a number pass for folded stacks, and a build folder has such files. So
 * those without a single call are doubted, and do not count if another file shows that it is one.
 */
bool tf_folder_doubts (const TfRecording *file);
bool tf_folder_is_build (const TfRecording *file);

void tf_folder_warn_of_skipped (TfWarnings *warnings, const char *name, size_t count);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfFolder, tf_folder_clear)
