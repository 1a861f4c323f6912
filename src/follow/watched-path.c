#include "follow/watched-path.h"

#include "import/file.h"
#include "import/folder.h"

#include <fcntl.h>
#include <gio/gfiledescriptorbased.h>

/* A folder's files stay open, since any may grow. Beyond the first number, those that have been
 * quiet are closed, and beyond the second, the oldest is in any case. */
#define USUAL_OPEN_FILES 64
#define MAX_OPEN_FILES 512

/* The writer of a rotated file, too, goes on with it for a moment. */
#define QUIET_SECONDS 10

typedef struct {
  struct stat status; /* when it was last listed */
  char *path;
  TfLog *log; /* NULL once it is closed */
  bool was_log;
  bool is_listed;
  int64_t lost_at; /* in seconds, once it is not listed any more */
} File;

/* What was read of closed logs. */
typedef struct {
  TfRecording *recording; /* or NULL */
  TfAges ages;
} Archive;

struct TfWatchedPath {
  TfLogContext *context;
  TfInput *input;
  bool is_folder;
  bool has_ended;
  TfLog *pipe;

  GHashTable *files;    /* a set, by inode */
  GPtrArray *open;      /* those with a log */
  GHashTable *restless; /* the paths of those that changed after they were closed */
  bool needs_rereading;

  Archive archive;
  Archive doubted;
  size_t n_doubted;
  bool is_build;
  size_t n_skipped;
  size_t n_irregular;
  size_t n_restarts;
  TfWarnings warnings;
  GError *error;
};

static guint
hash_file (const void *file)
{
  return (guint) tf_hash_number (((const File *) file)->status.st_ino);
}

static gboolean
files_equal (const void *first, const void *second)
{
  const File *a = first;
  const File *b = second;

  return a->status.st_ino == b->status.st_ino && a->status.st_dev == b->status.st_dev;
}

static void
file_free (void *data)
{
  File *file = data;

  g_clear_pointer (&file->log, tf_log_free);
  g_free (file->path);
  g_free (file);
}

static int
open_pipe (const TfInput *input, GError **error)
{
  if (input->path != NULL)
    return tf_file_open (input->path, error);
  if (input->pipe != NULL && G_IS_FILE_DESCRIPTOR_BASED (input->pipe))
    return fcntl (g_file_descriptor_based_get_fd (G_FILE_DESCRIPTOR_BASED (input->pipe)),
                  F_DUPFD_CLOEXEC, 0);
  tf_fail (error, TF_ERROR_USAGE, _ ("only files, folders and pipes can be followed"));
  return -1;
}

