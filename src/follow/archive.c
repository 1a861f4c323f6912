#include "follow/archive.h"

#include "import/load.h"

void
tf_archive_add (TfArchive *archive, TfRecording *recording, const TfRetention *retention,
                bool is_doubtful)
{
  TfArchivedFiles *files = is_doubtful ? &archive->doubtful : &archive->certain;

  tf_load_append (&files->recording, recording);
  tf_retention_append (&files->retention, retention, files->recording);
  files->n_files++;
}

void
tf_archive_add_error (TfArchive *archive, const GError *error)
{
  if (g_error_matches (error, TF_ERROR, TF_ERROR_NOT_A_PROFILE))
    archive->n_skipped++;
  else
    tf_warnings_add (&archive->warnings, "%s", error->message);
}

TfTimes
tf_archive_get_newest (const TfArchive *archive)
{
  return tf_times_get_later (archive->certain.retention.newest, archive->doubtful.retention.newest);
}

static void
forget (TfArchivedFiles *files, TfTimes newest, int64_t duration)
{
  if (files->recording == NULL || duration == 0)
    return;
  if (tf_retention_forget (&files->retention, files->recording, newest, duration))
    tf_recording_compact (&files->recording);
}

void
tf_archive_forget (TfArchive *archive, TfTimes newest, int64_t duration)
{
  forget (&archive->certain, newest, duration);
  forget (&archive->doubtful, newest, duration);
}

void
tf_archived_files_collect (TfArchivedFiles *files, bool is_final, TfRecording **recording)
{
  if (files->recording == NULL)
    return;
  if (is_final)
    tf_load_append (recording, g_steal_pointer (&files->recording));
  else
    tf_load_append (recording, tf_recording_copy (files->recording));
}

static void
clear_files (TfArchivedFiles *files)
{
  g_clear_pointer (&files->recording, tf_recording_unref);
  tf_retention_clear (&files->retention);
  files->n_files = 0;
}

void
tf_archive_clear (TfArchive *archive)
{
  clear_files (&archive->certain);
  clear_files (&archive->doubtful);
  tf_warnings_clear (&archive->warnings);
  archive->n_skipped = 0;
}
