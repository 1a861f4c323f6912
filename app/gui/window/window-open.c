/* The ways into a profile: the file chooser, recent inputs, examples, drop and paste. */

#include "gui/window/window-private.h"

#include "gui/dialogs/server-dialog.h"
#include "gui/model/examples.h"
#include "gui/recent.h"
#include "gui/settings.h"
#include "gui/widgets/helpers.h"

static bool
is_saved_view (const TfInput *input)
{
  return input->path != NULL && g_str_has_suffix (input->path, TF_VIEW_FILE_ENDING);
}

void
tf_window_open (TfWindow *self, TfLoader *loader, const TfOptions *options, TfInitialView initial)
{
  const GPtrArray *inputs = tf_loader_get_inputs (loader);
  bool are_saved_views = true;

  for (guint i = 0; i < inputs->len; i++)
    are_saved_views &= is_saved_view (inputs->pdata[i]);

  if (!are_saved_views)
    tf_window_add_tab (self, loader, options, initial);
  else
    for (guint i = 0; i < inputs->len; i++)
      tf_window_open_view_file (self, ((const TfInput *) inputs->pdata[i])->path);
}

void
tf_window_open_input (TfWindow *self, TfInput *input)
{
  g_autoptr (TfLoader) loader = tf_loader_new_for_input (input, (TfLoaderSettings){ 0 });

  tf_window_open (self, loader, NULL, (TfInitialView){ 0 });
}

static void
open_inputs (TfWindow *self, GPtrArray *inputs)
{
  g_autoptr (TfLoader) loader = tf_loader_new (inputs, (TfLoaderSettings){ 0 });

  tf_window_open (self, loader, NULL, (TfInitialView){ 0 });
}

/* A link may be that of a server. */
static void
open_files (TfWindow *self, const GSList *files)
{
  g_autofree char *uri = files != NULL ? g_file_get_uri (files->data) : NULL;

  if (uri != NULL && tf_is_address (uri))
    tf_server_dialog_show (GTK_WINDOW (self), uri);
  else
    tf_window_use_files (self, files, open_inputs);
}

/* @text is a profile, or says where one is. A server is asked only once the user has seen which. */
static void
open_text (TfWindow *self, const char *text)
{
  g_autofree char *line = g_strstrip (g_strndup (text, PATH_MAX));
  g_autoptr (TfInput) named = tf_input_new_for_argument (line, NULL, NULL);
  g_autoptr (GBytes) bytes = NULL;

  if (named->address != NULL && strpbrk (line, " \n") == NULL)
    {
      tf_server_dialog_show (GTK_WINDOW (self), line);
      return;
    }
  if (named->path != NULL && g_path_is_absolute (named->path) &&
      g_file_test (named->path, G_FILE_TEST_EXISTS))
    {
      tf_window_open_input (self, g_steal_pointer (&named));
      return;
    }
  bytes = g_bytes_new (text, strlen (text));
  tf_window_open_input (self, tf_input_new_for_bytes (_ ("Pasted Text"), bytes));
}

static gboolean
open_value (TfWindow *self, const GValue *value)
{
  if (G_VALUE_HOLDS (value, GDK_TYPE_FILE_LIST))
    open_files (self, g_value_get_boxed (value));
  else if (g_value_get_string (value) != NULL)
    open_text (self, g_value_get_string (value));
  return TRUE;
}

static void
on_clipboard_read (GObject *clipboard, GAsyncResult *result, void *data)
{
  g_autoptr (TfWindow) self = data;
  const GValue *value = gdk_clipboard_read_value_finish (GDK_CLIPBOARD (clipboard), result, NULL);

  if (self->tabs == NULL)
    return;
  if (value != NULL)
    open_value (self, value);
  else
    tf_window_show_toast (self, _ ("The clipboard holds neither text nor files"));
}

static void
paste (GSimpleAction *action, GVariant *parameter, void *data)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (data);
  bool has_files = gdk_content_formats_contain_gtype (gdk_clipboard_get_formats (clipboard),
                                                      GDK_TYPE_FILE_LIST);

  gdk_clipboard_read_value_async (clipboard, has_files ? GDK_TYPE_FILE_LIST : G_TYPE_STRING,
                                  G_PRIORITY_DEFAULT, NULL, on_clipboard_read, g_object_ref (data));
}

static void
choose_files (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_window_choose_inputs (data, _ ("Open Profile"), TF_CHOOSE_FILES, open_inputs);
}

static void
choose_folder (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_window_choose_inputs (data, _ ("Open Folder of Profiles"), TF_CHOOSE_FOLDER, open_inputs);
}

/* A recent profile opens where it was left. */
static void
open_uri (GSimpleAction *action, GVariant *uri, void *data)
{
  g_autoptr (TfInput) input = tf_input_new_for_argument (g_variant_get_string (uri, NULL), NULL,
                                                         NULL);
  g_autoptr (TfSavedView) view = input->path != NULL ? tf_recent_find_view (input->path) : NULL;

  if (view != NULL)
    tf_window_open_view (data, view);
  else
    tf_window_open_input (data, g_steal_pointer (&input));
}

static void
open_example (GSimpleAction *action, GVariant *name, void *data)
{
  const TfExample *example = tf_example_find (g_variant_get_string (name, NULL), NULL);
  g_autoptr (GPtrArray) inputs = tf_input_array_new ();
  g_autoptr (TfOptions) options = tf_options_new ();
  g_autoptr (TfLoader) loader = NULL;

  if (example == NULL)
    return;
  tf_example_open (example, inputs, options);
  loader = tf_loader_new (inputs, (TfLoaderSettings){ .example = example->name });
  tf_window_open (data, loader, options,
                  (TfInitialView){ .kind = tf_example_get_view_kind (example) });
}

static void
clear_recent (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_recent_clear ();
}

static void
add_recent (GMenu *menu, const char *uri)
{
  g_autofree char *name = NULL;
  g_autofree char *folder = NULL;
  g_autofree char *label = NULL;
  g_autoptr (GMenuItem) item = NULL;

  tf_recent_describe (uri, &name, &folder);
  label = g_strdup_printf ("%s — %s", name, folder);
  item = tf_menu_item_new (label, "win.open-uri", uri);
  g_menu_append_item (menu, item);
}

static void
update_recent_menu (TfWindow *self)
{
  g_auto (GStrv) uris = g_settings_get_strv (tf_settings_get (), "recent-inputs");

  g_menu_remove_all (self->recent_menu);
  for (size_t i = 0; uris[i] != NULL; i++)
    add_recent (self->recent_menu, uris[i]);
  tf_window_enable_action (self, "clear-recent", uris[0] != NULL);
}

void
tf_window_init_open_actions (TfWindow *self)
{
  static const GActionEntry actions[] = {
    { "open", choose_files },         { "open-folder", choose_folder },
    { "open-uri", open_uri, "s" },    { "open-example", open_example, "s" },
    { "clear-recent", clear_recent }, { "paste", paste },
  };
  GtkDropTarget *target = gtk_drop_target_new (G_TYPE_INVALID, GDK_ACTION_COPY);

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);

  gtk_drop_target_set_gtypes (target, (GType[]){ GDK_TYPE_FILE_LIST, G_TYPE_STRING }, 2);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (open_value), self);
  gtk_widget_add_controller (GTK_WIDGET (self->stack), GTK_EVENT_CONTROLLER (target));

  g_signal_connect_object (tf_settings_get (), "changed::recent-inputs",
                           G_CALLBACK (update_recent_menu), self, G_CONNECT_SWAPPED);
  update_recent_menu (self);
}
