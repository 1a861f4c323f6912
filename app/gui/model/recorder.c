#include "gui/model/recorder.h"

#include "base/i18n.h"
#include "gui/model/properties.h"
#include "gui/model/tasks.h"
#include "io/output.h"

#include <fcntl.h>
#include <glib/gstdio.h>

struct _TfRecorder {
  GObject parent_instance;

  TfRecorderState state;
  char *error;
  char *program;
  TfRecordOutcome outcome;

  /* The worker reads these. */
  TfRecordSettings *settings;
  TfReceiver *receiver;
  char *path;
  atomic_bool is_stopped;
};

enum {
  PROP_STATE = 1,
  N_PROPERTIES,
};

static GParamSpec *properties[N_PROPERTIES];

G_DEFINE_ENUM_TYPE (TfRecorderState, tf_recorder_state,
                    G_DEFINE_ENUM_VALUE (TF_RECORDER_RUNNING, "running"),
                    G_DEFINE_ENUM_VALUE (TF_RECORDER_STOPPING, "stopping"),
                    G_DEFINE_ENUM_VALUE (TF_RECORDER_FINISHED, "finished"),
                    G_DEFINE_ENUM_VALUE (TF_RECORDER_FAILED, "failed"))

G_DEFINE_FINAL_TYPE (TfRecorder, tf_recorder, G_TYPE_OBJECT)

static void
set_state (TfRecorder *self, TfRecorderState state)
{
  self->state = state;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_STATE]);
}

static void
free_outcome (void *outcome)
{
  tf_record_outcome_clear (outcome);
  g_free (outcome);
}

static void
run_job (GTask *task, void *source, void *outcome, GCancellable *cancellable)
{
  TfRecorder *self = source;
  GError *error = NULL;
  GStatBuf status;

  if (self->receiver != NULL
          ? tf_receiver_run (self->receiver, self->path, &self->is_stopped, &error)
          : tf_record (self->settings, self->path, &self->is_stopped, outcome, &error))
    {
      g_task_return_boolean (task, TRUE);
      return;
    }
  if (g_stat (self->path, &status) == 0 && status.st_size == 0)
    g_unlink (self->path);
  g_task_return_error (task, error);
}

static void
on_job_done (GObject *source, GAsyncResult *result, void *data)
{
  TfRecorder *self = TF_RECORDER (source);
  TfRecordOutcome *outcome = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  bool has_succeeded = g_task_propagate_boolean (G_TASK (result), &error);

  self->outcome = *outcome;
  *outcome = (TfRecordOutcome){ 0 };
  tf_replace_message (&self->error, error);
  set_state (self, has_succeeded ? TF_RECORDER_FINISHED : TF_RECORDER_FAILED);
}

/* Returns the path of a new, empty file. If the name is taken, it tries that of the next second. */
static char *
create_file (const char *folder, const char *program, const char *ending, GError **error)
{
  g_autofree char *name = g_strcanon (g_path_get_basename (program),
                                      G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "+", '-');
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();

  if (!tf_output_make_folder (folder, error))
    return NULL;
  for (int seconds = 0;; seconds++)
    {
      g_autoptr (GDateTime) moment = g_date_time_add_seconds (now, seconds);
      g_autofree char *time = g_date_time_format (moment, "%Y%m%d-%H%M%S");
      g_autofree char *path = g_strdup_printf ("%s/%.40s-%s%s", folder, name, time, ending);
      int fd = g_open (path, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0600);

      if (fd >= 0 && g_close (fd, NULL))
        return g_steal_pointer (&path);
      if (errno != EEXIST)
        {
          tf_fail (error, TF_ERROR_OUTPUT, _ ("cannot write %s: %s"), path, g_strerror (errno));
          return NULL;
        }
    }
}

static void
start (TfRecorder *self)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, on_job_done, NULL);

  g_task_set_task_data (task, g_new0 (TfRecordOutcome, 1), free_outcome);
  g_task_run_in_thread (task, run_job);
}

