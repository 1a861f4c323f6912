#include "gui/compat.h"

#include "base/i18n.h"

#define HAS_FILE_DIALOG GTK_CHECK_VERSION (4, 10, 0)
#define HAS_WIDGET_GET_COLOR GTK_CHECK_VERSION (4, 10, 0)
#define HAS_ADW_DIALOG ADW_CHECK_VERSION (1, 5, 0)
#define HAS_SHORTCUTS_DIALOG ADW_CHECK_VERSION (1, 8, 0)

static gboolean
name_menu_item (GSignalInvocationHint *hint, guint n_values, const GValue *values, void *data)
{
  GObject *widget = g_value_get_object (&values[0]);
  g_autofree char *text = NULL;

  if (!g_str_equal (G_OBJECT_TYPE_NAME (widget), "GtkModelButton"))
    return TRUE;

  g_object_get (widget, "text", &text, NULL);
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
  return TRUE;
}

/* GTK 4.22 labels a menu's items with a widget that screen readers cannot see, which leaves them
 * without a name. From now on, each gets its text as one when it is shown. */
void
tf_compat_init (void)
{
  g_autoptr (GTypeClass) widget_class = g_type_class_ref (GTK_TYPE_WIDGET);

  g_signal_add_emission_hook (g_signal_lookup ("map", G_TYPE_FROM_CLASS (widget_class)), 0,
                              name_menu_item, NULL, NULL);
}

void
tf_widget_get_color (GtkWidget *widget, GdkRGBA *color)
{
#if HAS_WIDGET_GET_COLOR
  gtk_widget_get_color (widget, color);
#else
  gtk_style_context_get_color (gtk_widget_get_style_context (widget), color);
#endif
}

/* With gdk_clipboard_set_text(), GTK 4.8 on X11 waits for ever once another program pastes a few
 * hundred kilobytes. Bytes are written without blocking. */
void
tf_widget_copy_text (GtkWidget *widget, const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  GdkContentProvider *formats[] = {
    gdk_content_provider_new_for_bytes ("text/plain;charset=utf-8", bytes),
    gdk_content_provider_new_for_bytes ("text/plain", bytes),
  };
  g_autoptr (GdkContentProvider) content = gdk_content_provider_new_union (formats,
                                                                           G_N_ELEMENTS (formats));

  gdk_clipboard_set_content (gtk_widget_get_clipboard (widget), content);
}

/* Dialogs */

static void
present_window (GtkWindow *window, GtkWindow *parent, GtkWidget *focus)
{
  gtk_window_set_transient_for (window, parent);
  gtk_window_set_modal (window, TRUE);
  gtk_window_set_destroy_with_parent (window, TRUE);
  gtk_window_present (window);
  if (focus != NULL)
    gtk_widget_grab_focus (focus);
}

/* Without a portal, GTK 4.22 crashes if its chooser is closed while that looks up its folder. A
 * chooser is modal, so its parent closes only when the program quits, and it can be left alone. */
static bool
must_be_left_open (GtkWindow *window)
{
  return HAS_FILE_DIALOG && g_str_equal (G_OBJECT_TYPE_NAME (window), "GtkFileChooserDialog");
}

static void
close_windows_over (GtkWindow *parent)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *each = windows; each != NULL; each = each->next)
    {
      if (gtk_window_get_transient_for (each->data) != parent)
        continue;
      if (must_be_left_open (each->data))
        gtk_window_set_transient_for (each->data, NULL);
      else
        gtk_window_close (each->data);
    }
}

#if HAS_ADW_DIALOG

GtkWidget *
tf_dialog_new (const char *title, GtkWidget *content, int width, int height)
{
  return g_object_new (ADW_TYPE_DIALOG, "title", title, "child", content, "content-width", width,
                       "content-height", height, NULL);
}

GtkWidget *
tf_preferences_dialog_new (AdwPreferencesPage *page, int height)
{
  GtkWidget *dialog = g_object_new (ADW_TYPE_PREFERENCES_DIALOG, "content-height", height, NULL);

  adw_preferences_dialog_add (ADW_PREFERENCES_DIALOG (dialog), page);
  return dialog;
}

GtkWidget *
tf_about_dialog_new (void)
{
  return GTK_WIDGET (adw_about_dialog_new ());
}

