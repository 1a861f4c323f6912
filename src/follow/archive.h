/* What remains of the files of one watched path once they are closed: their merged recordings,
 * their warnings, and how many of them were no profiles. Zeroed memory is an empty archive. */

#pragma once

#include "follow/retention.h"

typedef struct {
  TfRecording *recording; /* or NULL */
  TfRetention retention;
  size_t n_files;
} TfArchivedFiles;

typedef struct {
  TfArchivedFiles certain;
  TfArchivedFiles doubtful; /* these count only if the folder is not that of a build */
  size_t n_skipped;
  TfWarnings warnings;
} TfArchive;

/* Takes @recording, whose ages are in @retention. See tf_folder_is_doubtful() for @is_doubtful. */
void tf_archive_add (TfArchive *archive, TfRecording *recording, const TfRetention *retention,
                     bool is_doubtful);

/* Notes a file of a folder that could not be read. */
void tf_archive_add_error (TfArchive *archive, const GError *error);

TfTimes tf_archive_get_newest (const TfArchive *archive);

/* Removes what is more than @duration older than @newest. A @duration of 0 keeps everything. */
void tf_archive_forget (TfArchive *archive, TfTimes newest, int64_t duration);

/* Appends a copy of @files to *@recording, which may be NULL. With @is_final, it moves them. */
void tf_archived_files_collect (TfArchivedFiles *files, bool is_final, TfRecording **recording);

/* Empties the archive, which can then be used again. */
void tf_archive_clear (TfArchive *archive);
