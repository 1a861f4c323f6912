/* The window's actions that show or hide a pane of the page in front. */

#include "gui/window/window-private.h"

static void change_pane (GSimpleAction *action, GVariant *value, void *data);

static const GActionEntry actions[TF_N_PANES] = {
  [TF_PANE_THREADS] = { "show-threads", NULL, NULL, "false", change_pane },
  [TF_PANE_PERCENTILES] = { "show-percentiles", NULL, NULL, "false", change_pane },
  [TF_PANE_TABLES] = { "show-tables", NULL, NULL, "false", change_pane },
  [TF_PANE_DETAILS] = { "show-details", NULL, NULL, "false", change_pane },
};

static void
change_pane (GSimpleAction *action, GVariant *value, void *data)
{
  for (TfPane pane = 0; pane < TF_N_PANES; pane++)
    if (g_str_equal (actions[pane].name, g_action_get_name (G_ACTION (action))))
      tf_page_set_shows (tf_window_get_page (data), pane, g_variant_get_boolean (value));
}

static void
update_actions (TfWindow *self)
{
  TfPage *page = tf_window_get_page (self);
  bool has_data = tf_window_get_recording (self) != NULL;

  for (TfPane pane = 0; pane < TF_N_PANES; pane++)
    {
      tf_window_enable_action (self, actions[pane].name, has_data);
      tf_window_set_action_state (self, actions[pane].name,
                                  g_variant_new_boolean (has_data &&
                                                         tf_page_get_shows (page, pane)));
    }
}

void
tf_window_init_panes_actions (TfWindow *self)
{
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_group_connect_swapped (self->page_signals, "panes-changed", G_CALLBACK (update_actions),
                                  self);
  tf_signal_group_watch (self->state_signals, G_CALLBACK (update_actions), self, "recording", NULL);
  update_actions (self);
}
