/* The window's actions that change the options of the tab in front. */

#include "gui/window/window-private.h"

#include "gui/dialogs/option-dialog.h"
#include "gui/model/comparing.h"
#include "gui/model/scene-facts.h"
#include "gui/page/chips.h"
#include "requests/join.h"

/* Each is an action with a boolean state: whether the option has this value. */
static const struct {
  const char *name;
  TfOption option;
  const char *value;
} switches[] = {
  { "invert", TF_OPTION_INVERT, "" },
  { "collapse-recursion", TF_OPTION_COLLAPSE_RECURSION, "" },
  { "strip-templates", TF_OPTION_STRIP_TEMPLATES, "" },
  { "merge-ids", TF_OPTION_MERGE_IDS, "" },
  { "merge-lambdas", TF_OPTION_MERGE_LAMBDAS, "" },
  { "merge-lines", TF_OPTION_MERGE_LINES, "" },
  { "only-my-code", TF_OPTION_ONLY_MY_CODE, "" },
  { "inline", TF_OPTION_INLINE, "" },
  { "wakers", TF_OPTION_WAKERS, "" },
  { "join", TF_OPTION_JOIN, "" },
  { "rank-unusual", TF_OPTION_RANK, "unusual" },
  { "split-threads", TF_OPTION_GROUP, "thread" },
  { "split-processes", TF_OPTION_GROUP, "process" },
};

static void
add_option (TfWindow *self, TfOption option, const char *value)
{
  g_autoptr (GError) error = NULL;

  if (!tf_view_state_add_option (tf_window_get_state (self), option, value, &error))
    tf_window_show_toast (self, error->message);
}

static void
change_switch (GSimpleAction *action, GVariant *value, void *data)
{
  for (size_t i = 0; i < G_N_ELEMENTS (switches); i++)
    {
      if (!g_str_equal (switches[i].name, g_action_get_name (G_ACTION (action))))
        continue;
      if (g_variant_get_boolean (value))
        add_option (data, switches[i].option, switches[i].value);
      else
        tf_view_state_remove_option (tf_window_get_state (data), switches[i].option,
                                     switches[i].value);
    }
}

static void
change_metric (GSimpleAction *action, GVariant *value, void *data)
{
  add_option (data, TF_OPTION_METRIC, g_variant_get_string (value, NULL));
}

static void
edit_option (GSimpleAction *action, GVariant *name, void *data)
{
  tf_option_dialog_show (data, tf_window_get_state (data),
                         tf_option_find (g_variant_get_string (name, NULL)));
}

static void
edit_time (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_option_dialog_show (data, tf_window_get_state (data),
                         tf_option_find (g_action_get_name (G_ACTION (action)) + strlen ("edit-")));
}

/* An empty value stands for all. */
static void
remove_option (GSimpleAction *action, GVariant *parameter, void *data)
{
  g_autofree char *name = NULL;
  g_autofree char *value = NULL;

  g_variant_get (parameter, "(s^ay)", &name, &value);
  if (tf_option_find (name) != TF_N_OPTIONS)
    tf_remove_filter (tf_window_get_state (data), tf_option_find (name),
                      value[0] != '\0' ? value : NULL);
}

static void
clear_filters (GSimpleAction *action, GVariant *parameter, void *data)
{
  TfViewState *state = tf_window_get_state (data);
  g_autoptr (TfOptions) options = tf_options_copy (tf_view_state_get_options (state));

  tf_chips_remove_all (options);

  /* If there was no chip to blame for an empty graph, it is the metric. */
  if (tf_options_equal (options, tf_view_state_get_options (state), TF_STAGE_ALL) &&
      tf_view_state_get_empty_reason (state) != TF_EMPTY_NONE)
    tf_options_remove (options, TF_OPTION_METRIC, NULL);
  tf_view_state_set_options (state, options, TF_GESTURE_NONE);
}

