/* The window's actions on what runs now: following, snapshots and servers. */

#include "gui/window/window-private.h"

#include "gui/dialogs/server-dialog.h"
#include "options/values.h"

static void
change_following (GSimpleAction *action, GVariant *value, void *data)
{
  if (g_variant_get_boolean (value))
    tf_loader_start_following (tf_window_get_loader (data));
  else
    tf_loader_stop_following (tf_window_get_loader (data));
}

static void
stop (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_loader_stop_following (tf_window_get_loader (data));
}

static void
change_pause (GSimpleAction *action, GVariant *value, void *data)
{
  tf_loader_set_paused (tf_window_get_loader (data), g_variant_get_boolean (value));
}

static void
change_duration (GSimpleAction *action, GVariant *value, void *data)
{
  const char *seconds = g_variant_get_string (value, NULL);
  int64_t nanoseconds = 0;

  if (g_str_equal (seconds, "0") || tf_parse_seconds (seconds, &nanoseconds, NULL))
    tf_loader_set_duration (tf_window_get_loader (data), nanoseconds);
}

static char *
name_snapshot (TfLoader *loader)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *time = g_date_time_format (now, "%T");

  /* Translators: the name of a snapshot, from that of a profile and the time of day. */
  return g_strdup_printf (_ ("%s at %s"), tf_loader_get_title (loader), time);
}

/* The new tab starts with the filters, but not with a base, which may be of this tab alone. */
static void
freeze (GSimpleAction *action, GVariant *parameter, void *data)
{
  TfViewState *state = tf_window_get_state (data);
  g_autoptr (TfOptions) options = tf_options_copy (tf_view_state_get_options (state));
  g_autofree char *name = name_snapshot (tf_window_get_loader (data));
  g_autoptr (TfLoader) loader = tf_loader_new_for_recording (name,
                                                             tf_view_state_get_recording (state));

  if (tf_options_has (options, TF_OPTION_BASE_INPUT, NULL))
    tf_options_replace (options, NULL, TF_STAGE_COMPARISON);
  tf_window_open (data, loader, options, (TfInitialView){ .kind = TF_VIEW_KIND_GRAPH });
}

static void
freeze_as_base (GSimpleAction *action, GVariant *parameter, void *data)
{
  TfViewState *state = tf_window_get_state (data);
  g_autofree char *name = name_snapshot (tf_window_get_loader (data));

  tf_view_state_set_base (state, (const char *const[]){ name, NULL },
                          tf_view_state_get_recording (state));
}

static void
open_jaeger (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_server_dialog_show (data, NULL);
}

static void
update_actions (TfWindow *self)
{
  TfLoader *loader = tf_window_get_loader (self);
  bool follows = loader != NULL && tf_loader_is_following (loader);
  bool is_running = follows && !tf_loader_is_stopping (loader);
  bool has_data = follows && tf_window_get_recording (self) != NULL;
  uint64_t duration = follows ? (uint64_t) tf_loader_get_duration (loader) : 0;

  tf_window_enable_action (self, "follow", loader != NULL && tf_loader_can_follow (loader));
  tf_window_enable_action (self, "stop", is_running);
  tf_window_enable_action (self, "pause", is_running);
  tf_window_enable_action (self, "last", is_running);
  tf_window_enable_action (self, "snapshot", has_data);
  tf_window_enable_action (self, "snapshot-as-base", has_data);

  tf_window_set_action_state (self, "follow", g_variant_new_boolean (follows));
  tf_window_set_action_state (self, "pause",
                              g_variant_new_boolean (follows && tf_loader_is_paused (loader)));
  tf_window_set_action_state (
      self, "last",
      g_variant_new_string (tf_fraction_format (duration, TF_NANOSECONDS_PER_SECOND, 9).text));
}

void
tf_window_init_live_actions (TfWindow *self)
{
  static const GActionEntry actions[] = {
    { "follow", NULL, NULL, "false", change_following },
    { "stop", stop },
    { "pause", NULL, NULL, "false", change_pause },
    { "last", NULL, "s", "'0'", change_duration },
    { "snapshot", freeze },
    { "snapshot-as-base", freeze_as_base },
    { "open-jaeger", open_jaeger },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  tf_signal_group_watch (self->loader_signals, G_CALLBACK (update_actions), self, "recording",
                         "can-follow", "following", "stopping", "paused", "duration", NULL);
  tf_signal_group_watch (self->state_signals, G_CALLBACK (update_actions), self, "recording", NULL);
  update_actions (self);
}
