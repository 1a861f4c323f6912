#include "follow/follower.h"

#include "follow/watched-path.h"
#include "import/load.h"

#include <poll.h>

struct TfFollower {
  TfFollowContext context;
  GPtrArray *inputs;
  GPtrArray *paths; /* a TfWatchedPath for each input */
};

TfFollower *
tf_follower_new (GPtrArray *inputs, const TfReadSettings *settings, TfProgress *progress,
                 GCancellable *cancellable, GError **error)
{
  g_autoptr (TfFollower) self = g_new (TfFollower, 1);

  *self = (TfFollower){
    .context = { .settings = *settings, .progress = progress, .cancellable = cancellable },
    .inputs = g_ptr_array_ref (inputs),
    .paths = g_ptr_array_new_with_free_func ((GDestroyNotify) tf_watched_path_free),
  };
  tf_read_settings_complete (&self->context.settings);
  self->context.settings.watch = (TfDownloadWatch){ progress, cancellable };

  for (guint i = 0; i < inputs->len; i++)
    {
      TfWatchedPath *path = tf_watched_path_new (&self->context, inputs->pdata[i], error);

      if (path == NULL)
        return NULL;
      g_ptr_array_add (self->paths, path);
    }
  return g_steal_pointer (&self);
}

void
tf_follower_free (TfFollower *self)
{
  g_ptr_array_unref (self->paths);
  g_ptr_array_unref (self->inputs);
  g_free (self);
}

void
tf_follower_set_duration (TfFollower *self, int64_t nanoseconds)
{
  self->context.has_news |= self->context.duration != nanoseconds;
  self->context.duration = nanoseconds;
}

void
tf_follower_let_traces_settle (TfFollower *self)
{
  self->context.lets_traces_settle = true;
}

void
tf_follower_listen (TfFollower *self, int64_t deadline)
{
  g_autofree struct pollfd *pipes = g_new (struct pollfd, self->paths->len);
  int64_t left;

  do
    {
      for (guint i = 0; i < self->paths->len; i++)
        {
          const TfFollowedFile *file = tf_watched_path_get_pipe (self->paths->pdata[i]);

          pipes[i] = (struct pollfd){ file != NULL ? tf_growing_file_get_fd (file->bytes) : -1,
                                      POLLIN };
        }
      left = (deadline - g_get_monotonic_time ()) / G_TIME_SPAN_MILLISECOND;
      if (tf_follower_has_ended (self) || poll (pipes, self->paths->len, (int) MAX (left, 0)) <= 0)
        return;

      for (guint i = 0; i < self->paths->len; i++)
        if (pipes[i].revents != 0)
          tf_followed_file_read (tf_watched_path_get_pipe (self->paths->pdata[i]), false);
    }
  while (left > 0);
}

/* Drops what is older than the duration to keep. Returns the times of the newest data. */
static TfTimes
forget (TfFollower *self)
{
  TfTimes newest = { 0 };

  for (guint i = 0; i < self->paths->len; i++)
    newest = tf_times_get_later (newest, tf_watched_path_find_newest (self->paths->pdata[i]));
  for (guint i = 0; i < self->paths->len; i++)
    tf_watched_path_forget (self->paths->pdata[i], newest);
  return newest;
}

bool
tf_follower_update (TfFollower *self, GError **error)
{
  for (guint i = 0; i < self->paths->len; i++)
    if (!tf_watched_path_update (self->paths->pdata[i], error))
      return false;
  if (self->context.has_news)
    forget (self);
  return true;
}

bool
tf_follower_has_open_pipe (const TfFollower *self)
{
  for (guint i = 0; i < self->paths->len; i++)
    if (tf_watched_path_get_pipe (self->paths->pdata[i]) != NULL)
      return true;
  return false;
}

bool
tf_follower_has_ended (const TfFollower *self)
{
  for (guint i = 0; i < self->paths->len; i++)
    if (!tf_watched_path_has_ended (self->paths->pdata[i]))
      return false;
  return true;
}

bool
tf_follower_has_news (const TfFollower *self)
{
  return self->context.has_news;
}

static TfRecording *
collect (TfFollower *self, bool may_be_empty, TfWarnings *warnings, GError **error)
{
  g_autoptr (TfRecording) recording = NULL;
  g_auto (TfWarnings) own = { 0 };
  TfTimes newest = forget (self);

  self->context.has_news = false;
  for (guint i = 0; i < self->paths->len; i++)
    tf_watched_path_collect (self->paths->pdata[i], newest, &recording, &own);
  if (recording != NULL && self->context.duration > 0)
    tf_recording_compact (&recording);

  if (!(may_be_empty && (recording == NULL || tf_recording_is_empty (recording))) &&
      tf_load_complete (recording, self->inputs, error))
    {
      tf_warnings_extend (&recording->warnings, &own);
      return g_steal_pointer (&recording);
    }
  if (recording != NULL)
    tf_warnings_extend (warnings, &recording->warnings);
  tf_warnings_extend (warnings, &own);
  return NULL;
}

TfRecording *
tf_follower_snapshot (TfFollower *self, TfWarnings *warnings, GError **error)
{
  return collect (self, true, warnings, error);
}

TfRecording *
tf_follower_finish (TfFollower *self, TfWarnings *warnings, GError **error)
{
  for (guint i = 0; i < self->paths->len; i++)
    if (!tf_watched_path_end (self->paths->pdata[i], error))
      return NULL;
  return collect (self, false, warnings, error);
}
