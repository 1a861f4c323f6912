/* The window's size, and how its header bar and its pages adapt to it. */

#include "gui/window/window-private.h"

#include "gui/settings.h"

/* In a narrower window, Compare With is only an icon. */
#define MIN_WIDTH_FOR_LABEL 940

/* In a narrower one, the title would shrink to a letter or two. */
#define MIN_WIDTH_FOR_TITLE 800

void
tf_window_save_size (TfWindow *self)
{
  GtkWindow *window = GTK_WINDOW (self);
  int width;
  int height;

  gtk_window_get_default_size (window, &width, &height);
  g_settings_set (tf_settings_get (), "window-size", "(ii)", width, height);
  g_settings_set_boolean (tf_settings_get (), "window-maximized", gtk_window_is_maximized (window));
}

void
tf_window_restore_size (TfWindow *self)
{
  GtkWindow *window = GTK_WINDOW (self);
  int width;
  int height;

  g_settings_get (tf_settings_get (), "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size (window, width, height);
  if (g_settings_get_boolean (tf_settings_get (), "window-maximized"))
    gtk_window_maximize (window);
}

static gboolean
adapt (void *data)
{
  TfWindow *self = data;
  int width = gtk_widget_get_width (GTK_WIDGET (self));

  self->adapt_source = 0;
  gtk_widget_set_visible (self->title_label, width >= MIN_WIDTH_FOR_TITLE);
  gtk_widget_set_visible (self->compare_label, width >= MIN_WIDTH_FOR_LABEL);
  gtk_widget_set_visible (self->compare_icon, width < MIN_WIDTH_FOR_LABEL);
  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++)
    tf_page_update_panes (
        TF_PAGE (adw_tab_page_get_child (adw_tab_view_get_nth_page (self->tabs, i))));
  return G_SOURCE_REMOVE;
}

/* libadwaita 1.2 has no breakpoints, and nothing may be shown or hidden while sizes are being
 * allocated. */
void
tf_window_adapt_to_size (TfWindow *self, int width, int height)
{
  if (width == self->adapted_width && height == self->adapted_height)
    return;
  self->adapted_width = width;
  self->adapted_height = height;
  if (self->adapt_source == 0)
    self->adapt_source = g_idle_add (adapt, self);
}
