#include "gui/model/loader.h"

#include "gui/model/boxed-types.h"
#include "gui/model/load-job.h"
#include "gui/model/properties.h"
#include "gui/model/tasks.h"
#include "import/format-table.h"
#include "remote/go-profile.h"
#include "remote/trace-search.h"

struct _TfLoader {
  GObject parent_instance;
  TfNotifier *notifier;

  GPtrArray *inputs;
  char *title;
  char *example;
  TfRecorder *recorder;
  bool is_frozen; /* it was given its recording, and has nothing to read */
  bool is_closed;

  /* How the next job reads. There are no options before the first. */
  TfOptions *options;
  bool follows;
  int64_t duration;

  TfLoadJob *job;     /* NULL while none runs */
  bool has_caught_up; /* the job has sent a snapshot */

  TfRecording *recording;
  GBytes *download;
  bool was_following; /* when its last job ended */
  char *error;
  TfWarnings warnings;
  char *given_warning;
};

enum {
  PROP_RECORDING = 1,
  PROP_LOADING,
  PROP_ERROR,
  PROP_WARNINGS,
  PROP_CAN_RELOAD,
  PROP_CAN_FOLLOW,
  PROP_FOLLOWING,
  PROP_STOPPING,
  PROP_PAUSED,
  PROP_DURATION,
  N_PROPERTIES,
};

static GParamSpec *properties[N_PROPERTIES];
static guint reloaded_signal;

G_DEFINE_FINAL_TYPE (TfLoader, tf_loader, G_TYPE_OBJECT)

static bool
has_pipe (TfLoader *self)
{
  for (guint i = 0; i < self->inputs->len; i++)
    {
      const TfInput *input = self->inputs->pdata[i];

      if (input->pipe != NULL)
        return true;
    }
  return false;
}

static bool
is_recorder_in_state (TfLoader *self, TfRecorderState state)
{
  return self->recorder != NULL && tf_recorder_get_state (self->recorder) == state;
}

static TfFollowControl *
get_follow_control (TfLoader *self)
{
  return self->job != NULL ? tf_load_job_get_follow_control (self->job) : NULL;
}

static void
take_result (TfLoader *self, const TfLoadResult *result)
{
  tf_replace_message (&self->error, result->error);
  tf_warnings_clear (&self->warnings);
  tf_warnings_extend (&self->warnings, &result->warnings);
  if (result->recording == NULL)
    return;

  g_clear_pointer (&self->recording, tf_recording_unref);
  self->recording = tf_recording_ref (result->recording);
  g_clear_pointer (&self->download, g_bytes_unref);
  if (result->download != NULL)
    self->download = g_bytes_ref (result->download);
}

static void
on_snapshot (void *data, const TfLoadResult *result)
{
  TfLoader *self = data;

  self->has_caught_up = true;
  take_result (self, result);
  tf_notifier_notify_changes (self->notifier);
}

static void
on_job_finished (void *data, const TfLoadResult *result)
{
  TfLoader *self = data;
  bool is_reload = self->recording != NULL && result->recording != NULL &&
                   !tf_loader_is_following (self);

  self->was_following = tf_loader_is_following (self);
  g_clear_pointer (&self->job, tf_load_job_free);
  self->follows = false;
  take_result (self, result);
  if (is_reload)
    g_signal_emit (self, reloaded_signal, 0);
  tf_notifier_notify_changes (self->notifier);
}

static void
start_job (TfLoader *self)
{
  TfLoadListener listener = {
    .on_snapshot = on_snapshot,
    .on_finished = on_job_finished,
    .data = self,
  };

  if (self->is_closed || self->is_frozen || self->options == NULL)
    return;

  g_clear_pointer (&self->job, tf_load_job_free);
  self->has_caught_up = false;
  self->job = tf_load_job_start (self->inputs, self->options, self->follows, self->duration,
                                 listener);
}

/* A finished recording says more about itself, such as its build ids, so it is read again. Received
 * traces do not, and all of them might not fit into memory. */
