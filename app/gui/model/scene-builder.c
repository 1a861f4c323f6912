#include "gui/model/scene-builder.h"

#include "gui/model/tasks.h"

typedef struct {
  TfSceneRequest request; /* it owns the text of the search term */
  TfScene *previous;
} Build;

struct _TfSceneBuilder {
  GObject parent_instance;

  GCancellable *running; /* NULL while no build runs */
  Build *next;           /* waits for that one to stop; or NULL */
  TfScene *scene;
  char *error;
};

static guint finished_signal;

G_DEFINE_FINAL_TYPE (TfSceneBuilder, tf_scene_builder, G_TYPE_OBJECT)

static void on_build_done (GObject *source, GAsyncResult *result, void *data);

static void
build_free (void *data)
{
  Build *build = data;

  build->request.free_data (build->request.data);
  g_free ((char *) build->request.settings.term.text);
  g_clear_pointer (&build->previous, tf_scene_unref);
  g_free (build);
}

static void
run_build (GTask *task, void *source, void *data, GCancellable *cancellable)
{
  const Build *build = data;
  TfView *previous_view = build->previous != NULL ? build->previous->view : NULL;
  GError *error = NULL;
  g_autoptr (TfView) view = build->request.make_view (build->request.data, previous_view,
                                                      cancellable, &error);
  TfScene *scene = NULL;

  if (view != NULL)
    scene = tf_scene_new (view, build->request.settings, build->previous, cancellable, &error);
  tf_task_return (task, scene, (GDestroyNotify) tf_scene_unref, error);
}

static void
start_next_build (TfSceneBuilder *self)
{
  g_autoptr (GTask) task = NULL;

  if (self->running != NULL || self->next == NULL)
    return;

  if (self->scene != NULL)
    self->next->previous = tf_scene_ref (self->scene);
  self->running = g_cancellable_new ();
  task = g_task_new (self, self->running, on_build_done, NULL);

  /* A scene that was finished although cancelled is still newer than the one on screen. During a
   * drag, every build is cancelled by the next move. */
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, g_steal_pointer (&self->next), build_free);
  g_task_run_in_thread (task, run_build);
}

static void
on_build_done (GObject *source, GAsyncResult *result, void *data)
{
  TfSceneBuilder *self = TF_SCENE_BUILDER (source);
  g_autoptr (GError) error = NULL;
  TfScene *scene = g_task_propagate_pointer (G_TASK (result), &error);

  if (scene != NULL || !g_cancellable_is_cancelled (self->running))
    tf_replace_message (&self->error, error);
  if (scene != NULL)
    {
      g_clear_pointer (&self->scene, tf_scene_unref);
      self->scene = scene;
    }
  g_clear_object (&self->running);
  start_next_build (self);
  g_signal_emit (self, finished_signal, 0);
}

TfSceneBuilder *
tf_scene_builder_new (void)
{
  return g_object_new (TF_TYPE_SCENE_BUILDER, NULL);
}

void
tf_scene_builder_request (TfSceneBuilder *self, TfSceneRequest request)
{
  g_return_if_fail (TF_IS_SCENE_BUILDER (self));
  g_return_if_fail (request.make_view != NULL && request.free_data != NULL);

  tf_scene_builder_cancel (self);
  self->next = g_new0 (Build, 1);
  self->next->request = request;
  self->next->request.settings.term.text = g_strdup (request.settings.term.text);
  start_next_build (self);
}

void
tf_scene_builder_cancel (TfSceneBuilder *self)
{
  g_return_if_fail (TF_IS_SCENE_BUILDER (self));

  g_cancellable_cancel (self->running);
  g_clear_pointer (&self->next, build_free);
}

bool
tf_scene_builder_is_busy (TfSceneBuilder *self)
{
  g_return_val_if_fail (TF_IS_SCENE_BUILDER (self), false);

  return self->running != NULL;
}

TfScene *
tf_scene_builder_get_scene (TfSceneBuilder *self)
{
  g_return_val_if_fail (TF_IS_SCENE_BUILDER (self), NULL);

  return self->scene;
}

const char *
tf_scene_builder_get_error (TfSceneBuilder *self)
{
  g_return_val_if_fail (TF_IS_SCENE_BUILDER (self), NULL);

  return self->error;
}

/* A build that runs holds a reference, so none is left by now. */
static void
finalize (GObject *object)
{
  TfSceneBuilder *self = TF_SCENE_BUILDER (object);

  g_clear_pointer (&self->scene, tf_scene_unref);
  g_free (self->error);

  G_OBJECT_CLASS (tf_scene_builder_parent_class)->finalize (object);
}

static void
tf_scene_builder_class_init (TfSceneBuilderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;

  finished_signal = g_signal_new ("finished", TF_TYPE_SCENE_BUILDER, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
}

static void
tf_scene_builder_init (TfSceneBuilder *self)
{
}