GtkWidget *
tf_alert_new (const char *heading, const char *body)
{
  return GTK_WIDGET (adw_alert_dialog_new (heading, body));
}

void
tf_alert_add_response (GtkWidget *alert, const char *id, const char *label, bool is_suggested)
{
  adw_alert_dialog_add_response (ADW_ALERT_DIALOG (alert), id, label);
  if (is_suggested)
    adw_alert_dialog_set_response_appearance (ADW_ALERT_DIALOG (alert), id, ADW_RESPONSE_SUGGESTED);
}

void
tf_alert_set_response_enabled (GtkWidget *alert, const char *id, bool is_enabled)
{
  adw_alert_dialog_set_response_enabled (ADW_ALERT_DIALOG (alert), id, is_enabled);
}

void
tf_dialog_present (GtkWidget *dialog, GtkWindow *parent, GtkWidget *focus)
{
  /* Before libadwaita 1.8, the shortcuts are still a window. */
  if (GTK_IS_WINDOW (dialog))
    {
      present_window (GTK_WINDOW (dialog), parent, focus);
      return;
    }
  if (focus != NULL)
    adw_dialog_set_focus (ADW_DIALOG (dialog), focus);
  adw_dialog_present (ADW_DIALOG (dialog), GTK_WIDGET (parent));
}

void
tf_dialog_close (GtkWidget *content)
{
  adw_dialog_close (ADW_DIALOG (gtk_widget_get_ancestor (content, ADW_TYPE_DIALOG)));
}

void
tf_dialog_close_all (GtkWindow *window)
{
  g_autoptr (GListModel) dialogs = adw_application_window_get_dialogs (
      ADW_APPLICATION_WINDOW (window));

  for (guint i = g_list_model_get_n_items (dialogs); i > 0; i--)
    {
      g_autoptr (AdwDialog) dialog = g_list_model_get_item (dialogs, i - 1);

      adw_dialog_force_close (dialog);
    }
  close_windows_over (window);
}

#else

GtkWidget *
tf_dialog_new (const char *title, GtkWidget *content, int width, int height)
{
  GtkWidget *window = g_object_new (ADW_TYPE_WINDOW, "title", title, "content", content,
                                    "default-width", width, "default-height", height, "resizable",
                                    height > 0, NULL);
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (keys),
                                        gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape,
                                                                                  0),
                                                          gtk_named_action_new ("window.close")));
  gtk_widget_add_controller (window, keys);
  return window;
}

GtkWidget *
tf_preferences_dialog_new (AdwPreferencesPage *page, int height)
{
  GtkWidget *window = g_object_new (ADW_TYPE_PREFERENCES_WINDOW, "search-enabled", FALSE,
                                    "default-height", height, NULL);

  adw_preferences_window_add (ADW_PREFERENCES_WINDOW (window), page);
  return window;
}

GtkWidget *
tf_about_dialog_new (void)
{
  return adw_about_window_new ();
}

GtkWidget *
tf_alert_new (const char *heading, const char *body)
{
  return adw_message_dialog_new (NULL, heading, body);
}

void
tf_alert_add_response (GtkWidget *alert, const char *id, const char *label, bool is_suggested)
{
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (alert), id, label);
  if (is_suggested)
    adw_message_dialog_set_response_appearance (ADW_MESSAGE_DIALOG (alert), id,
                                                ADW_RESPONSE_SUGGESTED);
}

void
tf_alert_set_response_enabled (GtkWidget *alert, const char *id, bool is_enabled)
{
  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (alert), id, is_enabled);
}

void
tf_dialog_present (GtkWidget *dialog, GtkWindow *parent, GtkWidget *focus)
{
  present_window (GTK_WINDOW (dialog), parent, focus);
}

void
tf_dialog_close (GtkWidget *content)
{
  gtk_window_close (GTK_WINDOW (gtk_widget_get_root (content)));
}

void
tf_dialog_close_all (GtkWindow *window)
{
  close_windows_over (window);
}

#endif

/* Keyboard shortcuts */

static char *
get_menu_text (GMenuModel *menu, int index, const char *attribute)
{
  char *text = NULL;

  g_menu_model_get_item_attribute (menu, index, attribute, "s", &text);
  return text;
}

#if HAS_SHORTCUTS_DIALOG

