#include "gui/window/window-private.h"

#include "gui/settings.h"
#include "gui/widgets/helpers.h"
#include "gui/window/welcome.h"

#define WARM_UP_MILLISECONDS 700

G_DEFINE_FINAL_TYPE (TfWindow, tf_window, ADW_TYPE_APPLICATION_WINDOW)

static void
update_header (TfWindow *self)
{
  TfLoader *loader = tf_window_get_loader (self);

  gtk_window_set_title (GTK_WINDOW (self),
                        loader != NULL ? tf_loader_get_title (loader) : "Tailfire");
  tf_stack_show (self->stack, loader != NULL ? "tabs" : "welcome");
  gtk_widget_set_visible (self->start_controls, loader != NULL);
  gtk_widget_set_visible (self->view_switcher, loader != NULL);
  gtk_widget_set_visible (self->end_controls, loader != NULL);
  gtk_widget_set_sensitive (self->end_controls,
                            loader != NULL && tf_loader_get_recording (loader) != NULL);
  tf_window_enable_action (self, "reload", loader != NULL && tf_loader_can_reload (loader));
}

static void
on_active_navigator_changed (TfWindow *self)
{
  g_signal_group_set_target (self->navigator_signals, tf_window_get_navigator (self));
}

static void
on_tab_selected (TfWindow *self)
{
  g_signal_group_set_target (self->loader_signals, tf_window_get_loader (self));
  g_signal_group_set_target (self->state_signals, tf_window_get_state (self));
  g_signal_group_set_target (self->page_signals, tf_window_get_page (self));
}

/* The tab bar may hold on to the page while its tab slides away. */
static void
on_page_detached (TfWindow *self, AdwTabPage *tab)
{
  TfPage *page = TF_PAGE (adw_tab_page_get_child (tab));

  tf_window_remember_closed_tab (self, page);
  tf_page_close (page);
}

static void
show_shortcuts (GSimpleAction *action, GVariant *parameter, void *data)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (TF_RESOURCE_PATH
                                                                  "/dialogs/shortcuts.ui");
  GMenuModel *shortcuts = G_MENU_MODEL (gtk_builder_get_object (builder, "shortcuts"));

  tf_dialog_present (tf_shortcuts_dialog_new (shortcuts), data, NULL);
}

static void
close_tab (GSimpleAction *action, GVariant *parameter, void *data)
{
  TfWindow *self = data;
  AdwTabPage *tab = adw_tab_view_get_selected_page (self->tabs);

  if (tab != NULL)
    adw_tab_view_close_page (self->tabs, tab);
  else
    gtk_window_close (GTK_WINDOW (self));
}

static void
reload (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_loader_reload (tf_window_get_loader (data));
}

static gboolean
close_request (GtkWindow *window)
{
  tf_window_save_size (TF_WINDOW (window));
  tf_window_remember_open_tabs (TF_WINDOW (window));
  return GTK_WINDOW_CLASS (tf_window_parent_class)->close_request (window);
}

/* Building a page takes several frames, and the first one twice as long, for the classes of its
 * widgets. An empty window has the time. */
static gboolean
warm_up (void *data)
{
  TfWindow *self = data;

  self->warm_up_source = 0;
  if (tf_window_get_page (self) == NULL)
    self->spare_page = g_object_ref_sink (tf_page_new ());
  return G_SOURCE_REMOVE;
}

/* An open file chooser holds a reference to the window, so this cannot wait for dispose(). */
static void
unrealize (GtkWidget *widget)
{
  g_cancellable_cancel (TF_WINDOW (widget)->choosing);
  GTK_WIDGET_CLASS (tf_window_parent_class)->unrealize (widget);
}

static void
size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GTK_WIDGET_CLASS (tf_window_parent_class)->size_allocate (widget, width, height, baseline);
  tf_window_adapt_to_size (TF_WINDOW (widget), width, height);
}

