/* What a document does off the main loop: loading, and building scenes. One query runs at a time;
 * a change cancels it, and the next starts from whatever is current when it has stopped. */

#include "document-private.h"

#include "import/load.h"
#include "settings.h"

typedef struct {
  GPtrArray *inputs;
  TfReadSettings settings;
  TfProgress *progress;
  TfWarnings warnings;
} Load;

typedef struct {
  TfRecording *recording;
  TfRecording *base; /* NULL until it is loaded, if the options name one */
  TfOptions *options;
  TfSceneSettings settings;
  TfScene *previous;
} Query;

static void
load_free (void *data)
{
  Load *load = data;

  g_ptr_array_unref (load->inputs);
  g_atomic_rc_box_release (load->progress);
  tf_warnings_clear (&load->warnings);
  g_free (load);
}

static void
query_free (void *data)
{
  Query *query = data;

  tf_recording_unref (query->recording);
  g_clear_pointer (&query->base, tf_recording_unref);
  tf_options_free (query->options);
  g_free ((char *) query->settings.term.text);
  g_clear_pointer (&query->previous, tf_scene_unref);
  g_free (query);
}

static void
return_result (GTask *task, void *result, GDestroyNotify free_result, GError *error)
{
  if (result != NULL)
    g_task_return_pointer (task, result, free_result);
  else
    g_task_return_error (task, error);
}

static bool
load_base (Query *query, GCancellable *cancellable, GError **error)
{
  const char *const *paths = tf_options_get_all (query->options, TF_OPTION_BASE_INPUT);
  TfReadSettings settings = tf_options_get_read_settings (query->options);
  g_autoptr (GPtrArray) inputs = tf_input_array_new ();
  g_auto (TfWarnings) warnings = { 0 };

  if (query->base != NULL || paths[0] == NULL)
    return true;
  for (; *paths != NULL; paths++)
    g_ptr_array_add (inputs, tf_input_new_for_path (*paths));
  query->base = tf_load (inputs, &settings, NULL, &warnings, cancellable, error);
  return query->base != NULL;
}

static void
run_query (GTask *task, void *source, void *data, GCancellable *cancellable)
{
  Query *query = data;
  g_autoptr (TfView) view = NULL;
  TfScene *scene = NULL;
  GError *error = NULL;

  if (load_base (query, cancellable, &error))
    view = tf_view_new (query->recording, query->base, query->options,
                        query->previous != NULL ? query->previous->view : NULL, cancellable,
                        &error);
  if (view != NULL)
    scene = tf_scene_new (view, query->settings, query->previous, cancellable, &error);
  return_result (task, scene, (GDestroyNotify) tf_scene_unref, error);
}

/* Another tab's recording; or the last scene's base, unless the document was reloaded since. */
static TfRecording *
find_base (TfDocument *self)
{
  const char *const *names = tf_options_get_all (tf_document_get_options (self),
                                                 TF_OPTION_BASE_INPUT);
  TfRecording *base = names[0] != NULL ? g_hash_table_lookup (self->lent_bases, names[0]) : NULL;
  const TfView *view = self->scene != NULL ? self->scene->view : NULL;

  if (base == NULL && view != NULL && view->profile->input == self->recording &&
      g_strv_equal (names, tf_options_get_all (view->options, TF_OPTION_BASE_INPUT)))
    base = view->profile->base_input;
  return base != NULL ? tf_recording_ref (base) : NULL;
}

static void
replace_message (char **message, const GError *error)
{
  g_free (*message);
  *message = error != NULL ? tf_text_repair (tf_text (error->message)) : NULL;
}

static void
on_query_done (GObject *source, GAsyncResult *result, void *data)
{
  TfDocument *self = TF_DOCUMENT (source);
  g_autoptr (GError) error = NULL;
  g_autoptr (TfScene) scene = g_task_propagate_pointer (G_TASK (result), &error);
  TfChange changes = TF_CHANGE_STATUS;

  g_clear_object (&self->working);
  if (self->is_closed)
    return;

  if (scene != NULL || !self->needs_query)
    replace_message (&self->query_error, error);
  if (scene != NULL)
    {
      tf_document_take_scene (self, g_steal_pointer (&scene));
      changes |= TF_CHANGE_SCENE | TF_CHANGE_ZOOM | TF_CHANGE_SELECTION | TF_CHANGE_HOVER;
    }

  if (self->needs_query)
    tf_document_query (self);
  tf_document_emit (self, changes);
  if (self->pending_match_step != 0)
    tf_document_step_match (self, self->pending_match_step);
}

