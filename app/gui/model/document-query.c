/* Builds a document's scenes, off the main loop. One query runs at a time; a change cancels it, and
 * the next starts from whatever is current when it has stopped. */

#include "gui/model/document-private.h"

#include "gui/settings.h"
#include "query/inversion.h"
#include "query/path.h"
#include "remote/fetch.h"

/* A smaller tree is inverted whole in no time. */
#define MIN_NODES_TO_INVERT_LAZILY 200000

/* Longer than the animation of a zoom, which a new scene would cut short. */
#define GAZE_MILLISECONDS 220

typedef struct {
  TfRecording *recording;
  TfRecording *base; /* NULL until it is loaded, if the options name one */
  bool has_read_base;
  TfOptions *options;
  TfSceneSettings settings;
  TfScene *previous;
  TfZoomRegion gaze;

  /* For a half of the Callers view. */
  TfView *source;
  GBytes *subject;
  TfHalf half;
} Query;

static void
query_free (void *data)
{
  Query *query = data;

  g_clear_pointer (&query->recording, tf_recording_unref);
  g_clear_pointer (&query->base, tf_recording_unref);
  g_clear_pointer (&query->options, tf_options_free);
  g_free ((char *) query->settings.term.text);
  g_clear_pointer (&query->previous, tf_scene_unref);
  g_bytes_unref (query->gaze.path);
  g_clear_pointer (&query->source, tf_view_unref);
  g_bytes_unref (query->subject);
  g_free (query);
}

static bool
load_base (Query *query, GCancellable *cancellable, GError **error)
{
  const char *const *paths = tf_options_get_all (query->options, TF_OPTION_BASE_INPUT);
  g_autoptr (GPtrArray) inputs = tf_input_array_new ();
  g_auto (TfWarnings) warnings = { 0 };

  if (query->base != NULL || paths[0] == NULL)
    return true;
  for (; *paths != NULL; paths++)
    g_ptr_array_add (inputs, tf_input_new_for_argument (*paths, NULL, NULL));
  query->base = tf_fetch_and_load (inputs, query->options, NULL, NULL, &warnings, cancellable,
                                   error);
  query->has_read_base = query->base != NULL;
  return query->has_read_base;
}

/* A search has to see every frame. */
static TfView *
make_view (Query *query, GCancellable *cancellable, GError **error)
{
  const TfView *previous = query->previous != NULL ? query->previous->view : NULL;
  g_autoptr (TfOptions) options = tf_options_copy (query->options);
  g_autoptr (TfView) upright = NULL;

  if (!load_base (query, cancellable, error))
    return NULL;
  if (!tf_options_allow_lazy_inversion (options) ||
      !tf_search_term_is_empty (query->settings.term) ||
      tf_tree_get_size (&query->recording->stacks) < MIN_NODES_TO_INVERT_LAZILY)
    return tf_view_new (query->recording, query->base, options, previous, cancellable, error);

  tf_options_remove (options, TF_OPTION_INVERT, NULL);
  upright = tf_view_new (query->recording, query->base, options, previous, cancellable, error);
  return upright != NULL ? tf_view_new_lazily_inverted (upright, query->gaze, error) : NULL;
}

static TfView *
make_half (Query *query, GError **error)
{
  const TfView *previous = query->previous != NULL ? query->previous->view : NULL;
  uint32_t function = query->subject != NULL
                          ? tf_path_find_function (query->subject, query->source->shape->functions)
                          : tf_view_find_hottest (query->source);
  g_autoptr (TfView) view = NULL;

  if (function != TF_NONE && previous != NULL &&
      previous->parent->other.weights == query->source->other.weights &&
      previous->shape->subject == tf_functions_get (query->source->shape->functions, function))
    return tf_view_ref (query->previous->view);

  if (function != TF_NONE &&
      (view = tf_view_new_around (query->source, function, query->half, error)) == NULL)
    return NULL;
  if (view != NULL && (view->other.weights->total[TF_ROOT] > 0 ||
                       (view->is_comparison && view->base.weights->total[TF_ROOT] > 0)))
    return g_steal_pointer (&view);
  tf_fail (error, TF_ERROR_SELECTION, _ ("No chosen stack has the function “%s”"),
           query->subject != NULL ? (const char *) g_bytes_get_data (query->subject, NULL) : "");
  return NULL;
}

static void
run_query (GTask *task, void *source, void *data, GCancellable *cancellable)
{
  Query *query = data;
  GError *error = NULL;
  g_autoptr (TfView) view = query->source != NULL ? make_half (query, &error)
                                                  : make_view (query, cancellable, &error);
  TfScene *scene = view != NULL
                       ? tf_scene_new (view, query->settings, query->previous, cancellable, &error)
                       : NULL;

  tf_task_return (task, scene, (GDestroyNotify) tf_scene_unref, error);
}

/* NULL if there is none, or it has yet to be read. */
static TfRecording *
find_base (TfDocument *self)
{
  const TfStep *step = tf_history_get_step (self->history);
  const char *const *names = tf_options_get_all (step->options, TF_OPTION_BASE_INPUT);
  TfBase base = tf_base_has_names (step->lent_base, names) ? step->lent_base : self->read_base;

  return tf_base_has_names (base, names) ? tf_recording_ref (base.recording) : NULL;
}