TfWatchedPath *
tf_watched_path_new (TfLogContext *context, TfInput *input, GError **error)
{
  struct stat status = { 0 };
  bool is_listable = input->path != NULL && stat (input->path, &status) == 0 &&
                     (S_ISDIR (status.st_mode) || S_ISREG (status.st_mode));
  g_autoptr (GError) cause = NULL;
  int fd = is_listable ? -1 : open_pipe (input, &cause);
  TfWatchedPath *self;

  if (cause != NULL)
    {
      g_propagate_prefixed_error (error, g_steal_pointer (&cause), "%s: ", input->name);
      return NULL;
    }
  self = g_new (TfWatchedPath, 1);
  *self = (TfWatchedPath){
    context,
    tf_input_ref (input),
    S_ISDIR (status.st_mode),
    .pipe = is_listable ? NULL : tf_log_new (context, fd, input->name, NULL),
    .files = g_hash_table_new_full (hash_file, files_equal, file_free, NULL),
    .open = g_ptr_array_new (),
    .restless = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
  return self;
}

static void
archive_clear (Archive *archive)
{
  g_clear_pointer (&archive->recording, tf_recording_unref);
  tf_ages_clear (&archive->ages);
}

static void
drop_all (TfWatchedPath *self)
{
  g_ptr_array_set_size (self->open, 0);
  g_hash_table_remove_all (self->files);
  archive_clear (&self->archive);
  archive_clear (&self->doubted);
  tf_warnings_clear (&self->warnings);
  self->n_doubted = self->n_skipped = self->n_restarts = 0;
  self->needs_rereading = false;
}

void
tf_watched_path_free (TfWatchedPath *self)
{
  drop_all (self);
  g_clear_pointer (&self->pipe, tf_log_free);
  g_hash_table_unref (self->restless);
  g_hash_table_unref (self->files);
  g_ptr_array_unref (self->open);
  tf_input_unref (self->input);
  g_clear_error (&self->error);
  g_free (self);
}

TfLog *
tf_watched_path_get_pipe (const TfWatchedPath *self)
{
  return tf_watched_path_has_ended (self) ? NULL : self->pipe;
}

bool
tf_watched_path_has_ended (const TfWatchedPath *self)
{
  return self->has_ended ||
         (self->pipe != NULL && (self->pipe->has_ended || self->pipe->is_hopeless));
}

/* Takes @more. */
static void
append (TfRecording **recording, TfRecording *more)
{
  if (*recording == NULL)
    *recording = more;
  else
    {
      tf_recording_merge (*recording, more, TF_MERGE_ALL, NULL);
      tf_recording_unref (more);
    }
}

static void
archive_forget (Archive *archive, TfClocks newest, int64_t duration)
{
  if (archive->recording != NULL && duration > 0 &&
      tf_ages_forget (&archive->ages, archive->recording, newest, duration))
    tf_recording_compact (&archive->recording);
}

static void
report (TfWatchedPath *self, const GError *error)
{
  if (!self->is_folder || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      if (self->error == NULL)
        self->error = g_error_copy (error);
    }
  else if (g_error_matches (error, TF_ERROR, TF_ERROR_NOT_A_PROFILE))
    self->n_skipped++;
  else
    tf_warnings_add (&self->warnings, "%s", error->message);
}

static void
archive_log (TfWatchedPath *self, TfLog *log)
{
  TfRecording *recording = tf_log_take (log);
  Archive *archive = &self->archive;

  self->context->has_news = true;
  if (recording == NULL)
    return;
  self->is_build |= tf_folder_is_build (recording);
  if (self->is_folder && tf_folder_doubts (recording))
    {
      archive = &self->doubted;
      self->n_doubted++;
    }
  append (&archive->recording, recording);
  tf_ages_append (&archive->ages, &log->ages, archive->recording);
}

static void
drop_log (TfWatchedPath *self, File *file)
{
  g_ptr_array_remove (self->open, file);
  g_clear_pointer (&file->log, tf_log_free);
  self->context->has_news = true;
}

static void
close_log (TfWatchedPath *self, File *file)
{
  tf_log_end (file->log);
  archive_log (self, file->log);
  if (file->log->error != NULL && file->is_listed)
    report (self, file->log->error);
  file->was_log = file->log->growth == TF_GROWTH_LOG;
  drop_log (self, file);
}

static void
open_log (TfWatchedPath *self, File *file)
{
  g_autofree char *name = tf_text_repair (tf_text (file->path));
  g_autoptr (GError) error = NULL;
  int fd = tf_file_open (file->path, &error);

  if (fd < 0)
    {
      g_prefix_error (&error, "%s: ", name);
      report (self, error);
      return;
    }
  file->log = tf_log_new (self->context, fd, self->is_folder ? name : self->input->name,
                          file->path);
  g_ptr_array_add (self->open, file);
}

/* A log that was cut back has handed its records on. Any other file replaces what it held. */
static void
read_file (TfWatchedPath *self, File *file)
{
  if (tf_log_is_outdated (file->log))
    {
      bool is_log = file->log->growth == TF_GROWTH_LOG;

      if (is_log)
        archive_log (self, file->log);
      self->n_restarts += is_log;
      drop_log (self, file);
      if (file->is_listed)
        open_log (self, file);
      if (file->log == NULL)
        return;
      tf_tail_skip_zeros (file->log->tail);
    }

  tf_log_read (file->log, true);
  if (file->log->is_hopeless && !self->is_folder)
    report (self, file->log->error);
}

static void
close_oldest (TfWatchedPath *self)
{
  File *oldest = NULL;

  for (guint i = 0; i < self->open->len; i++)
    {
      File *file = self->open->pdata[i];

      if ((oldest == NULL || file->status.st_mtime < oldest->status.st_mtime) &&
          !g_hash_table_contains (self->restless, file->path))
        oldest = file;
    }
  if (oldest != NULL &&
      (self->open->len > MAX_OPEN_FILES || time (NULL) - oldest->status.st_mtime > QUIET_SECONDS))
    close_log (self, oldest);
}

static void
visit (TfWatchedPath *self, const char *path)
{
  File seen = { .is_listed = true };
  File *file;

  if (stat (path, &seen.status) != 0 || !S_ISREG (seen.status.st_mode))
    return;
  file = g_hash_table_lookup (self->files, &seen);

  /* Either it has come back to life, or a new file has got the inode of a deleted one. */
  if (file != NULL && file->log == NULL && !tf_stamps_equal (&file->status, &seen.status))
    {
      if (g_str_equal (file->path, path))
        {
          g_hash_table_add (self->restless, g_strdup (path));
          self->needs_rereading = true;
          return;
        }
      g_hash_table_remove (self->files, file);
      file = NULL;
    }

  if (file == NULL)
    {
      file = g_memdup2 (&seen, sizeof seen);
      file->path = g_strdup (path);
      g_hash_table_add (self->files, file);
      open_log (self, file);
    }
  file->status = seen.status;
  file->is_listed = true;
  file->lost_at = 0;
  tf_replace_string (&file->path, path);

  if (file->log != NULL)
    {
      tf_replace_string (&file->log->path, path);
      read_file (self, file);
    }
  if (self->open->len > USUAL_OPEN_FILES)
    close_oldest (self);
}

/* A GHRFunc, for a file that was deleted, moved away or replaced. */
static gboolean
handle_lost (void *key, void *value, void *data)
{
  TfWatchedPath *self = data;
  File *file = key;
  struct stat status;
  bool is_replaced;

  if (file->is_listed)
    return FALSE;
  is_replaced = stat (file->path, &status) == 0;
  if (file->log == NULL)
    {
      self->needs_rereading |= is_replaced && !file->was_log;
      return TRUE;
    }

  if (file->log->growth == TF_GROWTH_LOG)
    read_file (self, file);
  else if (is_replaced)
    drop_log (self, file);
  if (file->log == NULL)
    return TRUE;

  if (file->lost_at == 0)
    {
      file->lost_at = time (NULL);
      self->n_restarts += is_replaced && fstat (tf_tail_get_fd (file->log->tail), &status) == 0 &&
                          status.st_nlink == 0;
    }
  if (time (NULL) - file->lost_at <= QUIET_SECONDS ||
      (!self->is_folder && file->log->growth != TF_GROWTH_LOG))
    return FALSE;
  close_log (self, file);
  return TRUE;
}

static void
unlist (void *file, void *value, void *data)
{
  ((File *) file)->is_listed = false;
}

static void
visit_all (TfWatchedPath *self)
{
  GCancellable *cancellable = self->context->cancellable;
  g_auto (TfWarnings) ignored = { 0 };
  g_auto (TfFolder) folder = { 0 };

  if (!tf_folder_list (&folder, self->input->path, &ignored, cancellable, &self->error))
    return;
  self->n_irregular = self->is_folder ? folder.n_irregular : 0;

  g_hash_table_foreach (self->files, unlist, NULL);
  for (guint i = 0; i < folder.paths->len && !self->needs_rereading; i++)
    if (self->error == NULL && !g_cancellable_set_error_if_cancelled (cancellable, &self->error))
      visit (self, folder.paths->pdata[i]);
  if (self->error == NULL && !self->needs_rereading)
    g_hash_table_foreach_remove (self->files, handle_lost, self);
}

static bool
pass_error_on (TfWatchedPath *self, GError **error)
{
  if (self->error == NULL)
    return true;
  g_propagate_error (error, g_steal_pointer (&self->error));
  return false;
}

bool
tf_watched_path_update (TfWatchedPath *self, GError **error)
{
  if (self->pipe != NULL)
    {
      if (!self->pipe->is_hopeless)
        tf_log_read (self->pipe, true);
      if (self->pipe->is_hopeless)
        report (self, self->pipe->error);
      return pass_error_on (self, error);
    }

  /* What closed files held cannot be taken apart again. */
  for (visit_all (self); self->needs_rereading && self->error == NULL; visit_all (self))
    drop_all (self);
  return pass_error_on (self, error);
}

bool
tf_watched_path_end (TfWatchedPath *self, GError **error)
{
  if (!tf_watched_path_update (self, error))
    return false;

  if (self->pipe != NULL)
    {
      archive_log (self, self->pipe);
      if (self->pipe->error != NULL)
        report (self, self->pipe->error);
      g_clear_pointer (&self->pipe, tf_log_free);
    }
  while (self->open->len > 0)
    {
      File *file = self->open->pdata[0];

      /* The empty successor of a rotated log is no fault. */
      file->is_listed &= self->is_folder || self->archive.recording == NULL ||
                         file->log->growth != TF_GROWTH_UNKNOWN;
      close_log (self, file);
    }
  self->has_ended = true;
  return pass_error_on (self, error);
}

static size_t
count_logs (const TfWatchedPath *self)
{
  return self->pipe != NULL ? 1 : self->open->len;
}

static TfLog *
get_log (const TfWatchedPath *self, size_t index)
{
  return self->pipe != NULL ? self->pipe : ((File *) self->open->pdata[index])->log;
}

TfClocks
tf_watched_path_settle (TfWatchedPath *self)
{
  TfClocks newest = tf_clocks_get_later (self->archive.ages.newest, self->doubted.ages.newest);

  for (size_t i = 0; i < count_logs (self); i++)
    newest = tf_clocks_get_later (newest, tf_log_settle (get_log (self, i)));
  return newest;
}

void
tf_watched_path_forget (TfWatchedPath *self, TfClocks newest)
{
  archive_forget (&self->archive, newest, self->context->duration);
  archive_forget (&self->doubted, newest, self->context->duration);
  for (size_t i = 0; i < count_logs (self); i++)
    tf_log_forget (get_log (self, i), newest);
}

static void
collect_archive (const TfWatchedPath *self, Archive *archive, TfRecording **recording)
{
  if (archive->recording != NULL)
    append (recording, self->has_ended ? g_steal_pointer (&archive->recording)
                                       : tf_recording_copy (archive->recording));
}

void
tf_watched_path_collect (TfWatchedPath *self, TfClocks newest, TfRecording **recording,
                         TfWarnings *warnings)
{
  size_t n_skipped = self->n_skipped + self->n_irregular;

  for (size_t i = 0; i < count_logs (self); i++)
    self->is_build |= get_log (self, i)->whole != NULL &&
                      tf_folder_is_build (get_log (self, i)->whole);
  collect_archive (self, &self->archive, recording);
  if (self->is_build)
    n_skipped += self->n_doubted;
  else
    collect_archive (self, &self->doubted, recording);

  tf_warnings_extend (warnings, &self->warnings);
  for (size_t i = 0; i < count_logs (self); i++)
    {
      TfLog *log = get_log (self, i);
      g_autoptr (TfRecording) preview = tf_log_preview (log, newest);

      if (preview != NULL
              ? self->is_build && tf_folder_doubts (preview)
              : self->is_folder && g_error_matches (log->error, TF_ERROR, TF_ERROR_NOT_A_PROFILE))
        n_skipped++;
      else if (preview != NULL)
        append (recording, g_steal_pointer (&preview));
      else if (log->error != NULL)
        tf_warnings_add (warnings, "%s", log->error->message);
    }

  tf_folder_warn_of_skipped (warnings, self->input->name, n_skipped);
  if (self->n_restarts > 0)
    tf_warnings_add (
        warnings,
        tf_ngettext ("%s: was cut back or overwritten %zu time; what it held before still counts",
                     "%s: was cut back or overwritten %zu times; what it held before still counts",
                     self->n_restarts),
        self->input->name, self->n_restarts);
}
