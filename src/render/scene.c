#include "render/scene.h"

static int
compare_names (const void *a, const void *b, void *data)
{
  const TfView *view = data;

  return tf_function_compare (tf_shape_get_function (view->shape, *(const uint32_t *) a),
                              tf_shape_get_function (view->shape, *(const uint32_t *) b));
}

static int
compare_weights (const void *a, const void *b, void *data)
{
  const int64_t *total = ((const TfView *) data)->weights->total;
  int order = TF_COMPARE (total[*(const uint32_t *) b], total[*(const uint32_t *) a]);

  return order != 0 ? order : compare_names (a, b, data);
}

static bool
has_same_order (const TfScene *scene, const TfScene *previous)
{
  if (previous == NULL || previous->view->shape != scene->view->shape ||
      previous->settings.order != scene->settings.order)
    return false;
  return scene->settings.order == TF_ORDER_ALPHABETICAL ||
         previous->view->weights == scene->view->weights;
}

static void
arrange (TfScene *scene, const TfScene *previous)
{
  TfView *view = scene->view;
  bool is_same = has_same_order (scene, previous);

  scene->children = is_same ? tf_children_ref (previous->children)
                            : tf_children_new (view->shape->tree,
                                               scene->settings.order == TF_ORDER_HEAVIEST
                                                   ? compare_weights
                                                   : compare_names,
                                               view);
  scene->arrangement = is_same && previous->view->weights == view->weights
                           ? tf_arrangement_ref (previous->arrangement)
                           : tf_arrangement_new (view->shape, scene->children, view->weights);
}

static bool
search (TfScene *scene, GCancellable *cancellable, GError **error)
{
  TfSearchTerm term = scene->settings.term;
  g_autoptr (GError) cause = NULL;

  if (term.text == NULL || term.text[0] == '\0')
    return true;

  scene->search = tf_search_new (term, scene->view->shape, scene->children, scene->view->weights,
                                 cancellable, &cause);
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return false;
    }
  if (cause != NULL)
    scene->search_error = g_strdup (cause->message);
  return true;
}

TfScene *
tf_scene_new (TfView *view, TfSceneSettings settings, const TfScene *previous,
              GCancellable *cancellable, GError **error)
{
  g_autoptr (TfScene) scene = g_atomic_rc_box_new0 (TfScene);

  scene->view = tf_view_ref (view);
  scene->settings = settings;
  scene->settings.term.text = g_strdup (settings.term.text);
  arrange (scene, previous);
  return search (scene, cancellable, error) ? g_steal_pointer (&scene) : NULL;
}

TfScene *
tf_scene_ref (TfScene *scene)
{
  return g_atomic_rc_box_acquire (scene);
}

static void
clear_scene (void *data)
{
  TfScene *scene = data;

  tf_view_unref (scene->view);
  g_free ((char *) scene->settings.term.text);
  tf_children_unref (scene->children);
  tf_arrangement_unref (scene->arrangement);
  g_clear_pointer (&scene->search, tf_search_unref);
  g_free (scene->search_error);
}

void
tf_scene_unref (TfScene *scene)
{
  g_atomic_rc_box_release_full (scene, clear_scene);
}