GtkWidget *
tf_shortcuts_dialog_new (GMenuModel *shortcuts)
{
  AdwDialog *dialog = adw_shortcuts_dialog_new ();

  for (int i = 0; i < g_menu_model_get_n_items (shortcuts); i++)
    {
      g_autoptr (GMenuModel) items = g_menu_model_get_item_link (shortcuts, i, G_MENU_LINK_SECTION);
      g_autofree char *heading = get_menu_text (shortcuts, i, G_MENU_ATTRIBUTE_LABEL);
      AdwShortcutsSection *section = adw_shortcuts_section_new (heading);

      for (int item = 0; item < g_menu_model_get_n_items (items); item++)
        {
          g_autofree char *title = get_menu_text (items, item, G_MENU_ATTRIBUTE_LABEL);
          g_autofree char *keys = get_menu_text (items, item, "accel");

          adw_shortcuts_section_add (section, adw_shortcuts_item_new (title, keys));
        }
      adw_shortcuts_dialog_add (ADW_SHORTCUTS_DIALOG (dialog), section);
    }
  return GTK_WIDGET (dialog);
}

#else

static void
append_property (GString *xml, const char *name, GMenuModel *menu, int index, const char *attribute)
{
  g_autofree char *text = get_menu_text (menu, index, attribute);
  g_autofree char *element = g_markup_printf_escaped ("<property name='%s'>%s</property>", name,
                                                      text);

  g_string_append (xml, element);
}

/* Only GtkBuilder can fill a GtkShortcutsWindow. */
GtkWidget *
tf_shortcuts_dialog_new (GMenuModel *shortcuts)
{
  g_autoptr (GString) xml = g_string_new (
      "<interface><object class='GtkShortcutsWindow' id='window'>"
      "<child><object class='GtkShortcutsSection'>"
      "<property name='section-name'>shortcuts</property>"
      "<property name='max-height'>12</property>");
  g_autoptr (GtkBuilder) builder = NULL;

  for (int i = 0; i < g_menu_model_get_n_items (shortcuts); i++)
    {
      g_autoptr (GMenuModel) items = g_menu_model_get_item_link (shortcuts, i, G_MENU_LINK_SECTION);

      g_string_append (xml, "<child><object class='GtkShortcutsGroup'>");
      append_property (xml, "title", shortcuts, i, G_MENU_ATTRIBUTE_LABEL);
      for (int item = 0; item < g_menu_model_get_n_items (items); item++)
        {
          g_string_append (xml, "<child><object class='GtkShortcutsShortcut'>");
          append_property (xml, "title", items, item, G_MENU_ATTRIBUTE_LABEL);
          append_property (xml, "accelerator", items, item, "accel");
          g_string_append (xml, "</object></child>");
        }
      g_string_append (xml, "</object></child>");
    }
  g_string_append (xml, "</object></child></object></interface>");

  builder = gtk_builder_new_from_string (xml->str, (gssize) xml->len);
  return GTK_WIDGET (gtk_builder_get_object (builder, "window"));
}

#endif

/* Choosing files */

#if HAS_FILE_DIALOG

/* This takes over @file, which may be NULL. */
static GListModel *
make_list_of (GFile *file)
{
  GListStore *list;

  if (file == NULL)
    return NULL;
  list = g_list_store_new (G_TYPE_FILE);
  g_list_store_append (list, file);
  g_object_unref (file);
  return G_LIST_MODEL (list);
}

/* The dialog owns the task until it is answered or cancelled. Returns NULL after that. */
static GTask *
take_task (GtkFileDialog *dialog)
{
  return g_object_steal_data (G_OBJECT (dialog), "task");
}

static void
on_chooser_closed (GObject *source, GAsyncResult *result, void *data)
{
  GtkFileDialog *dialog = GTK_FILE_DIALOG (source);
  g_autoptr (GTask) task = take_task (dialog);
  TfChooserKind kind = GPOINTER_TO_UINT (data);
  g_autoptr (GListModel) files = NULL;

  if (kind == TF_CHOOSE_FILES)
    files = gtk_file_dialog_open_multiple_finish (dialog, result, NULL);
  else if (kind == TF_CHOOSE_FOLDER)
    files = make_list_of (gtk_file_dialog_select_folder_finish (dialog, result, NULL));
  else
    files = make_list_of (gtk_file_dialog_save_finish (dialog, result, NULL));
  if (task != NULL)
    g_task_return_pointer (task, files != NULL ? g_object_ref (files) : NULL,
                           files != NULL ? g_object_unref : NULL);
}