static void
on_recorder_state_changed (TfLoader *self)
{
  if (is_recorder_in_state (self, TF_RECORDER_FINISHED) && tf_loader_get_receiver (self) != NULL &&
      tf_loader_is_following (self))
    get_follow_control (self)->is_stopped = true;
  else if (tf_recorder_has_ended (self->recorder))
    {
      g_clear_pointer (&self->job, tf_load_job_free);
      self->follows = false;
      self->was_following = true;
      g_free (self->error);
      self->error = g_strdup (tf_recorder_get_error (self->recorder));
      if (self->error == NULL)
        start_job (self);
    }
  tf_notifier_notify_changes (self->notifier);
}

static void
on_receiver_warned (TfLoader *self)
{
  tf_notifier_notify_changes (self->notifier);
}

static char *
name_input (const TfInput *input)
{
  g_auto (TfTraceSearch) search = { 0 };

  if (input->address != NULL && tf_is_go_address (input->address))
    return tf_go_address_get_title (input->address);
  if (input->address != NULL && tf_trace_search_parse (&search, input->address, NULL) &&
      search.service != NULL)
    return tf_text_repair (tf_text (search.service));
  return g_path_get_basename (input->name);
}

static char *
make_title (const GPtrArray *inputs, const char *example)
{
  g_autofree char *name = name_input (inputs->pdata[0]);
  guint n_more = inputs->len - 1;

  if (n_more == 0)
    return g_steal_pointer (&name);
  if (example != NULL)
    return g_strdup (example);
  /* Translators: the title of a tab; %s is the name of the first file. */
  return g_strdup_printf (tf_ngettext ("%s and %u more", "%s and %u more", n_more), name, n_more);
}

TfLoader *
tf_loader_new (GPtrArray *inputs, TfLoaderSettings settings)
{
  TfLoader *self;

  g_return_val_if_fail (inputs != NULL && inputs->len > 0, NULL);

  self = g_object_new (TF_TYPE_LOADER, NULL);
  self->inputs = g_ptr_array_ref (inputs);
  self->title = make_title (inputs, settings.example);
  self->example = g_strdup (settings.example);
  self->given_warning = g_strdup (settings.warning);
  self->follows = settings.follows || (has_pipe (self) && tf_loader_can_follow (self));
  self->duration = settings.duration;
  self->notifier = tf_notifier_new (G_OBJECT (self), properties + 1, N_PROPERTIES - 1);
  return self;
}

TfLoader *
tf_loader_new_for_input (TfInput *input, TfLoaderSettings settings)
{
  g_autoptr (GPtrArray) inputs = tf_input_array_new ();

  g_return_val_if_fail (input != NULL, NULL);

  g_ptr_array_add (inputs, input);
  return tf_loader_new (inputs, settings);
}

TfLoader *
tf_loader_new_for_recorder (TfRecorder *recorder, int64_t duration)
{
  TfLoader *self;

  g_return_val_if_fail (TF_IS_RECORDER (recorder), NULL);
  g_return_val_if_fail (!tf_recorder_has_ended (recorder), NULL);

  self = tf_loader_new_for_input (tf_input_new_for_path (tf_recorder_get_path (recorder)),
                                  (TfLoaderSettings){ .follows = true, .duration = duration });
  self->recorder = g_object_ref (recorder);
  tf_object_watch (recorder, G_CALLBACK (on_recorder_state_changed), self, "state", NULL);
  if (tf_loader_get_receiver (self) != NULL)
    {
      tf_replace_string (&self->title, _ ("Received Traces"));
      g_signal_connect_object (tf_loader_get_receiver (self), "warned",
                               G_CALLBACK (on_receiver_warned), self, G_CONNECT_SWAPPED);
    }
  return self;
}

TfLoader *
tf_loader_new_for_recording (const char *name, TfRecording *recording)
{
  g_autoptr (GBytes) nothing = g_bytes_new (NULL, 0);
  TfLoader *self;

  g_return_val_if_fail (name != NULL && recording != NULL, NULL);

  self = tf_loader_new_for_input (tf_input_new_for_bytes (name, nothing), (TfLoaderSettings){ 0 });
  self->is_frozen = true;
  self->recording = tf_recording_ref (recording);
  tf_notifier_notify_changes (self->notifier);
  return self;
}

