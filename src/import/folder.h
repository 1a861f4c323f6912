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

/* Any lines that end in a number pass for folded stacks, and the folder of a build has such files.
 * So a folded file without a single call is doubtful, and is skipped if another file, with trace
 * events, shows that the folder is that of a build. */
bool tf_folder_is_doubtful (const TfRecording *file);
bool tf_folder_is_build (const TfRecording *file);

void tf_folder_warn_of_skipped (TfWarnings *warnings, const char *name, size_t count);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfFolder, tf_folder_clear)
