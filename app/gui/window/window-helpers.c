/* What the groups of actions share: the tab in front, and ways to tell the user. */

#include "gui/window/window-private.h"

#include "gui/compat.h"

#define TOAST_SECONDS 3

TfPage *
tf_window_get_page (TfWindow *self)
{
  AdwTabPage *tab = self->tabs != NULL ? adw_tab_view_get_selected_page (self->tabs) : NULL;

  return tab != NULL ? TF_PAGE (adw_tab_page_get_child (tab)) : NULL;
}

TfViewState *
tf_window_get_state (TfWindow *self)
{
  TfPage *page = tf_window_get_page (self);

  return page != NULL ? tf_page_get_state (page) : NULL;
}

TfLoader *
tf_window_get_loader (TfWindow *self)
{
  TfViewState *state = tf_window_get_state (self);

  return state != NULL ? tf_view_state_get_loader (state) : NULL;
}

TfNavigator *
tf_window_get_navigator (TfWindow *self)
{
  TfViewState *state = tf_window_get_state (self);

  return state != NULL ? tf_view_state_get_active_navigator (state) : NULL;
}

TfRecording *
tf_window_get_recording (TfWindow *self)
{
  TfViewState *state = tf_window_get_state (self);

  return state != NULL ? tf_view_state_get_recording (state) : NULL;
}

TfScene *
tf_window_get_scene (TfWindow *self)
{
  TfViewState *state = tf_window_get_state (self);

  return state != NULL ? tf_view_state_get_scene (state) : NULL;
}

bool
tf_window_has_content (TfWindow *self)
{
  TfViewState *state = tf_window_get_state (self);

  return state != NULL && tf_view_state_has_content (state);
}

void
tf_window_copy (TfWindow *self, const char *text, const char *toast)
{
  tf_widget_copy_text (GTK_WIDGET (self), text);
  tf_window_show_toast (self, toast);
}

void
tf_window_show_toast (TfWindow *self, const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);
  AdwToast *toast = adw_toast_new (markup);

  adw_toast_set_timeout (toast, TOAST_SECONDS);
  adw_toast_overlay_add_toast (self->toasts, toast);
}

void
tf_window_show_failure (TfWindow *self, const char *heading, const GError *error)
{
  g_autofree char *message = tf_text_repair (tf_text (error->message));
  GtkWidget *dialog = tf_alert_new (heading, message);

  tf_alert_add_response (dialog, "close", _ ("_Close"), false);
  tf_dialog_present (dialog, GTK_WINDOW (self), NULL);
}

void
tf_window_enable_action (TfWindow *self, const char *name, bool is_enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (
                                   g_action_map_lookup_action (G_ACTION_MAP (self), name)),
                               is_enabled);
}

void
tf_window_set_action_state (TfWindow *self, const char *name, GVariant *state)
{
  g_simple_action_set_state (G_SIMPLE_ACTION (
                                 g_action_map_lookup_action (G_ACTION_MAP (self), name)),
                             state);
}