void
tf_document_query (TfDocument *self)
{
  g_autoptr (GTask) task = NULL;
  Query *query;

  self->needs_query = self->working != NULL;
  g_cancellable_cancel (self->working);
  if (self->working != NULL || self->recording == NULL || self->is_closed)
    return;

  query = g_new (Query, 1);
  *query = (Query){
    .recording = tf_recording_ref (self->recording),
    .base = find_base (self),
    .options = tf_options_copy (tf_document_get_options (self)),
    .settings = tf_settings_get_scene (),
    .previous = self->scene != NULL ? tf_scene_ref (self->scene) : NULL,
  };

  query->settings.holds_order = self->is_dragging;
  query->settings.wants_activity = true;
  query->settings.wants_timeline = tf_document_get_mode (self) == TF_MODE_TIMELINE;
  query->settings.term = tf_search_term_is_empty (self->spotlight) ? self->search : self->spotlight;
  query->settings.term.text = g_strdup (query->settings.term.text);

  /* Only the graph can be turned over. */
  if (tf_document_get_mode (self) != TF_MODE_GRAPH)
    tf_options_remove (query->options, TF_OPTION_INVERT, NULL);

  self->working = g_cancellable_new ();
  task = g_task_new (self, self->working, on_query_done, NULL);

  /* A scene that was finished anyway is newer than the one on screen, as during a drag. */
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, query, query_free);
  g_task_run_in_thread (task, run_query);
}

static void
run_load (GTask *task, void *source, void *data, GCancellable *cancellable)
{
  Load *load = data;
  GError *error = NULL;
  TfRecording *recording = tf_load (load->inputs, &load->settings, load->progress, &load->warnings,
                                    cancellable, &error);

  return_result (task, recording, (GDestroyNotify) tf_recording_unref, error);
}

static void
on_load_done (GObject *source, GAsyncResult *result, void *data)
{
  TfDocument *self = TF_DOCUMENT (source);
  const Load *load = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autoptr (TfRecording) recording = g_task_propagate_pointer (G_TASK (result), &error);

  if (g_task_get_cancellable (G_TASK (result)) != self->loading)
    return;

  g_clear_object (&self->loading);
  replace_message (&self->load_error, error);
  tf_warnings_clear (&self->load_warnings);
  tf_warnings_extend (&self->load_warnings, &load->warnings);
  if (recording != NULL)
    {
      g_autoptr (TfRecording) old = self->recording;

      self->recording = tf_recording_ref (recording);
      if (old == NULL)
        tf_document_choose_start (self);
      tf_document_query (self);
    }
  tf_document_emit (self, TF_CHANGE_STATUS);
}

static void
stop_loading (TfDocument *self)
{
  g_cancellable_cancel (self->loading);
  g_clear_object (&self->loading);
}

void
tf_document_reload (TfDocument *self)
{
  Load *load = g_new0 (Load, 1);
  g_autoptr (GTask) task = NULL;

  stop_loading (self);
  g_clear_pointer (&self->progress, g_atomic_rc_box_release);
  self->progress = g_atomic_rc_box_new0 (TfProgress);
  self->loading = g_cancellable_new ();

  load->inputs = g_ptr_array_ref (self->inputs);
  load->settings = tf_options_get_read_settings (tf_document_get_options (self));
  load->progress = g_atomic_rc_box_acquire (self->progress);

  task = g_task_new (self, self->loading, on_load_done, NULL);
  g_task_set_task_data (task, load, load_free);
  g_task_run_in_thread (task, run_load);
  tf_document_emit (self, TF_CHANGE_STATUS);
}

void
tf_document_close (TfDocument *self)
{
  self->is_closed = true;
  stop_loading (self);
  g_cancellable_cancel (self->working);
}

bool
tf_document_can_reload (TfDocument *self)
{
  for (guint i = 0; i < self->inputs->len; i++)
    if (((const TfInput *) self->inputs->pdata[i])->pipe != NULL)
      return false;
  return true;
}

bool
tf_document_is_loading (TfDocument *self)
{
  return self->loading != NULL;
}

bool
tf_document_is_working (TfDocument *self)
{
  return self->loading != NULL || self->working != NULL;
}

TfProgress *
tf_document_get_progress (TfDocument *self)
{
  return self->progress;
}

const char *
tf_document_get_load_error (TfDocument *self)
{
  return self->load_error;
}

GStrv
tf_document_list_warnings (TfDocument *self)
{
  g_auto (TfWarnings) warnings = { 0 };

  /* With a recording to show, a failed reload is only a warning. */
  if (self->load_error != NULL && self->recording != NULL)
    tf_warnings_add (&warnings, _ ("Could not reload: %s"), self->load_error);
  tf_warnings_extend (&warnings, &self->load_warnings);

  if (self->scene != NULL)
    tf_warnings_extend (&warnings, &self->scene->view->warnings);
  else if (self->recording != NULL)
    tf_warnings_extend (&warnings, &self->recording->warnings);
  return tf_warnings_list (&warnings);
}
