/* The window's actions on what lies behind a profile: how it was recorded, its binaries and its
 * sources. */

#include "gui/window/window-private.h"

#include "gui/dialogs/modules-dialog.h"
#include "gui/dialogs/summary-dialog.h"
#include "gui/model/scene-facts.h"
#include "gui/settings.h"

static void
show_summary (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_summary_dialog_show (data, tf_window_get_recording (data));
}

static void
show_modules (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_modules_dialog_show (data, &tf_scene_get_recording (tf_window_get_scene (data))->modules);
}

static void
download_symbols (GSimpleAction *action, GVariant *parameter, void *data)
{
  TfViewState *state = tf_window_get_state (data);
  g_autoptr (GError) error = NULL;

  if (tf_debuginfod_get_servers () == NULL)
    {
      tf_fail (
          &error, TF_ERROR_USAGE,
          _ ("Set the variable DEBUGINFOD_URLS to the debuginfod server of your distribution or your team, and start Tailfire again."));
      tf_window_show_failure (data, _ ("No Symbol Server Is Set"), error);
    }
  else if (tf_options_has (tf_view_state_get_options (state), TF_OPTION_DEBUGINFOD, NULL))
    tf_loader_reload (tf_window_get_loader (data));
  else
    tf_view_state_add_option (state, TF_OPTION_DEBUGINFOD, "", NULL);
}

static const char *
get_first_path (GPtrArray *inputs)
{
  return ((const TfInput *) inputs->pdata[0])->path;
}

static void
use_symbols (TfWindow *self, GPtrArray *folders)
{
  if (tf_window_get_state (self) != NULL)
    tf_view_state_add_option (tf_window_get_state (self), TF_OPTION_SYMBOLS,
                              get_first_path (folders), NULL);
}

static void
choose_symbols (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_window_choose_inputs (data, _ ("Choose a Folder of Binaries or Debug Files"), TF_CHOOSE_FOLDER,
                           use_symbols);
}

static void
use_sources (TfWindow *self, GPtrArray *folders)
{
  g_autofree char *uri = g_filename_to_uri (get_first_path (folders), NULL, NULL);

  g_settings_set_string (tf_settings_get (), "source-folder", uri);
}

static void
choose_sources (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_window_choose_inputs (data, _ ("Choose the Source Folder"), TF_CHOOSE_FOLDER, use_sources);
}

static void
show_source (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_page_set_shows (tf_window_get_page (data), TF_PANE_TABLES, true);
  tf_tables_pane_show_source (tf_page_get_tables_pane (tf_window_get_page (data)));
}

static void
show_instructions (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_page_set_shows (tf_window_get_page (data), TF_PANE_TABLES, true);
  tf_tables_pane_show_instructions (tf_page_get_tables_pane (tf_window_get_page (data)));
}

static void
update_actions (TfWindow *self)
{
  const TfRecording *recording = tf_window_get_recording (self);
  const TfScene *scene = tf_window_get_scene (self);
  bool reads_binaries = recording != NULL && tf_loader_reads_binaries (tf_window_get_loader (self));

  tf_window_enable_action (self, "show-summary", recording != NULL);
  tf_window_enable_action (self, "choose-symbols", reads_binaries);
  tf_window_enable_action (self, "download-symbols", reads_binaries);
  tf_window_enable_action (self, "show-modules",
                           scene != NULL &&
                               tf_scene_get_recording (scene)->modules.list.length > 0);
  tf_window_enable_action (self, "show-source", scene != NULL && tf_scene_has_source_lines (scene));
  tf_window_enable_action (self, "show-instructions",
                           scene != NULL && tf_scene_has_instructions (scene));
}

void
tf_window_init_recording_actions (TfWindow *self)
{
  static const GActionEntry actions[] = {
    { "show-summary", show_summary },           { "choose-symbols", choose_symbols },
    { "choose-sources", choose_sources },       { "show-source", show_source },
    { "show-instructions", show_instructions }, { "show-modules", show_modules },
    { "download-symbols", download_symbols },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  tf_signal_group_watch (self->state_signals, G_CALLBACK (update_actions), self, "recording",
                         "scene", NULL);
  update_actions (self);
}
