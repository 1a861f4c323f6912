#include "gui/window/window-private.h"

#include "gui/settings.h"
#include "gui/widgets/helpers.h"
#include "gui/window/welcome.h"

#define WARM_UP_MILLISECONDS 700

G_DEFINE_FINAL_TYPE (TfWindow, tf_window, ADW_TYPE_APPLICATION_WINDOW)

TfPage *
tf_window_get_page (TfWindow *self)
{
  AdwTabPage *tab = self->tabs != NULL ? adw_tab_view_get_selected_page (self->tabs) : NULL;

  return tab != NULL ? TF_PAGE (adw_tab_page_get_child (tab)) : NULL;
}

TfDocument *
tf_window_get_document (TfWindow *self)
{
  TfPage *page = tf_window_get_page (self);

  return page != NULL ? tf_page_get_document (page) : NULL;
}

TfDocument *
tf_window_get_active (TfWindow *self)
{
  TfDocument *document = tf_window_get_document (self);

  return document != NULL ? tf_document_get_active (document, false) : NULL;
}

const TfScene *
tf_window_get_content (TfWindow *self)
{
  TfDocument *document = tf_window_get_document (self);

  return document != NULL && tf_document_get_why_empty (document) == NULL
             ? tf_document_get_scene (document)
             : NULL;
}

void
tf_window_show_toast (TfWindow *self, const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);
  AdwToast *toast = adw_toast_new (markup);

  adw_toast_set_timeout (toast, 3);
  adw_toast_overlay_add_toast (self->toasts, toast);
}

