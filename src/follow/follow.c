#include "follow/follow.h"

#include "options/values.h"

#define INTERVAL G_TIME_SPAN_SECOND
#define REACTION_TIME (50 * G_TIME_SPAN_MILLISECOND)

/* Ctrl+C stops the writer of a pipe too, which then has its last records to send. */
#define GRACE_TIME G_TIME_SPAN_SECOND

/* Snapshots of a large profile become rarer, so that they take no more than a quarter of the time.
 */
#define REST_FACTOR 3

void
tf_follow_options_add_to_context (TfFollowOptions *options, GOptionContext *context)
{
  const GOptionEntry entries[] = {
    { "follow", 'f', 0, G_OPTION_ARG_NONE, &options->follows,
      N_ ("Keep reading the inputs while they grow") },
    { "last", 0, 0, G_OPTION_ARG_STRING, &options->last,
      N_ ("With --follow, keep only the last seconds"), N_ ("SECONDS") },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
}

bool
tf_follow_options_finish (TfFollowOptions *options, int64_t *duration, GError **error)
{
  g_autofree char *last = g_steal_pointer (&options->last);

  *duration = 0;
  if (last != NULL && !options->follows)
    return tf_fail (error, TF_ERROR_USAGE, _ ("--last needs --follow"));
  if (last == NULL || tf_parse_seconds (last, duration, error))
    return true;
  g_prefix_error (error, "--last: ");
  return false;
}

static void
wait_until (TfFollower *follower, const TfFollowControl *control, int64_t deadline,
            GCancellable *cancellable)
{
  int64_t duration = control->duration;
  bool is_paused = control->is_paused;

  while (g_get_monotonic_time () + G_TIME_SPAN_MILLISECOND < deadline && !control->is_stopped &&
         control->duration == duration && control->is_paused == is_paused &&
         !tf_follower_has_ended (follower) && !g_cancellable_is_cancelled (cancellable))
    tf_follower_listen (follower, MIN (deadline, g_get_monotonic_time () + REACTION_TIME));
}

static bool
show_snapshot (TfFollower *follower, TfFollowListener listener, GError **error)
{
  g_auto (TfWarnings) warnings = { 0 };
  g_autoptr (GError) cause = NULL;
  g_autoptr (TfRecording) snapshot = tf_follower_snapshot (follower, &warnings, &cause);

  if (cause == NULL)
    return listener.show (snapshot, &warnings, listener.data, error);
  g_propagate_error (error, g_steal_pointer (&cause));
  return false;
}

/* A graph that has stopped changing looks like one of an idle program, so the message has to tell.
 */
static bool
update (TfFollower *follower, bool has_begun, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (tf_follower_update (follower, &cause))
    return true;
  if (g_error_matches (cause, TF_ERROR, TF_ERROR_MEMORY))
    return tf_fail (error, TF_ERROR_MEMORY,
                    _ ("%s; following has ended, and --last would keep only the last seconds"),
                    cause->message);
  if (has_begun && cause->domain == TF_ERROR)
    return tf_fail (error, (TfError) cause->code, _ ("%s; following has ended"), cause->message);
  g_propagate_error (error, g_steal_pointer (&cause));
  return false;
}

TfRecording *
tf_follow (GPtrArray *inputs, const TfReadSettings *settings, TfFollowListener listener,
           TfProgress *progress, TfWarnings *warnings, GCancellable *cancellable, GError **error)
{
  g_autoptr (TfFollower) follower = tf_follower_new (inputs, settings, progress, cancellable,
                                                     error);
  const TfFollowControl *control = listener.control;
  int64_t rest = 0;
  bool is_first = true;

  if (follower == NULL)
    return NULL;
  tf_follower_let_traces_settle (follower);

  /* A short-lived writer should get to finish before the first snapshot is made. */
  if (tf_follower_has_open_pipe (follower))
    rest = INTERVAL / 2;

  for (;; is_first = false)
    {
      int64_t start;

      tf_follower_set_duration (follower, control->duration);
      wait_until (follower, control, g_get_monotonic_time () + rest, cancellable);
      tf_follower_set_duration (follower, control->duration);
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      if (control->is_stopped)
        break;
      if (!update (follower, !is_first, error))
        return NULL;
      if (tf_follower_has_ended (follower))
        break;

      start = g_get_monotonic_time ();
      if (listener.show != NULL && !control->is_paused &&
          (is_first || tf_follower_has_news (follower)) &&
          !show_snapshot (follower, listener, error))
        return NULL;
      rest = g_get_monotonic_time () - start;
      rest = MAX (INTERVAL - rest, rest * REST_FACTOR);
    }

  if (tf_follower_has_open_pipe (follower))
    tf_follower_listen (follower, g_get_monotonic_time () + GRACE_TIME);
  return tf_follower_finish (follower, warnings, error);
}
