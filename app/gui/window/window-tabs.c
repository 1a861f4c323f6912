/* Opens a profile in a new tab. */

#include "gui/window/window-private.h"

#include "gui/recent.h"
#include "gui/settings.h"

/* An input is worth remembering once it has proved to be a profile. */
static void
remember_input (TfLoader *loader)
{
  const GPtrArray *inputs = tf_loader_get_inputs (loader);
  const TfInput *input = inputs->pdata[0];

  g_signal_handlers_disconnect_by_func (loader, remember_input, NULL);
  if (inputs->len == 1 && input->path != NULL)
    tf_recent_add_input (input->path);
}

static TfPage *
take_page (TfWindow *self)
{
  if (self->spare_page != NULL)
    return g_steal_pointer (&self->spare_page);
  return g_object_ref_sink (tf_page_new ());
}

void
tf_window_add_tab (TfWindow *self, TfLoader *loader, const TfOptions *options,
                   TfInitialView initial)
{
  g_autoptr (TfOptions) no_options = tf_options_new ();
  const TfInput *first = tf_loader_get_inputs (loader)->pdata[0];
  g_autofree char *tooltip = g_markup_escape_text (first->name, -1);

  /* The page comes first, because building it takes three times as long beside the readers. */
  g_autoptr (TfPage) page = take_page (self);
  g_autoptr (TfViewState) state = tf_view_state_new (loader, options != NULL ? options : no_options,
                                                     initial, tf_settings_get_scene ());
  AdwTabPage *tab;

  tf_page_set_state (page, state, initial);
  tab = adw_tab_view_append (self->tabs, GTK_WIDGET (page));
  adw_tab_page_set_title (tab, tf_loader_get_title (loader));
  adw_tab_page_set_tooltip (tab, tooltip);
  adw_tab_view_set_selected_page (self->tabs, tab);

  g_object_bind_property (loader, "loading", tab, "loading", G_BINDING_SYNC_CREATE);
  g_signal_connect (loader, "notify::recording", G_CALLBACK (remember_input), NULL);
}