void
tf_window_show_failure (TfWindow *self, const char *heading, const GError *error)
{
  g_autofree char *message = tf_text_repair (tf_text (error->message));
  GtkWidget *dialog = adw_message_dialog_new (GTK_WINDOW (self), heading, message);

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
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

static void
sync_with_tab (TfWindow *self)
{
  TfDocument *document = tf_window_get_document (self);

  gtk_window_set_title (GTK_WINDOW (self),
                        document != NULL ? tf_document_get_title (document) : "Tailfire");
  tf_stack_show (self->stack, document != NULL ? "tabs" : "welcome");
  gtk_widget_set_visible (self->start_controls, document != NULL);
  gtk_widget_set_visible (self->view_switcher, document != NULL);
  gtk_widget_set_visible (self->end_controls, document != NULL);
  gtk_widget_set_sensitive (self->end_controls,
                            document != NULL && tf_document_get_recording (document) != NULL);

  tf_window_enable_action (self, "reload", document != NULL && tf_document_can_reload (document));
  tf_window_sync_navigation (self);
  tf_window_sync_options (self);
  tf_window_sync_comparing (self);
  tf_window_sync_panes (self);
  tf_window_sync_frame_actions (self);
  tf_window_sync_recording (self);
  tf_window_sync_exporting (self);
  tf_window_sync_copying (self);
  tf_window_sync_saving (self);
  tf_window_sync_live (self);
}

static void
on_document_changed (void *object, TfChange changes)
{
  if (changes & (TF_CHANGE_STATUS | TF_CHANGE_SELECTION))
    sync_with_tab (object);
}

static void
on_panes_changed (TfWindow *self)
{
  tf_window_sync_panes (self);
  tf_window_sync_copying (self);
}

static void
update_tab (void *tab, TfChange changes)
{
  adw_tab_page_set_loading (tab, tf_document_is_loading (tf_page_get_document (
                                     TF_PAGE (adw_tab_page_get_child (tab)))));
}

/* An input is worth remembering once it has proved to be a profile. */
static void
remember_input (TfDocument *document)
{
  const GPtrArray *inputs = tf_document_get_inputs (document);
  const TfInput *input = inputs->pdata[0];

  if (tf_document_get_recording (document) == NULL)
    return;
  g_signal_handlers_disconnect_by_func (document, remember_input, NULL);
  if (inputs->len == 1 && input->path != NULL)
    tf_settings_add_recent (input->path);
}

void
tf_window_open (TfWindow *self, GPtrArray *inputs, const TfOptions *options, TfStart start)
{
  /* The page comes first, because building it takes three times as long beside the readers. */
  TfPage *page = tf_page_new ();
  g_autoptr (TfDocument) document = tf_document_new (inputs, options, start);
  g_autofree char *tooltip = g_markup_escape_text (((const TfInput *) inputs->pdata[0])->name, -1);
  AdwTabPage *tab;

  tf_page_set_document (page, document);
  tab = adw_tab_view_append (self->tabs, GTK_WIDGET (page));
  adw_tab_page_set_title (tab, tf_document_get_title (document));
  adw_tab_page_set_tooltip (tab, tooltip);
  adw_tab_view_set_selected_page (self->tabs, tab);

  g_signal_connect_object (page, "panes-changed", G_CALLBACK (on_panes_changed), self,
                           G_CONNECT_SWAPPED);
  tf_document_watch (document, update_tab, tab);
  tf_document_watch (document, on_document_changed, self);
  g_signal_connect (document, "changed", G_CALLBACK (remember_input), NULL);
}

static void
on_page_detached (TfWindow *self, AdwTabPage *tab)
{
  TfDocument *document = tf_page_get_document (TF_PAGE (adw_tab_page_get_child (tab)));

  /* The tab bar may hold on to the page while its tab slides away. */
  tf_document_close (document);
  g_signal_handlers_disconnect_by_data (document, self);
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
  tf_document_reload (tf_window_get_document (data));
}

static gboolean
save_size (GtkWindow *window)
{
  int width;
  int height;

  gtk_window_get_default_size (window, &width, &height);
  g_settings_set (tf_settings_get (), "window-size", "(ii)", width, height);
  g_settings_set_boolean (tf_settings_get (), "window-maximized", gtk_window_is_maximized (window));
  return GTK_WINDOW_CLASS (tf_window_parent_class)->close_request (window);
}

static void
restore_size (GtkWindow *window)
{
  int width;
  int height;

  g_settings_get (tf_settings_get (), "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size (window, width, height);
  if (g_settings_get_boolean (tf_settings_get (), "window-maximized"))
    gtk_window_maximize (window);
}

/* The first page takes twice as long to build as later ones, for the classes of its widgets. An
 * empty window has the time. */
static gboolean
warm_up (void *data)
{
  TfWindow *self = data;

  self->warm_up_source = 0;
  if (tf_window_get_page (self) == NULL)
    g_object_unref (g_object_ref_sink (tf_page_new ()));
  return G_SOURCE_REMOVE;
}

static void
dispose (GObject *object)
{
  TfWindow *self = TF_WINDOW (object);

  if (self->tabs != NULL)
    g_signal_handlers_disconnect_by_data (self->tabs, self);
  self->tabs = NULL;
  g_clear_handle_id (&self->warm_up_source, g_source_remove);
  tf_window_close_chooser (self);
  g_clear_weak_pointer (&self->export_toast);

  G_OBJECT_CLASS (tf_window_parent_class)->dispose (object);
}

static void
tf_window_class_init (TfWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = dispose;
  GTK_WINDOW_CLASS (klass)->close_request = save_size;

  g_type_ensure (TF_TYPE_WELCOME);
  gtk_widget_class_set_template_from_resource (widget_class, TF_RESOURCE_PATH "/window/window.ui");
  gtk_widget_class_bind_template_child (widget_class, TfWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, start_controls);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, view_switcher);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, timeline_button);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, end_controls);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, compare_button);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, tabs_menu);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, pictures_menu);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, profiles_menu);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, tabs);
  gtk_widget_class_bind_template_child (widget_class, TfWindow, recent_menu);
  gtk_widget_class_bind_template_callback (widget_class, sync_with_tab);
  gtk_widget_class_bind_template_callback (widget_class, on_page_detached);

  /* Unlike an accelerator, a binding leaves the key to a text field that has the focus. */
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_v, GDK_CONTROL_MASK, "win.paste",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "win.copy-name",
                                       NULL);
  tf_window_class_init_navigation (widget_class);
}

static void
tf_window_init (TfWindow *self)
{
  static const GActionEntry actions[] = {
    { "close-tab", close_tab },
    { "reload", reload },
  };
  static const char *const settings[] = {
    "orientation",      "colors",      "order",        "thread-order", "change-colors",
    "change-threshold", "merge-sides", "shared-scale", "show-details",
  };

  gtk_widget_init_template (GTK_WIDGET (self));
  restore_size (GTK_WINDOW (self));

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

  tf_window_init_opening (self);
  tf_window_init_navigation (self);
  tf_window_init_options (self);
  tf_window_init_comparing (self);
  tf_window_init_panes (self);
  tf_window_init_frame_actions (self);
  tf_window_init_recording (self);
  tf_window_init_exporting (self);
  tf_window_init_copying (self);
  tf_window_init_saving (self);
  tf_window_init_live (self);
  sync_with_tab (self);
  self->warm_up_source = g_timeout_add (WARM_UP_MILLISECONDS, warm_up, self);
}

TfWindow *
tf_window_new (GtkApplication *application)
{
  return g_object_new (TF_TYPE_WINDOW, "application", application, NULL);
}