void
tf_loader_set_options (TfLoader *self, const TfOptions *options)
{
  g_autoptr (TfOptions) old = NULL;

  g_return_if_fail (TF_IS_LOADER (self));
  g_return_if_fail (options != NULL);

  old = self->options;
  self->options = tf_options_copy (options);
  tf_options_add_default (self->options, TF_OPTION_SPLIT_UNKNOWN, "");
  if (old == NULL ||
      (!tf_options_equal (old, self->options, TF_STAGE_INPUT) && tf_loader_reads_binaries (self)))
    {
      start_job (self);
      tf_notifier_notify_changes (self->notifier);
    }
}

void
tf_loader_close (TfLoader *self)
{
  g_return_if_fail (TF_IS_LOADER (self));

  self->is_closed = true;
  g_clear_pointer (&self->job, tf_load_job_free);
  if (self->recorder != NULL)
    tf_recorder_stop (self->recorder);
  tf_notifier_notify_changes (self->notifier);
}

const char *
tf_loader_get_title (TfLoader *self)
{
  g_return_val_if_fail (TF_IS_LOADER (self), NULL);

  return self->title;
}

const GPtrArray *
tf_loader_get_inputs (TfLoader *self)
{
  g_return_val_if_fail (TF_IS_LOADER (self), NULL);

  return self->inputs;
}

const char *
tf_loader_get_example (TfLoader *self)
{
  g_return_val_if_fail (TF_IS_LOADER (self), NULL);

  return self->example;
}

TfRecorder *
tf_loader_get_recorder (TfLoader *self)
{
  g_return_val_if_fail (TF_IS_LOADER (self), NULL);

  return self->recorder;
}

TfReceiver *
tf_loader_get_receiver (TfLoader *self)
{
  g_return_val_if_fail (TF_IS_LOADER (self), NULL);

  return self->recorder != NULL ? tf_recorder_get_receiver (self->recorder) : NULL;
}

TfRecording *
tf_loader_get_recording (TfLoader *self)
{
  g_return_val_if_fail (TF_IS_LOADER (self), NULL);

  return self->recording;
}

GBytes *
tf_loader_get_download (TfLoader *self)
{
  g_return_val_if_fail (TF_IS_LOADER (self), NULL);

  return self->download;
}

bool
tf_loader_reads_binaries (TfLoader *self)
{
  g_return_val_if_fail (TF_IS_LOADER (self), false);

  if (self->recording == NULL || !tf_loader_can_reload (self))
    return false;
  if (self->recording->modules.list.length > 0)
    return true;
  for (size_t i = 0; i < self->recording->files.length; i++)
    if (g_str_equal (self->recording->files.items[i].format, tf_format_perf_data.name))
      return true;
  return false;
}

bool
tf_loader_is_loading (TfLoader *self)
{
  g_return_val_if_fail (TF_IS_LOADER (self), false);

  return self->job != NULL && !self->has_caught_up;
}

TfProgress *
tf_loader_get_progress (TfLoader *self)
{
  g_return_val_if_fail (TF_IS_LOADER (self), NULL);

  return self->job != NULL ? tf_load_job_get_progress (self->job) : NULL;
}

const char *
tf_loader_get_error (TfLoader *self)
{
  g_return_val_if_fail (TF_IS_LOADER (self), NULL);

  return self->error;
}

void
tf_loader_collect_warnings (TfLoader *self, TfWarnings *warnings)
{
  g_return_if_fail (TF_IS_LOADER (self));

  /* With a recording to show, a failure is only a warning. */
  if (self->error != NULL && self->recording != NULL)
    {
      if (tf_loader_can_reload (self) && !self->was_following)
        tf_warnings_add (warnings, _ ("Could not reload: %s"), self->error);
      else
        tf_warnings_add (warnings, "%s", self->error);
    }
  if (self->given_warning != NULL)
    tf_warnings_add (warnings, "%s", self->given_warning);
  tf_warnings_extend (warnings, &self->warnings);
  if (self->recorder != NULL)
    tf_warnings_extend (warnings, &tf_recorder_get_outcome (self->recorder)->warnings);
  if (tf_loader_get_receiver (self) != NULL)
    tf_warnings_extend (warnings, tf_receiver_get_warnings (tf_loader_get_receiver (self)));
}