static void
dispose (GObject *object)
{
  TfWindow *self = TF_WINDOW (object);

  if (self->tabs != NULL)
    g_signal_handlers_disconnect_by_data (self->tabs, self);
  self->tabs = NULL;
  g_clear_handle_id (&self->warm_up_source, g_source_remove);
  g_clear_handle_id (&self->adapt_source, g_source_remove);
  g_clear_object (&self->spare_page);
  g_clear_object (&self->page_signals);
  g_clear_object (&self->loader_signals);
  g_clear_object (&self->state_signals);
  g_clear_object (&self->navigator_signals);
  g_clear_weak_pointer (&self->export_toast);

  G_OBJECT_CLASS (tf_window_parent_class)->dispose (object);
}

static void
finalize (GObject *object)
{
  g_ptr_array_unref (TF_WINDOW (object)->closed_tabs);

  G_OBJECT_CLASS (tf_window_parent_class)->finalize (object);
}

static void
tf_window_class_init (TfWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = dispose;
  G_OBJECT_CLASS (klass)->finalize = finalize;
  widget_class->size_allocate = size_allocate;
  widget_class->unrealize = unrealize;
  GTK_WINDOW_CLASS (klass)->close_request = close_request;

  g_type_ensure (TF_TYPE_WELCOME);
  gtk_widget_class_set_template_from_resource (widget_class, TF_RESOURCE_PATH "/window/window.ui");
  gtk_widget_class_bind_template_child (widget_class, TfWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, start_controls);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, view_switcher);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, timeline_button);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, end_controls);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, compare_button);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, compare_icon);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, compare_label);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, title_label);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, tabs_menu);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, pictures_menu);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, profiles_menu);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, tabs);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, recent_menu);
  gtk_widget_class_bind_template_callback (widget_class, on_tab_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_page_detached);

  /* Unlike an accelerator, a binding leaves the key to a text field that has the focus. */
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_v, GDK_CONTROL_MASK, "win.paste",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "win.copy-name",
                                       NULL);
  tf_window_class_add_navigation_keys (widget_class);
}

static void
tf_window_init (TfWindow *self)
{
  static const GActionEntry actions[] = {
    { "close-tab", close_tab },
    { "reload", reload },
    { "show-help-overlay", show_shortcuts },
  };
  static const char *const settings[] = {
    "orientation",   "colors",           "order",       "thread-order",
    "change-colors", "change-threshold", "merge-sides", "shared-scale",
  };

  gtk_widget_init_template (GTK_WIDGET (self));
  tf_window_restore_size (self);

  /* libadwaita 1.2 gives the arrow of a split button no name. */
  gtk_accessible_update_property (GTK_ACCESSIBLE (
                                      gtk_widget_get_last_child (GTK_WIDGET (self->open_button))),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  adw_split_button_get_dropdown_tooltip (self->open_button), -1);

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  for (size_t i = 0; i < G_N_ELEMENTS (settings); i++)
    {
      g_autoptr (GAction) action = g_settings_create_action (tf_settings_get (), settings[i]);

      g_action_map_add_action (G_ACTION_MAP (self), action);
    }

  self->page_signals = g_signal_group_new (TF_TYPE_PAGE);
  self->loader_signals = g_signal_group_new (TF_TYPE_LOADER);
  self->state_signals = g_signal_group_new (TF_TYPE_VIEW_STATE);
  self->navigator_signals = g_signal_group_new (TF_TYPE_NAVIGATOR);
  tf_signal_group_watch (self->state_signals, G_CALLBACK (on_active_navigator_changed), self,
                         "active-navigator", NULL);
  tf_signal_group_watch (self->loader_signals, G_CALLBACK (update_header), self, "recording",
                         "can-reload", NULL);
  update_header (self);

  tf_window_init_compare_actions (self);
  tf_window_init_copy_actions (self);
  tf_window_init_export_actions (self);
  tf_window_init_frame_actions (self);
  tf_window_init_help_actions (self);
  tf_window_init_live_actions (self);
  tf_window_init_navigation_actions (self);
  tf_window_init_open_actions (self);
  tf_window_init_options_actions (self);
  tf_window_init_panes_actions (self);
  tf_window_init_record_actions (self);
  tf_window_init_recording_actions (self);
  tf_window_init_save_actions (self);
  tf_window_init_views_actions (self);

  self->warm_up_source = g_timeout_add (WARM_UP_MILLISECONDS, warm_up, self);
}

TfWindow *
tf_window_new (GtkApplication *application)
{
  return g_object_new (TF_TYPE_WINDOW, "application", application, NULL);
}