TfRecorder *
tf_recorder_new (const TfRecordSettings *settings, const char *folder, const char *program,
                 GError **error)
{
  TfRecorder *self;
  char *path;

  g_return_val_if_fail (settings != NULL, NULL);
  g_return_val_if_fail (folder != NULL && program != NULL, NULL);

  path = create_file (folder, program, settings->is_jvm ? ".jfr" : ".perf.data", error);
  if (path == NULL)
    return NULL;

  self = g_object_new (TF_TYPE_RECORDER, NULL);
  self->path = path;
  self->settings = tf_record_settings_copy (settings);
  self->program = g_strdup (program);
  start (self);
  return self;
}

TfRecorder *
tf_recorder_new_for_receiver (TfReceiver *receiver, const char *folder, GError **error)
{
  TfRecorder *self;
  char *path;

  g_return_val_if_fail (TF_IS_RECEIVER (receiver), NULL);
  g_return_val_if_fail (folder != NULL, NULL);

  path = create_file (folder, "received", ".otlp.jsonl", error);
  if (path == NULL)
    return NULL;

  self = g_object_new (TF_TYPE_RECORDER, NULL);
  self->path = path;
  self->receiver = g_object_ref (receiver);
  start (self);
  return self;
}

void
tf_recorder_stop (TfRecorder *self)
{
  g_return_if_fail (TF_IS_RECORDER (self));

  if (self->state != TF_RECORDER_RUNNING)
    return;
  self->is_stopped = true;
  set_state (self, TF_RECORDER_STOPPING);
}

const char *
tf_recorder_get_path (TfRecorder *self)
{
  g_return_val_if_fail (TF_IS_RECORDER (self), NULL);

  return self->path;
}

TfRecorderState
tf_recorder_get_state (TfRecorder *self)
{
  g_return_val_if_fail (TF_IS_RECORDER (self), TF_RECORDER_FAILED);

  return self->state;
}

bool
tf_recorder_has_ended (TfRecorder *self)
{
  g_return_val_if_fail (TF_IS_RECORDER (self), true);

  return self->state == TF_RECORDER_FINISHED || self->state == TF_RECORDER_FAILED;
}

const char *
tf_recorder_get_error (TfRecorder *self)
{
  g_return_val_if_fail (TF_IS_RECORDER (self), NULL);

  return self->error;
}

const TfRecordOutcome *
tf_recorder_get_outcome (TfRecorder *self)
{
  g_return_val_if_fail (TF_IS_RECORDER (self), NULL);

  return &self->outcome;
}

TfReceiver *
tf_recorder_get_receiver (TfRecorder *self)
{
  g_return_val_if_fail (TF_IS_RECORDER (self), NULL);

  return self->receiver;
}

const TfRecordSettings *
tf_recorder_get_settings (TfRecorder *self)
{
  g_return_val_if_fail (TF_IS_RECORDER (self), NULL);

  return self->settings;
}

const char *
tf_recorder_get_program (TfRecorder *self)
{
  g_return_val_if_fail (TF_IS_RECORDER (self), NULL);

  return self->program;
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id == PROP_STATE)
    g_value_set_enum (value, TF_RECORDER (object)->state);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
}

static void
finalize (GObject *object)
{
  TfRecorder *self = TF_RECORDER (object);

  g_free (self->path);
  g_free (self->error);
  g_free (self->program);
  g_clear_object (&self->receiver);
  tf_record_outcome_clear (&self->outcome);
  g_clear_pointer (&self->settings, tf_record_settings_free);

  G_OBJECT_CLASS (tf_recorder_parent_class)->finalize (object);
}

static void
tf_recorder_class_init (TfRecorderClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = get_property;
  object_class->finalize = finalize;

  properties[PROP_STATE] = g_param_spec_enum ("state", NULL, NULL, TF_TYPE_RECORDER_STATE,
                                              TF_RECORDER_RUNNING, TF_PARAM_READABLE);
  g_object_class_install_properties (object_class, N_PROPERTIES, properties);
}

static void
tf_recorder_init (TfRecorder *self)
{
  self->state = TF_RECORDER_RUNNING;
}