bool
tf_loader_can_reload (TfLoader *self)
{
  g_return_val_if_fail (TF_IS_LOADER (self), false);

  return !self->is_frozen && !has_pipe (self) && !is_recorder_in_state (self, TF_RECORDER_FAILED);
}

void
tf_loader_reload (TfLoader *self)
{
  g_return_if_fail (TF_IS_LOADER (self));
  g_return_if_fail (tf_loader_can_reload (self));

  start_job (self);
  tf_notifier_notify_changes (self->notifier);
}

/* A file can be followed at any time, but a pipe can be read only once. */
bool
tf_loader_can_follow (TfLoader *self)
{
  g_return_val_if_fail (TF_IS_LOADER (self), false);

  if (tf_loader_is_following (self))
    return true;
  for (guint i = 0; i < self->inputs->len; i++)
    {
      const TfInput *input = self->inputs->pdata[i];
      bool is_unread_pipe = input->pipe != NULL && self->options == NULL;

      if (input->path == NULL && !is_unread_pipe)
        return false;
    }
  return !is_recorder_in_state (self, TF_RECORDER_FAILED);
}

bool
tf_loader_is_following (TfLoader *self)
{
  g_return_val_if_fail (TF_IS_LOADER (self), false);

  return get_follow_control (self) != NULL;
}

void
tf_loader_start_following (TfLoader *self)
{
  g_return_if_fail (TF_IS_LOADER (self));
  g_return_if_fail (tf_loader_can_follow (self));

  if (tf_loader_is_following (self) || tf_loader_is_stopping (self))
    return;
  self->follows = true;
  start_job (self);
  tf_notifier_notify_changes (self->notifier);
}

void
tf_loader_stop_following (TfLoader *self)
{
  g_return_if_fail (TF_IS_LOADER (self));

  if (!tf_loader_is_following (self) || tf_loader_is_stopping (self))
    return;
  self->follows = false;
  if (is_recorder_in_state (self, TF_RECORDER_RUNNING))
    tf_recorder_stop (self->recorder);
  else
    get_follow_control (self)->is_stopped = true;
  tf_notifier_notify_changes (self->notifier);
}

bool
tf_loader_is_stopping (TfLoader *self)
{
  g_return_val_if_fail (TF_IS_LOADER (self), false);

  if (is_recorder_in_state (self, TF_RECORDER_STOPPING))
    return true;
  return tf_loader_is_following (self) && get_follow_control (self)->is_stopped;
}

bool
tf_loader_is_paused (TfLoader *self)
{
  g_return_val_if_fail (TF_IS_LOADER (self), false);

  return tf_loader_is_following (self) && get_follow_control (self)->is_paused;
}

void
tf_loader_set_paused (TfLoader *self, bool is_paused)
{
  g_return_if_fail (TF_IS_LOADER (self));

  if (!tf_loader_is_following (self))
    return;
  get_follow_control (self)->is_paused = is_paused;
  tf_notifier_notify_changes (self->notifier);
}

int64_t
tf_loader_get_duration (TfLoader *self)
{
  g_return_val_if_fail (TF_IS_LOADER (self), 0);

  return self->duration;
}

void
tf_loader_set_duration (TfLoader *self, int64_t nanoseconds)
{
  TfFollowControl *control;
  bool is_longer;

  g_return_if_fail (TF_IS_LOADER (self));
  g_return_if_fail (nanoseconds >= 0);

  control = get_follow_control (self);
  if (control == NULL || tf_loader_is_stopping (self))
    return;

  is_longer = self->duration > 0 && (nanoseconds == 0 || nanoseconds > self->duration);
  self->duration = nanoseconds;
  control->duration = nanoseconds;
  control->is_paused = false;

  /* What was forgotten of a file can be read again. */
  if (is_longer && tf_loader_can_reload (self))
    start_job (self);
  tf_notifier_notify_changes (self->notifier);
}

