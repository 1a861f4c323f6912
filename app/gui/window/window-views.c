/* The window's actions for coming back: saved views, closed tabs, and the tabs of the last time. */

#include "gui/window/window-private.h"

#include "gui/model/view-file.h"
#include "gui/recent.h"
#include "gui/settings.h"
#include "io/sandbox.h"

#define MAX_CLOSED_TABS 10

void
tf_window_open_view (TfWindow *self, const TfSavedView *view)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TfLoader) loader = NULL;
  g_autofree char *warning = NULL;

  if (!tf_saved_view_check_inputs (view, &warning, &error))
    {
      tf_window_show_failure (self, _ ("Could Not Open the View"), error);
      return;
    }
  loader = tf_saved_view_make_loader (view, warning);
  tf_window_add_tab (self, loader, view->options, tf_saved_view_get_initial_view (view));
}

static void
on_download_answered (TfWindow *self, const char *response, GObject *alert)
{
  if (g_str_equal (response, "download"))
    tf_window_open_view (self, g_object_get_data (alert, "tf-saved-view"));
}

/* A file may come from anyone, so a server is asked only once the user has seen which. This takes
 * over @view. */
static void
ask_to_download (TfWindow *self, TfSavedView *view, GStrv addresses)
{
  g_autofree char *list = g_strjoinv ("\n", addresses);
  g_autofree char *body = g_utf8_make_valid (list, -1);
  GtkWidget *alert = tf_alert_new (_ ("Download the Traces of This View?"), body);

  tf_alert_add_response (alert, "close", _ ("_Cancel"), false);
  tf_alert_add_response (alert, "download", _ ("_Download"), true);
  g_object_set_data_full (G_OBJECT (alert), "tf-saved-view", view,
                          (GDestroyNotify) tf_saved_view_free);
  g_signal_connect_object (alert, "response", G_CALLBACK (on_download_answered), self,
                           G_CONNECT_SWAPPED);
  tf_dialog_present (alert, GTK_WINDOW (self), NULL);
}

void
tf_window_open_view_file (TfWindow *self, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TfSavedView) view = tf_saved_view_read (path, &error);
  g_auto (GStrv) addresses = NULL;

  if (view == NULL)
    {
      tf_window_show_failure (self, _ ("Could Not Open the View"), error);
      return;
    }

  tf_recent_add_input (path);
  addresses = tf_saved_view_list_addresses (view);
  if (addresses[0] != NULL)
    ask_to_download (self, g_steal_pointer (&view), addresses);
  else
    tf_window_open_view (self, view);
}

/* A slip in the chooser must not replace the profile. */
static void
write_view (TfWindow *self, const char *chosen, void *view)
{
  g_autofree char *path = g_str_has_suffix (chosen, TF_VIEW_FILE_ENDING)
                              ? g_strdup (chosen)
                              : g_strconcat (chosen, TF_VIEW_FILE_ENDING, NULL);
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *text = g_strdup_printf (_ ("Saved “%s”"), name);
  g_autoptr (GError) error = NULL;

  if (!g_str_equal (path, chosen) && tf_sandbox_is_document (chosen))
    tf_fail (&error, TF_ERROR_OUTPUT, _ ("The name of a saved view must end in “%s”."),
             TF_VIEW_FILE_ENDING);
  else if (!g_str_equal (path, chosen) && g_file_test (path, G_FILE_TEST_EXISTS))
    tf_fail (&error, TF_ERROR_OUTPUT,
             _ ("“%s” exists already. Choose it by that name to replace it."), name);
  else
    tf_saved_view_write (view, path, &error);

  if (error == NULL)
    tf_window_show_toast (self, text);
  else
    tf_window_show_failure (self, _ ("Could Not Save"), error);
}

/* A view that is saved beside its profile can be moved along with it. Returns NULL if the profile
 * is no file. */
static char *
suggest_folder (const TfSavedView *view)
{
  const TfInput *input = view->inputs->len > 0 ? view->inputs->pdata[0] : NULL;

  return input != NULL && input->path != NULL ? g_path_get_dirname (input->path) : NULL;
}

