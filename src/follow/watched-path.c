#include "follow/watched-path.h"

#include "follow/archive.h"
#include "import/file.h"
#include "import/folder.h"
#include "import/load.h"

#include <fcntl.h>
#include <gio/gfiledescriptorbased.h>

/* A folder's files stay open, since any of them may grow. With more than the usual number, those
 * that have been quiet are closed. With more than the maximum, the oldest is closed in any case. */
#define USUAL_OPEN_FILES 64
#define MAX_OPEN_FILES 512

/* A file that was rotated away stays open this long too, since its writer may not have noticed. */
#define QUIET_SECONDS 10

/* A file that has been seen at the path or beneath it. */
typedef struct {
  struct stat status; /* when it was last listed */
  char *path;
  TfFollowedFile *followed; /* NULL once it is closed */
  bool was_log;             /* when it was closed */
  bool is_listed;           /* the last look at the path found it */
  int64_t lost_at;          /* the time in seconds since which it is not listed, or 0 */
} File;

struct TfWatchedPath {
  TfFollowContext *context;
  TfInput *input;
  bool is_folder;
  bool has_ended;
  TfFollowedFile *pipe; /* or NULL */

  GHashTable *files;     /* a set of File, by inode */
  GPtrArray *open;       /* those of them that are followed */
  GHashTable *kept_open; /* the paths of files that once changed after they were closed */
  bool needs_rereading;  /* something in the archive is out of date */

  TfArchive archive;
  bool is_build;      /* see tf_folder_is_build() */
  size_t n_irregular; /* see TfFolder */
  size_t n_restarts;  /* how often a log was cut back or overwritten */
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

  g_clear_pointer (&file->followed, tf_followed_file_free);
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
tf_watched_path_new (TfFollowContext *context, TfInput *input, GError **error)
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
    .context = context,
    .input = tf_input_ref (input),
    .is_folder = S_ISDIR (status.st_mode),
    .pipe = is_listable ? NULL : tf_followed_file_new (context, fd, input->name, NULL),
    .files = g_hash_table_new_full (hash_file, files_equal, file_free, NULL),
    .open = g_ptr_array_new (),
    .kept_open = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
  return self;
}

static void
drop_all (TfWatchedPath *self)
{
  g_ptr_array_set_size (self->open, 0);
  g_hash_table_remove_all (self->files);
  tf_archive_clear (&self->archive);
  self->n_restarts = 0;
  self->needs_rereading = false;
}

void
tf_watched_path_free (TfWatchedPath *self)
{
  drop_all (self);
  g_clear_pointer (&self->pipe, tf_followed_file_free);
  g_hash_table_unref (self->kept_open);
  g_hash_table_unref (self->files);
  g_ptr_array_unref (self->open);
  tf_input_unref (self->input);
  g_clear_error (&self->error);
  g_free (self);
}

TfFollowedFile *
tf_watched_path_get_pipe (const TfWatchedPath *self)
{
  return tf_watched_path_has_ended (self) ? NULL : self->pipe;
}

bool
tf_watched_path_has_ended (const TfWatchedPath *self)
{
  return self->has_ended ||
         (self->pipe != NULL && (self->pipe->has_ended || self->pipe->has_failed_for_good));
}

/* Whether following can go on without the file that has @error. */
static bool
concerns_one_file (const TfWatchedPath *self, const GError *error)
{
  return self->is_folder && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED) &&
         !g_error_matches (error, TF_ERROR, TF_ERROR_MEMORY);
}

/* In a folder, one bad file is only a warning. */
static void
report (TfWatchedPath *self, const GError *error)
{
  if (concerns_one_file (self, error))
    tf_archive_add_error (&self->archive, error);
  else if (self->error == NULL)
    self->error = g_error_copy (error);
}

static void
move_to_archive (TfWatchedPath *self, TfFollowedFile *followed)
{
  TfRecording *recording = tf_followed_file_take (followed);

  self->context->has_news = true;
  if (recording == NULL)
    return;
  self->is_build |= tf_folder_is_build (recording);
  tf_archive_add (&self->archive, recording, &followed->retention,
                  self->is_folder && tf_folder_is_doubtful (recording));
}