static void
check_all_threads (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_threads_pane_check_listed (tf_page_get_threads_pane (tf_window_get_page (data)), true);
}

static void
check_no_threads (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_threads_pane_check_listed (tf_page_get_threads_pane (tf_window_get_page (data)), false);
}

static const GActionEntry actions[] = {
  { "metric", NULL, "s", "''", change_metric }, { "edit-option", edit_option, "s" },
  { "remove-option", remove_option, "(say)" },  { "clear-filters", clear_filters },
  { "all-threads", check_all_threads },         { "no-threads", check_no_threads },
};

static const GActionEntry time_actions[] = {
  { "edit-time", edit_time },
  { "edit-base-time", edit_time },
};

static bool
can_switch (TfViewState *state, size_t index)
{
  const TfRecording *recording = tf_view_state_get_recording (state);
  const TfScene *scene = tf_view_state_get_scene (state);

  if (switches[index].option == TF_OPTION_INLINE)
    return tf_loader_reads_binaries (tf_view_state_get_loader (state));
  if (switches[index].option == TF_OPTION_WAKERS)
    return tf_recording_has_wakers (recording);
  if (switches[index].option == TF_OPTION_JOIN)
    return tf_recording_can_join (recording);
  if (switches[index].option == TF_OPTION_RANK)
    return scene != NULL && tf_scene_get_unit_rule (scene).kind == TF_UNIT_SLICE;
  if (switches[index].option == TF_OPTION_MERGE_LAMBDAS)
    return scene != NULL && scene->has_lambda_numbers;
  if (switches[index].option == TF_OPTION_MERGE_LINES)
    return scene != NULL && scene->has_lines_in_names;
  if (switches[index].option == TF_OPTION_MERGE_IDS)
    return recording->spans.length > 0;
  if (switches[index].option != TF_OPTION_GROUP)
    return true;
  return g_str_equal (switches[index].value, "thread") ? recording->threads.length > 0
                                                       : tf_recording_has_processes (recording);
}

static void
update_actions (TfWindow *self)
{
  TfViewState *state = tf_window_get_state (self);
  const TfRecording *recording = tf_window_get_recording (self);
  const TfScene *scene = tf_window_get_scene (self);
  g_autofree char *metric = scene != NULL ? tf_metric_get_selector (tf_scene_get_recording (scene),
                                                                    tf_scene_get_metric_id (scene))
                                          : g_strdup ("");

  for (size_t i = 0; i < G_N_ELEMENTS (actions); i++)
    tf_window_enable_action (self, actions[i].name, recording != NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (time_actions); i++)
    tf_window_enable_action (self, time_actions[i].name,
                             scene != NULL &&
                                 tf_scene_get_recording (scene)->start_time != TF_NO_TIME);
  tf_window_set_action_state (self, "metric", g_variant_new_string (metric));

  for (size_t i = 0; i < G_N_ELEMENTS (switches); i++)
    {
      bool is_on = recording != NULL && tf_options_has (tf_view_state_get_options (state),
                                                        switches[i].option, switches[i].value);

      tf_window_enable_action (self, switches[i].name,
                               is_on || (recording != NULL && can_switch (state, i)));
      tf_window_set_action_state (self, switches[i].name, g_variant_new_boolean (is_on));
    }
}

void
tf_window_init_options_actions (TfWindow *self)
{
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_action_map_add_action_entries (G_ACTION_MAP (self), time_actions, G_N_ELEMENTS (time_actions),
                                   self);
  for (size_t i = 0; i < G_N_ELEMENTS (switches); i++)
    g_action_map_add_action_entries (G_ACTION_MAP (self),
                                     &(GActionEntry){ switches[i].name, NULL, NULL, "false",
                                                      change_switch },
                                     1, self);
  tf_signal_group_watch (self->state_signals, G_CALLBACK (update_actions), self, "recording",
                         "options", "scene", NULL);
  update_actions (self);
}
