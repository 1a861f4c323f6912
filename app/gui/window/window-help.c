/* The window's action that opens the manual at what is on screen. */

#include "gui/window/window-private.h"

#include "gui/dialogs/help-dialog.h"
#include "gui/model/scene-facts.h"

static const char *
choose_page (TfWindow *self)
{
  const TfScene *scene = tf_window_get_scene (self);

  if (tf_window_get_page (self) == NULL)
    return "guide-profile.md";
  if (tf_loader_is_following (tf_window_get_loader (self)))
    return "live.md";
  if (scene == NULL)
    return "formats.md";
  if (tf_tables_pane_shows_code (tf_page_get_tables_pane (tf_window_get_page (self))))
    return "recordings.md";
  if (tf_scene_get_recording (scene)->requests.length > 0)
    return "investigating.md";
  if (tf_scene_get_recording (scene)->timed_calls.length > 0)
    return "calls.md";
  if (scene->view->other.selection->has_thread_states)
    return "waits.md";
  if (scene->timeline != NULL || scene->has_templates)
    return "traces.md";
  return tf_scene_is_comparison (scene) ? "comparing.md" : "window.md";
}

static void
show_help (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_help_dialog_show (data, choose_page (data));
}

void
tf_window_init_help_actions (TfWindow *self)
{
  static const GActionEntry actions[] = { { "help", show_help } };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}