static void
drop_file (TfWatchedPath *self, File *file)
{
  g_ptr_array_remove (self->open, file);
  g_clear_pointer (&file->followed, tf_followed_file_free);
  self->context->has_news = true;
}

static void
close_file (TfWatchedPath *self, File *file)
{
  tf_followed_file_end (file->followed);
  move_to_archive (self, file->followed);
  if (file->followed->error != NULL && file->is_listed)
    report (self, file->followed->error);
  file->was_log = file->followed->growth == TF_GROWTH_LOG;
  drop_file (self, file);
}

static void
open_file (TfWatchedPath *self, File *file)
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
  file->followed = tf_followed_file_new (self->context, fd,
                                         self->is_folder ? name : self->input->name, file->path);
  g_ptr_array_add (self->open, file);
}

/* If a log was cut back or overwritten, the records that it had still count. Any other file
 * replaces what it held. */
static void
read_file (TfWatchedPath *self, File *file)
{
  if (tf_followed_file_is_outdated (file->followed))
    {
      bool is_log = file->followed->growth == TF_GROWTH_LOG;

      if (is_log)
        {
          move_to_archive (self, file->followed);
          self->n_restarts++;
        }
      drop_file (self, file);
      if (file->is_listed)
        open_file (self, file);
      if (file->followed == NULL)
        return;
      tf_growing_file_skip_zeros (file->followed->bytes);
    }

  tf_followed_file_read (file->followed, true);
  if (file->followed->has_failed_for_good && !concerns_one_file (self, file->followed->error))
    report (self, file->followed->error);
}

static void
close_oldest (TfWatchedPath *self)
{
  File *oldest = NULL;

  for (guint i = 0; i < self->open->len; i++)
    {
      File *file = self->open->pdata[i];

      if ((oldest == NULL || file->status.st_mtime < oldest->status.st_mtime) &&
          !g_hash_table_contains (self->kept_open, file->path))
        oldest = file;
    }
  if (oldest != NULL &&
      (self->open->len > MAX_OPEN_FILES || time (NULL) - oldest->status.st_mtime > QUIET_SECONDS))
    close_file (self, oldest);
}

static void
visit (TfWatchedPath *self, const char *path)
{
  File seen = { .is_listed = true };
  File *file;

  if (stat (path, &seen.status) != 0 || !S_ISREG (seen.status.st_mode))
    return;
  file = g_hash_table_lookup (self->files, &seen);

  /* A closed file has changed, or else a new file has got the inode of a deleted one. */
  if (file != NULL && file->followed == NULL && !tf_file_is_unchanged (&file->status, &seen.status))
    {
      if (g_str_equal (file->path, path))
        {
          g_hash_table_add (self->kept_open, g_strdup (path));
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
      open_file (self, file);
    }
  file->status = seen.status;
  file->is_listed = true;
  file->lost_at = 0;
  tf_replace_string (&file->path, path);

  if (file->followed != NULL)
    {
      tf_replace_string (&file->followed->path, path);
      read_file (self, file);
    }
  if (self->open->len > USUAL_OPEN_FILES)
    close_oldest (self);
}

static bool
is_deleted (const File *file)
{
  struct stat status;

  return fstat (tf_growing_file_get_fd (file->followed->bytes), &status) == 0 &&
         status.st_nlink == 0;
}

/* A GHRFunc for the files that were deleted, moved away or replaced. Returns whether the file can
 * be forgotten. */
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
  if (file->followed == NULL)
    {
      self->needs_rereading |= is_replaced && !file->was_log;
      return TRUE;
    }

  if (file->followed->growth == TF_GROWTH_LOG)
    read_file (self, file);
  else if (is_replaced)
    drop_file (self, file);
  if (file->followed == NULL)
    return TRUE;

  if (file->lost_at == 0)
    {
      file->lost_at = time (NULL);
      if (is_replaced && is_deleted (file))
        self->n_restarts++;
    }
  if (time (NULL) - file->lost_at <= QUIET_SECONDS ||
      (!self->is_folder && file->followed->growth != TF_GROWTH_LOG))
    return FALSE;
  close_file (self, file);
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
      if (!self->pipe->has_failed_for_good)
        tf_followed_file_read (self->pipe, true);
      if (self->pipe->has_failed_for_good)
        report (self, self->pipe->error);
      return pass_error_on (self, error);
    }

  visit_all (self);

  /* One file cannot be taken out of the archive, so if it has changed, all are read again. */
  while (self->needs_rereading && self->error == NULL)
    {
      drop_all (self);
      visit_all (self);
    }
  return pass_error_on (self, error);
}

