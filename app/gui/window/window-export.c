/* The window's actions that write the view to a file, or its picture to the clipboard. */

#include "gui/window/window-private.h"

#include "gui/widgets/helpers.h"
#include "gui/window/shell-command.h"

/* An export that takes longer gets a toast that can cancel it. */
#define PATIENCE_MILLISECONDS 400

typedef struct {
  const TfExporter *exporter;
  char *path;   /* NULL for the clipboard */
  TfView *view; /* the one on screen, which may not be inverted, or only in part */
  TfOptions *options;
  TfExportSettings settings;
} Export;

static void update_actions (TfWindow *self);

static void
export_free (void *data)
{
  Export *export = data;

  g_free (export->path);
  tf_view_unref (export->view);
  tf_options_free (export->options);
  g_free ((char *) export->settings.title);
  g_free ((char *) export->settings.input_words);
  g_free (export);
}

static void
run_export (GTask *task, void *source, void *data, GCancellable *cancellable)
{
  const Export *export = data;
  const TfProfile *profile = export->view->profile;
  GError *error = NULL;
  g_autoptr (TfView) view = tf_view_new (profile->input, profile->base_input, export->options,
                                         export->view, cancellable, &error);
  GBytes *bytes = NULL;

  if (view != NULL && export->path == NULL)
    bytes = tf_export_to_bytes (export->exporter, view, &export->settings, &error);
  else if (view != NULL && tf_export_check_target (view->recording, export->path, &error))
    tf_export_to_file (export->exporter, export->path, view, &export->settings, cancellable,
                       &error);

  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, bytes, (GDestroyNotify) g_bytes_unref);
}

static void
on_export_done (GObject *source, GAsyncResult *result, void *data)
{
  TfWindow *self = TF_WINDOW (source);
  const Export *export = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = g_task_propagate_pointer (G_TASK (result), &error);

  g_application_release (g_application_get_default ());
  g_clear_handle_id (&self->export_source, g_source_remove);
  g_clear_object (&self->exporting);
  if (self->tabs == NULL)
    return;
  if (self->export_toast != NULL)
    adw_toast_dismiss (self->export_toast);
  update_actions (self);

  if (bytes != NULL)
    {
      g_autoptr (GdkContentProvider) content = gdk_content_provider_new_for_bytes ("image/png",
                                                                                   bytes);

      gdk_clipboard_set_content (gtk_widget_get_clipboard (GTK_WIDGET (self)), content);
      tf_window_show_toast (self, _ ("Picture copied"));
    }
  else if (error == NULL)
    {
      g_autofree char *name = g_filename_display_basename (export->path);
      g_autofree char *text = g_strdup_printf (_ ("Exported “%s”"), name);

      tf_window_show_toast (self, text);
    }
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    tf_window_show_failure (self, _ ("Could Not Export"), error);
}

static gboolean
offer_to_cancel (void *data)
{
  TfWindow *self = data;

  self->export_source = 0;
  if (self->tabs == NULL)
    return G_SOURCE_REMOVE;
  g_set_weak_pointer (&self->export_toast,
                      g_object_new (ADW_TYPE_TOAST, "title", _ ("Exporting…"), "timeout", 0,
                                    "button-label", _ ("_Cancel"), "action-name",
                                    "win.cancel-export", NULL));
  adw_toast_overlay_add_toast (self->toasts, self->export_toast);
  return G_SOURCE_REMOVE;
}

/* It goes on if the window is closed meanwhile. */
static void
start_export (TfWindow *self, const TfExporter *exporter, const char *path)
{
  TfViewState *state = tf_window_get_state (self);
  const TfScene *scene = tf_window_get_scene (self);
  g_autoptr (GTask) task = NULL;
  Export *export;

  if (scene == NULL || self->exporting != NULL)
    return;

  export = g_new (Export, 1);
  *export = (Export){
    .exporter = exporter,
    .path = g_strdup (path),
    .view = tf_view_ref (scene->view),
    .options = tf_options_copy (scene->view->options),
    .settings = tf_get_export_settings (state),
  };
  export->settings.title = g_strdup (export->settings.title);
  export->settings.input_words = tf_make_input_words (state);
  tf_options_replace (export->options, tf_view_state_get_options (state), TF_STAGE_SHAPE);

  self->exporting = g_cancellable_new ();
  self->export_source = g_timeout_add (PATIENCE_MILLISECONDS, offer_to_cancel, self);
  g_application_hold (g_application_get_default ());
  update_actions (self);

  task = g_task_new (self, self->exporting, on_export_done, NULL);
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, export, export_free);
  g_task_run_in_thread (task, run_export);
}

static void
cancel_export (GSimpleAction *action, GVariant *parameter, void *data)
{
  g_cancellable_cancel (TF_WINDOW (data)->exporting);
}

/* A name with the ending of another format asks for that. */
static void
export_to (TfWindow *self, const char *path, void *exporter)
{
  start_export (self, tf_exporter_guess (path) != NULL ? tf_exporter_guess (path) : exporter, path);
}

/* The suggestion never is the input's own name, so a slip cannot replace that. */
static void
choose_file (GSimpleAction *action, GVariant *format, void *data)
{
  const TfExporter *exporter = tf_exporter_find (g_variant_get_string (format, NULL), NULL);

  if (exporter == NULL)
    return;
  tf_window_choose_file_to_save (data, (TfSaveRequest){
                                           .title = _ ("Export"),
                                           .accept_label = _ ("_Export"),
                                           .suffix = exporter->is_picture ? "-graph" : "-view",
                                           .ending = exporter->endings[0],
                                           .write = export_to,
                                           .data = (void *) exporter,
                                       });
}

static void
copy_picture (GSimpleAction *action, GVariant *parameter, void *data)
{
  start_export (data, &tf_exporter_png, NULL);
}

static const GActionEntry actions[] = {
  { "export", choose_file, "s" },
  { "copy-picture", copy_picture },
};

static void
update_actions (TfWindow *self)
{
  for (size_t i = 0; i < G_N_ELEMENTS (actions); i++)
    tf_window_enable_action (self, actions[i].name,
                             tf_window_has_content (self) && self->exporting == NULL);
}

void
tf_window_init_export_actions (TfWindow *self)
{
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_action_map_add_action_entries (G_ACTION_MAP (self),
                                   &(GActionEntry){ "cancel-export", cancel_export }, 1, self);

  for (const TfExporter *const *exporter = tf_exporters; *exporter != NULL; exporter++)
    {
      g_autofree char *label = g_strconcat (_ ((*exporter)->description), "…", NULL);
      g_autoptr (GMenuItem) item = tf_menu_item_new (label, "win.export", (*exporter)->name);

      g_menu_append_item ((*exporter)->is_picture ? self->pictures_menu : self->profiles_menu,
                          item);
    }
  tf_signal_group_watch (self->state_signals, G_CALLBACK (update_actions), self, "scene",
                         "empty-reason", NULL);
  update_actions (self);
}