static GStrv
list_warnings (TfLoader *self)
{
  g_auto (TfWarnings) warnings = { 0 };

  tf_loader_collect_warnings (self, &warnings);
  return tf_warnings_list (&warnings);
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  TfLoader *self = TF_LOADER (object);

  switch (id)
    {
    case PROP_RECORDING:
      g_value_set_boxed (value, self->recording);
      break;
    case PROP_LOADING:
      g_value_set_boolean (value, tf_loader_is_loading (self));
      break;
    case PROP_ERROR:
      g_value_set_string (value, self->error);
      break;
    case PROP_WARNINGS:
      g_value_take_boxed (value, list_warnings (self));
      break;
    case PROP_CAN_RELOAD:
      g_value_set_boolean (value, tf_loader_can_reload (self));
      break;
    case PROP_CAN_FOLLOW:
      g_value_set_boolean (value, tf_loader_can_follow (self));
      break;
    case PROP_FOLLOWING:
      g_value_set_boolean (value, tf_loader_is_following (self));
      break;
    case PROP_STOPPING:
      g_value_set_boolean (value, tf_loader_is_stopping (self));
      break;
    case PROP_PAUSED:
      g_value_set_boolean (value, tf_loader_is_paused (self));
      break;
    case PROP_DURATION:
      g_value_set_int64 (value, self->duration);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
    }
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  TfLoader *self = TF_LOADER (object);

  switch (id)
    {
    case PROP_PAUSED:
      tf_loader_set_paused (self, g_value_get_boolean (value));
      break;
    case PROP_DURATION:
      tf_loader_set_duration (self, g_value_get_int64 (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
    }
}

static void
finalize (GObject *object)
{
  TfLoader *self = TF_LOADER (object);

  g_clear_pointer (&self->job, tf_load_job_free);
  g_clear_pointer (&self->notifier, tf_notifier_free);
  g_clear_pointer (&self->inputs, g_ptr_array_unref);
  g_free (self->title);
  g_free (self->example);
  g_free (self->given_warning);
  g_clear_object (&self->recorder);
  g_clear_pointer (&self->options, tf_options_free);
  g_clear_pointer (&self->recording, tf_recording_unref);
  g_clear_pointer (&self->download, g_bytes_unref);
  g_free (self->error);
  tf_warnings_clear (&self->warnings);

  G_OBJECT_CLASS (tf_loader_parent_class)->finalize (object);
}

static void
tf_loader_class_init (TfLoaderClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = get_property;
  object_class->set_property = set_property;
  object_class->finalize = finalize;

  properties[PROP_RECORDING] = g_param_spec_boxed ("recording", NULL, NULL, TF_TYPE_RECORDING,
                                                   TF_PARAM_READABLE);
  properties[PROP_LOADING] = g_param_spec_boolean ("loading", NULL, NULL, FALSE, TF_PARAM_READABLE);
  properties[PROP_ERROR] = g_param_spec_string ("error", NULL, NULL, NULL, TF_PARAM_READABLE);
  properties[PROP_WARNINGS] = g_param_spec_boxed ("warnings", NULL, NULL, G_TYPE_STRV,
                                                  TF_PARAM_READABLE);
  properties[PROP_CAN_RELOAD] = g_param_spec_boolean ("can-reload", NULL, NULL, FALSE,
                                                      TF_PARAM_READABLE);
  properties[PROP_CAN_FOLLOW] = g_param_spec_boolean ("can-follow", NULL, NULL, FALSE,
                                                      TF_PARAM_READABLE);
  properties[PROP_FOLLOWING] = g_param_spec_boolean ("following", NULL, NULL, FALSE,
                                                     TF_PARAM_READABLE);
  properties[PROP_STOPPING] = g_param_spec_boolean ("stopping", NULL, NULL, FALSE,
                                                    TF_PARAM_READABLE);
  properties[PROP_PAUSED] = g_param_spec_boolean ("paused", NULL, NULL, FALSE, TF_PARAM_READWRITE);
  properties[PROP_DURATION] = g_param_spec_int64 ("duration", NULL, NULL, 0, G_MAXINT64, 0,
                                                  TF_PARAM_READWRITE);
  g_object_class_install_properties (object_class, N_PROPERTIES, properties);

  reloaded_signal = g_signal_new ("reloaded", TF_TYPE_LOADER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void
tf_loader_init (TfLoader *self)
{
}