bool
tf_watched_path_end (TfWatchedPath *self, GError **error)
{
  if (!tf_watched_path_update (self, error))
    return false;

  if (self->pipe != NULL)
    {
      move_to_archive (self, self->pipe);
      if (self->pipe->error != NULL)
        report (self, self->pipe->error);
      g_clear_pointer (&self->pipe, tf_followed_file_free);
    }
  while (self->open->len > 0)
    {
      File *file = self->open->pdata[0];

      /* The new file after a rotation may still be empty. That must not be reported as an error. */
      if (!self->is_folder && self->archive.certain.recording != NULL &&
          file->followed->growth == TF_GROWTH_UNKNOWN)
        file->is_listed = false;
      close_file (self, file);
    }
  self->has_ended = true;
  return pass_error_on (self, error);
}

static size_t
count_followed (const TfWatchedPath *self)
{
  return self->pipe != NULL ? 1 : self->open->len;
}

static TfFollowedFile *
get_followed (const TfWatchedPath *self, size_t index)
{
  return self->pipe != NULL ? self->pipe : ((File *) self->open->pdata[index])->followed;
}

TfTimes
tf_watched_path_find_newest (TfWatchedPath *self)
{
  TfTimes newest = tf_archive_get_newest (&self->archive);

  for (size_t i = 0; i < count_followed (self); i++)
    newest = tf_times_get_later (newest, tf_followed_file_find_newest (get_followed (self, i)));
  return newest;
}

void
tf_watched_path_forget (TfWatchedPath *self, TfTimes newest)
{
  tf_archive_forget (&self->archive, newest, self->context->duration);
  for (size_t i = 0; i < count_followed (self); i++)
    tf_followed_file_forget (get_followed (self, i), newest);
}

/* Returns false if the file is skipped because it is no profile. */
static bool
collect_followed (const TfWatchedPath *self, TfFollowedFile *followed, TfTimes newest,
                  TfRecording **recording, TfWarnings *warnings)
{
  g_autoptr (TfRecording) preview = tf_followed_file_preview (followed, newest);

  if (preview != NULL)
    {
      if (self->is_build && tf_folder_is_doubtful (preview))
        return false;
      tf_load_append (recording, g_steal_pointer (&preview));
    }
  else if (followed->error != NULL)
    {
      if (self->is_folder && g_error_matches (followed->error, TF_ERROR, TF_ERROR_NOT_A_PROFILE))
        return false;
      tf_warnings_add (warnings, "%s", followed->error->message);
    }
  return true;
}

void
tf_watched_path_collect (TfWatchedPath *self, TfTimes newest, TfRecording **recording,
                         TfWarnings *warnings)
{
  size_t n_skipped = self->archive.n_skipped + self->n_irregular;

  for (size_t i = 0; i < count_followed (self); i++)
    {
      const TfRecording *whole = get_followed (self, i)->whole;

      if (whole != NULL && tf_folder_is_build (whole))
        self->is_build = true;
    }

  tf_archived_files_collect (&self->archive.certain, self->has_ended, recording);
  if (self->is_build)
    n_skipped += self->archive.doubtful.n_files;
  else
    tf_archived_files_collect (&self->archive.doubtful, self->has_ended, recording);
  tf_warnings_extend (warnings, &self->archive.warnings);

  for (size_t i = 0; i < count_followed (self); i++)
    if (!collect_followed (self, get_followed (self, i), newest, recording, warnings))
      n_skipped++;

  tf_folder_warn_of_skipped (warnings, self->input->name, n_skipped);
  if (self->n_restarts > 0)
    tf_warnings_add (
        warnings,
        tf_ngettext ("%s: was cut back or overwritten %zu time; what it held before still counts",
                     "%s: was cut back or overwritten %zu times; what it held before still counts",
                     self->n_restarts),
        self->input->name, self->n_restarts);
}
