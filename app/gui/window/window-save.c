/* The window's actions that save a tab's data, rather than a view of it: what was downloaded,
 * recorded, or read from an input that does not keep it. */

#include "gui/window/window-private.h"

#include "export/export.h"
#include "export/snapshot.h"
#include "io/output.h"

/* One of the first three is set. */
typedef struct {
  GBytes *download;
  char *recorded_path;
  TfRecording *snapshot;
  char *path;
} Saving;

static void
saving_clear (void *data)
{
  Saving *saving = data;

  g_bytes_unref (saving->download);
  g_free (saving->recorded_path);
  g_clear_pointer (&saving->snapshot, tf_recording_unref);
  g_free (saving->path);
}

static void
saving_unref (void *saving)
{
  g_atomic_rc_box_release_full (saving, saving_clear);
}

static bool
write_data (const Saving *saving, FILE *output, GError **error)
{
  g_autoptr (GMappedFile) file = NULL;
  TfText text;

  if (saving->snapshot != NULL)
    return tf_export_check_target (saving->snapshot, saving->path, error) &&
           tf_snapshot_write (output, saving->snapshot, NULL, error);
  if (saving->download == NULL &&
      (file = g_mapped_file_new (saving->recorded_path, FALSE, error)) == NULL)
    return false;

  text = file != NULL
             ? (TfText){ g_mapped_file_get_contents (file), g_mapped_file_get_length (file) }
             : tf_text_from_bytes (saving->download);
  if (text.length > 0)
    fwrite (text.data, 1, text.length, output);
  return true;
}

static void
run_saving (GTask *task, void *source, void *data, GCancellable *cancellable)
{
  const Saving *saving = data;
  g_auto (TfOutput) output = { 0 };
  GError *error = NULL;

  if (tf_output_open (&output, saving->path, &error) &&
      write_data (saving, output.stream, &error) && tf_output_commit (&output, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_saving_done (GObject *source, GAsyncResult *result, void *data)
{
  TfWindow *self = TF_WINDOW (source);
  const Saving *saving = g_task_get_task_data (G_TASK (result));
  g_autofree char *name = g_filename_display_basename (saving->path);
  g_autofree char *text = g_strdup_printf (_ ("Saved “%s”"), name);
  g_autoptr (GError) error = NULL;

  g_application_release (g_application_get_default ());
  if (self->tabs == NULL)
    return;
  if (g_task_propagate_boolean (G_TASK (result), &error))
    tf_window_show_toast (self, text);
  else
    tf_window_show_failure (self, _ ("Could Not Save"), error);
}

static void
save_to (TfWindow *self, const char *path, void *data)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, on_saving_done, NULL);
  Saving *saving = g_atomic_rc_box_acquire (data);

  saving->path = g_strdup (path);
  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, saving, saving_unref);
  g_task_run_in_thread (task, run_saving);
}

/* The data is that of the moment before the chooser opens. */
static void
choose (TfWindow *self, Saving saving, const char *suffix, const char *ending)
{
  TfSaveRequest request = {
    .title = _ ("Save"),
    .accept_label = _ ("_Save"),
    .suffix = suffix,
    .ending = ending,
    .write = save_to,
    .data = g_atomic_rc_box_dup (sizeof saving, &saving),
    .free_data = saving_unref,
  };

  tf_window_choose_file_to_save (self, request);
}

static void
save_download (GSimpleAction *action, GVariant *parameter, void *data)
{
  Saving saving = { .download = g_bytes_ref (
                        tf_loader_get_download (tf_window_get_loader (data))) };

  if (tf_window_get_recording (data)->spans.length > 0)
    choose (data, saving, "-traces", ".json");
  else
    choose (data, saving, "", ".pprof");
}

static void
save_recording (GSimpleAction *action, GVariant *parameter, void *data)
{
  const TfInput *input = tf_loader_get_inputs (tf_window_get_loader (data))->pdata[0];

  choose (data, (Saving){ .recorded_path = g_strdup (input->path) }, "",
          strchr (tf_text_after_last (tf_text (input->path), '/').data, '.'));
}

static void
save_snapshot (GSimpleAction *action, GVariant *parameter, void *data)
{
  TfRecording *recording = tf_window_get_recording (data);

  choose (data, (Saving){ .snapshot = tf_recording_ref (recording) }, "-snapshot",
          tf_snapshot_get_ending (recording));
}

static void
update_actions (TfWindow *self)
{
  TfLoader *loader = tf_window_get_loader (self);
  bool has_data = tf_window_get_recording (self) != NULL;
  TfRecorder *recorder = has_data ? tf_loader_get_recorder (loader) : NULL;

  tf_window_enable_action (self, "save-download",
                           has_data && tf_loader_get_download (loader) != NULL);
  tf_window_enable_action (self, "save-recording",
                           recorder != NULL &&
                               tf_recorder_get_state (recorder) == TF_RECORDER_FINISHED);
  tf_window_enable_action (self, "save-snapshot",
                           has_data &&
                               (tf_loader_is_following (loader) || !tf_loader_can_reload (loader)));
}

void
tf_window_init_save_actions (TfWindow *self)
{
  static const GActionEntry actions[] = {
    { "save-download", save_download },
    { "save-recording", save_recording },
    { "save-snapshot", save_snapshot },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  tf_signal_group_watch (self->state_signals, G_CALLBACK (update_actions), self, "recording", NULL);
  tf_signal_group_watch (self->loader_signals, G_CALLBACK (update_actions), self, "loading",
                         "following", "can-reload", NULL);
  update_actions (self);
}