static void
save_view (GSimpleAction *action, GVariant *parameter, void *data)
{
  TfViewState *state = tf_window_get_state (data);
  g_autoptr (TfSavedView) view = tf_saved_view_new_for_state (state);
  g_autofree char *folder = view != NULL ? suggest_folder (view) : NULL;
  TfSaveRequest request = {
    .title = _ ("Save View"),
    .accept_label = _ ("_Save"),
    .suffix = "",
    .ending = TF_VIEW_FILE_ENDING,
    .folder = folder,
    .write = write_view,
    .free_data = (GDestroyNotify) tf_saved_view_free,
  };

  if (view == NULL || !tf_saved_view_can_be_written (view) ||
      !tf_options_can_name_base (tf_view_state_get_options (state)))
    {
      tf_window_show_toast (data, _ ("This profile is in no file that a saved view could name"));
      return;
    }
  request.data = g_steal_pointer (&view);
  tf_window_choose_file_to_save (data, request);
}

static void
update_actions (TfWindow *self)
{
  g_auto (GStrv) last_tabs = g_settings_get_strv (tf_settings_get (), "last-tabs");

  tf_window_enable_action (self, "save-view", tf_window_get_recording (self) != NULL);
  tf_window_enable_action (self, "reopen-tab", self->closed_tabs->len > 0);
  tf_window_enable_action (self, "restore-tabs", last_tabs[0] != NULL && !self->has_restored_tabs);
}

static void
reopen_tab (GSimpleAction *action, GVariant *parameter, void *data)
{
  TfWindow *self = data;
  g_autoptr (TfSavedView) view = g_ptr_array_steal_index (self->closed_tabs,
                                                          self->closed_tabs->len - 1);

  tf_window_open_view (self, view);
  update_actions (self);
}

static void
restore_tabs (GSimpleAction *action, GVariant *parameter, void *data)
{
  TfWindow *self = data;
  g_autoptr (GPtrArray) views = tf_recent_get_last_tabs ();

  self->has_restored_tabs = true;
  for (guint i = 0; i < views->len; i++)
    tf_window_open_view (self, views->pdata[i]);
  update_actions (self);
}

void
tf_window_remember_closed_tab (TfWindow *self, TfPage *page)
{
  TfSavedView *view = tf_saved_view_new_for_state (tf_page_get_state (page));

  if (view == NULL)
    return;
  tf_recent_keep_view (view);
  g_ptr_array_add (self->closed_tabs, view);
  if (self->closed_tabs->len > MAX_CLOSED_TABS)
    g_ptr_array_remove_index (self->closed_tabs, 0);
  update_actions (self);
}

/* A window without tabs leaves those of the time before. */
void
tf_window_remember_open_tabs (TfWindow *self)
{
  g_autoptr (GPtrArray) views = g_ptr_array_new_with_free_func (
      (GDestroyNotify) tf_saved_view_free);

  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++)
    {
      TfPage *page = TF_PAGE (adw_tab_page_get_child (adw_tab_view_get_nth_page (self->tabs, i)));
      TfSavedView *view = tf_saved_view_new_for_state (tf_page_get_state (page));

      if (view != NULL)
        {
          tf_recent_keep_view (view);
          g_ptr_array_add (views, view);
        }
    }
  if (views->len > 0)
    tf_recent_set_last_tabs (views);
}

void
tf_window_init_views_actions (TfWindow *self)
{
  static const GActionEntry actions[] = {
    { "save-view", save_view },
    { "reopen-tab", reopen_tab },
    { "restore-tabs", restore_tabs },
  };

  self->closed_tabs = g_ptr_array_new_with_free_func ((GDestroyNotify) tf_saved_view_free);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect_object (tf_settings_get (), "changed::last-tabs", G_CALLBACK (update_actions),
                           self, G_CONNECT_SWAPPED);
  tf_signal_group_watch (self->state_signals, G_CALLBACK (update_actions), self, "recording", NULL);
  update_actions (self);
}
