/* When a view state asks for a new scene, and of which recording. */

#include "gui/model/view-state-private.h"

#include "gui/model/scene-facts.h"
#include "gui/model/scene-requests.h"
#include "query/defaults.h"

/* How long a zoom must rest before a lazily inverted graph gets the detail that has come into view.
 * It is longer than the animation of a zoom, which a new scene would cut short. */
#define REFINE_MILLISECONDS 220

void
tf_view_state_notify_changes (TfViewState *self)
{
  if (!self->is_closed)
    tf_notifier_notify_changes (self->notifier);
}

static TfSceneSettings
get_scene_settings (TfViewState *self)
{
  return (TfSceneSettings){
    .order = self->preferences.order,
    .basis = self->preferences.basis,
    .threshold = self->preferences.threshold,
    .has_no_finding = self->preferences.has_no_finding,
    .holds_order = self->is_dragging,
    .term = tf_search_term_is_empty (self->highlight) ? self->search : self->highlight,
  };
}

static void
request_scene (TfViewState *self)
{
  const TfStep *step = tf_view_state_get_step (self);
  TfSceneSettings settings = get_scene_settings (self);
  g_autoptr (TfOptions) options = NULL;
  TfLoader *base_loader = tf_base_source_get_loader (self->base);
  TfRecording *base = NULL;

  if (self->recording == NULL || self->is_closed)
    return;

  if (base_loader != NULL)
    {
      base = tf_loader_get_recording (base_loader);
      if (base == NULL)
        {
          tf_scene_builder_cancel (self->builder);
          return;
        }
    }

  /* Only the graph can be turned over. */
  options = tf_options_copy (step->options);
  if (step->mode != TF_MODE_GRAPH)
    tf_options_remove (options, TF_OPTION_INVERT, NULL);

  settings.wants_activity = true;
  settings.wants_timeline = step->mode == TF_MODE_TIMELINE;
  tf_scene_builder_request (self->builder,
                            tf_scene_request_for_options (self->recording, base, options,
                                                          tf_navigator_get_position (
                                                              self->navigator),
                                                          settings));
}

void
tf_view_state_rebuild (TfViewState *self)
{
  request_scene (self);
  tf_view_state_notify_changes (self);
}

static gboolean
on_zoom_rested (void *data)
{
  TfViewState *self = data;

  self->refine_source = 0;
  tf_view_state_rebuild (self);
  return G_SOURCE_REMOVE;
}

/* A view that has a parent here is one that was inverted lazily. */
void
tf_view_state_refine_after_zoom (TfViewState *self)
{
  const TfScene *scene = tf_view_state_get_scene (self);

  if (scene == NULL || scene->view->parent == NULL)
    return;
  g_clear_handle_id (&self->refine_source, g_source_remove);
  self->refine_source = g_timeout_add (REFINE_MILLISECONDS, on_zoom_rested, self);
}

/* The base waits for the profile, whose defaults may say which service to ask a server for. */
static void
update_base_loader (TfViewState *self)
{
  if (self->recording != NULL && !self->is_closed)
    tf_base_source_choose (self->base, tf_view_state_get_step (self));
}

void
tf_view_state_apply_options (TfViewState *self)
{
  update_base_loader (self);
  request_scene (self);
  tf_loader_set_options (self->loader, tf_view_state_get_step (self)->options);
  g_object_notify (G_OBJECT (self), "options");
  tf_view_state_notify_changes (self);
}

static TfFirstView
get_first_view (TfViewKind kind)
{
  if (kind == TF_VIEW_KIND_GRAPH || kind == TF_VIEW_KIND_CALLERS)
    return TF_FIRST_VIEW_ONE_SIDE;
  if (kind == TF_VIEW_KIND_COMPARE)
    return TF_FIRST_VIEW_COMPARISON;
  return TF_FIRST_VIEW_AUTOMATIC;
}

/* A snapshot does not cancel a build, or one that takes longer than a second would never end. */
static bool
must_snapshot_wait (TfViewState *self)
{
  return tf_scene_builder_is_busy (self->builder) || self->is_dragging ||
         tf_loader_is_paused (self->loader);
}

void
tf_view_state_take_latest_recording (TfViewState *self)
{
  TfRecording *latest = tf_loader_get_recording (self->loader);
  bool is_first = self->recording == NULL;

  if (latest == self->recording ||
      (tf_loader_is_following (self->loader) && must_snapshot_wait (self)))
    return;

  g_clear_pointer (&self->recording, tf_recording_unref);
  self->recording = tf_recording_ref (latest);
  if (is_first)
    {
      if (!self->is_restored)
        tf_defaults_apply_on_opening (tf_view_state_get_step (self)->options, latest,
                                      get_first_view (self->initial_kind));
      tf_view_state_apply_options (self);
    }
  else
    {
      update_base_loader (self);
      request_scene (self);
    }
}

/* The halves wait for a scene that was built for them, and so is not inverted. */
void
tf_view_state_update_callers (TfViewState *self, const TfScene *scene)
{
  if (tf_view_state_get_step (self)->mode == TF_MODE_CALLERS && scene->view->parent == NULL &&
      !tf_options_has (tf_scene_get_options (scene), TF_OPTION_INVERT, NULL))
    tf_callers_show (self->callers, scene->view, tf_view_state_get_step (self)->function,
                     get_scene_settings (self));
}