/* The chooser itself is not cancelled; see must_be_left_open(). */
static void
on_chooser_cancelled (GtkFileDialog *dialog)
{
  g_autoptr (GTask) task = take_task (dialog);

  if (task != NULL)
    g_task_return_pointer (task, NULL, NULL);
}

void
tf_choose_files (GtkWindow *parent, TfChooserSettings settings, GCancellable *cancellable,
                 GAsyncReadyCallback callback, void *data)
{
  g_autoptr (GtkFileDialog) dialog = gtk_file_dialog_new ();
  void *kind = GUINT_TO_POINTER (settings.kind);

  g_object_set_data (G_OBJECT (dialog), "task", g_task_new (parent, cancellable, callback, data));
  g_signal_connect_object (cancellable, "cancelled", G_CALLBACK (on_chooser_cancelled), dialog,
                           G_CONNECT_SWAPPED);
  gtk_file_dialog_set_title (dialog, settings.title);
  gtk_file_dialog_set_accept_label (dialog, settings.accept_label);
  gtk_file_dialog_set_initial_name (dialog, settings.suggested_name);
  if (settings.suggested_folder != NULL)
    {
      g_autoptr (GFile) folder = g_file_new_for_path (settings.suggested_folder);

      gtk_file_dialog_set_initial_folder (dialog, folder);
    }

  if (settings.kind == TF_CHOOSE_FILES)
    gtk_file_dialog_open_multiple (dialog, parent, NULL, on_chooser_closed, kind);
  else if (settings.kind == TF_CHOOSE_FOLDER)
    gtk_file_dialog_select_folder (dialog, parent, NULL, on_chooser_closed, kind);
  else
    gtk_file_dialog_save (dialog, parent, NULL, on_chooser_closed, kind);
}

#else

/* The task owns the chooser. */
static void
on_chooser_response (GTask *task, int response)
{
  GtkNativeDialog *chooser = g_task_get_task_data (task);

  g_signal_handlers_disconnect_by_data (chooser, task);
  g_signal_handlers_disconnect_by_data (g_task_get_cancellable (task), task);
  gtk_native_dialog_hide (chooser);

  if (response == GTK_RESPONSE_ACCEPT)
    g_task_return_pointer (task, gtk_file_chooser_get_files (GTK_FILE_CHOOSER (chooser)),
                           g_object_unref);
  else
    g_task_return_pointer (task, NULL, NULL);
  g_object_unref (task);
}

static void
on_chooser_cancelled (GTask *task)
{
  on_chooser_response (task, GTK_RESPONSE_CANCEL);
}

void
tf_choose_files (GtkWindow *parent, TfChooserSettings settings, GCancellable *cancellable,
                 GAsyncReadyCallback callback, void *data)
{
  static const GtkFileChooserAction actions[] = {
    [TF_CHOOSE_FILES] = GTK_FILE_CHOOSER_ACTION_OPEN,
    [TF_CHOOSE_FOLDER] = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
    [TF_CHOOSE_FILE_TO_SAVE] = GTK_FILE_CHOOSER_ACTION_SAVE,
  };
  GTask *task = g_task_new (parent, cancellable, callback, data);
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (settings.title, parent,
                                                               actions[settings.kind],
                                                               settings.accept_label,
                                                               _ ("_Cancel"));

  g_task_set_task_data (task, chooser, g_object_unref);
  gtk_file_chooser_set_select_multiple (GTK_FILE_CHOOSER (chooser),
                                        settings.kind == TF_CHOOSE_FILES);
  if (settings.suggested_name != NULL)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), settings.suggested_name);
  if (settings.suggested_folder != NULL)
    {
      g_autoptr (GFile) folder = g_file_new_for_path (settings.suggested_folder);

      gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (chooser), folder, NULL);
    }

  g_signal_connect_swapped (chooser, "response", G_CALLBACK (on_chooser_response), task);
  g_signal_connect_swapped (cancellable, "cancelled", G_CALLBACK (on_chooser_cancelled), task);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

#endif

GListModel *
tf_choose_files_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