static void
keep_base (TfDocument *self, const Query *query)
{
  tf_base_clear (&self->read_base);
  self->read_base = tf_base_new (tf_options_get_all (query->options, TF_OPTION_BASE_INPUT),
                                 query->base);
}

static void
on_query_done (GObject *source, GAsyncResult *result, void *data)
{
  TfDocument *self = TF_DOCUMENT (source);
  g_autoptr (GError) error = NULL;
  g_autoptr (TfScene) scene = g_task_propagate_pointer (G_TASK (result), &error);
  const Query *query = g_task_get_task_data (G_TASK (result));
  TfChange changes = TF_CHANGE_STATUS;

  g_clear_object (&self->working);
  if (self->is_closed)
    return;

  if (query->has_read_base)
    keep_base (self, query);
  if (scene != NULL || !self->needs_query)
    {
      tf_replace_message (&self->query_error, error);
      self->lacks_base = query->options != NULL && query->base == NULL &&
                         tf_options_has (query->options, TF_OPTION_BASE_INPUT, NULL);
    }
  if (scene != NULL)
    {
      tf_document_take_scene (self, g_steal_pointer (&scene));
      changes |= TF_CHANGE_SCENE | TF_CHANGE_ZOOM | TF_CHANGE_SELECTION | TF_CHANGE_HOVER;
    }

  if (changes & TF_CHANGE_SCENE)
    tf_document_update_halves (self);
  if (self->needs_query)
    tf_document_query (self);
  tf_document_advance (self);
  tf_document_emit (self, changes);
  if (self->pending_match_step != 0)
    tf_document_step_match (self, self->pending_match_step);
}

static void
fill_query (TfDocument *self, Query *query)
{
  const TfStep *step = tf_history_get_step (self->history);

  query->recording = tf_recording_ref (self->recording);
  query->base = find_base (self);
  query->options = tf_options_copy (step->options);
  query->gaze = (TfZoomRegion){ step->zoom_path != NULL ? g_bytes_ref (step->zoom_path) : NULL,
                                step->zoom_to - step->zoom_from };
  query->settings.wants_activity = true;
  query->settings.wants_timeline = step->mode == TF_MODE_TIMELINE;

  /* Only the graph can be turned over. */
  if (step->mode != TF_MODE_GRAPH)
    tf_options_remove (query->options, TF_OPTION_INVERT, NULL);
}

static void
fill_query_of_half (TfDocument *self, Query *query)
{
  GBytes *subject = tf_history_get_step (self->history)->subject;

  query->source = tf_view_ref (self->whole->scene->view);
  query->subject = subject != NULL ? g_bytes_ref (subject) : NULL;
  query->half = self->half;
}

/* A half waits for a scene of its whole that was made for it. */
static bool
is_ready (TfDocument *self)
{
  const TfScene *scene = self->whole != NULL ? self->whole->scene : NULL;

  if (self->whole == NULL)
    return self->recording != NULL && !self->is_closed;
  return scene != NULL && tf_document_get_mode (self->whole) == TF_MODE_CALLERS &&
         scene->view->parent == NULL &&
         !tf_options_has (scene->view->options, TF_OPTION_INVERT, NULL);
}

void
tf_document_query (TfDocument *self)
{
  TfDocument *whole = self->whole != NULL ? self->whole : self;
  g_autoptr (GTask) task = NULL;
  Query *query;

  if (tf_document_reads_binaries (self) && self->load_options != NULL &&
      !tf_options_equal (self->load_options, tf_document_get_options (self), TF_STAGE_INPUT))
    tf_document_reload (self);

  self->needs_query = self->working != NULL;
  g_cancellable_cancel (self->working);
  if (self->working != NULL || !is_ready (self))
    return;

  query = g_new (Query, 1);
  *query = (Query){ .settings = tf_settings_get_scene (),
                    .previous = self->scene != NULL ? tf_scene_ref (self->scene) : NULL };
  query->settings.holds_order = whole->is_dragging;
  query->settings.term = tf_search_term_is_empty (whole->spotlight) ? whole->search
                                                                    : whole->spotlight;
  query->settings.term.text = g_strdup (query->settings.term.text);
  (self == whole ? fill_query : fill_query_of_half) (self, query);

  self->working = g_cancellable_new ();
  task = g_task_new (self, self->working, on_query_done, NULL);

  /* A scene that was finished anyway is newer than the one on screen, as during a drag. */
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, query, query_free);
  g_task_run_in_thread (task, run_query);
}

static gboolean
on_gaze_settled (void *data)
{
  TfDocument *self = data;

  self->gaze_source = 0;
  tf_document_query (self);
  return G_SOURCE_REMOVE;
}

void
tf_document_follow_gaze (TfDocument *self)
{
  if (self->whole != NULL || self->scene == NULL || self->scene->view->parent == NULL)
    return;
  g_clear_handle_id (&self->gaze_source, g_source_remove);
  self->gaze_source = g_timeout_add (GAZE_MILLISECONDS, on_gaze_settled, self);
}
