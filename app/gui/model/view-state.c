#include "gui/model/view-state.h"

#include "gui/model/base-cache.h"
#include "gui/model/boxed-types.h"
#include "gui/model/history.h"
#include "gui/model/properties.h"
#include "gui/model/scene-facts.h"
#include "gui/model/scene-requests.h"
#include "query/defaults.h"
#include "query/path.h"

/* How long a zoom must rest before a lazily inverted graph gets the detail that has come into view.
 * It is longer than the animation of a zoom, which a new scene would cut short. */
#define REFINE_MILLISECONDS 220

struct _TfViewState {
  GObject parent_instance;
  TfNotifier *notifier;
  bool is_closed;

  /* The data. */
  TfLoader *loader;
  TfRecording *recording;
  TfBaseCache base_cache;
  TfLoader *base_loader;
  char *base_error; /* it stays until there is another answer */

  /* The question. The navigator has the current position, and a step gets it when it is left. */
  TfHistory *history;
  TfViewKind initial_kind;
  bool is_restored;
  TfOptions *last_comparison;
  TfSceneSettings preferences;
  TfSearchTerm search; /* these two own their texts */
  TfSearchTerm highlight;
  int pending_match_step;
  bool is_dragging;

  /* The answer. */
  TfSceneBuilder *builder;
  TfNavigator *navigator;
  TfCallers *callers;
  guint refine_source;
};

enum {
  /* These are notified where they are set. */
  PROP_OPTIONS = 1,
  PROP_SEARCH,
  PROP_HIGHLIGHT,

  /* The notifier looks after the rest. */
  PROP_MODE,
  PROP_RECORDING,
  PROP_BASE_LOADER,
  PROP_ACTIVE_NAVIGATOR,
  PROP_POINTED_NAVIGATOR,
  PROP_SCENE,
  PROP_EMPTY_REASON,
  PROP_EMPTY_MESSAGE,
  PROP_WARNINGS,
  PROP_WORKING,
  PROP_CAN_GO_BACK,
  PROP_CAN_GO_FORWARD,
  N_PROPERTIES,
};

static GParamSpec *properties[N_PROPERTIES];

G_DEFINE_ENUM_TYPE (TfEmptyReason, tf_empty_reason, G_DEFINE_ENUM_VALUE (TF_EMPTY_NONE, "none"),
                    G_DEFINE_ENUM_VALUE (TF_EMPTY_NOTHING_LEFT, "nothing-left"),
                    G_DEFINE_ENUM_VALUE (TF_EMPTY_NO_BASE, "no-base"),
                    G_DEFINE_ENUM_VALUE (TF_EMPTY_ONE_UNIT, "one-unit"))

G_DEFINE_FINAL_TYPE (TfViewState, tf_view_state, G_TYPE_OBJECT)

static TfStep *
get_step (TfViewState *self)
{
  return tf_history_get_step (self->history);
}

static void
notify_changes (TfViewState *self)
{
  if (!self->is_closed)
    tf_notifier_notify_changes (self->notifier);
}

/* Asking for scenes */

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

static bool
is_base_loading (TfViewState *self)
{
  return self->base_loader != NULL && tf_loader_is_loading (self->base_loader);
}

static bool
is_scene_coming (TfViewState *self)
{
  return tf_scene_builder_is_busy (self->builder) || is_base_loading (self);
}

static void
request_scene (TfViewState *self)
{
  const TfStep *step = get_step (self);
  TfSceneSettings settings = get_scene_settings (self);
  g_autoptr (TfOptions) options = NULL;
  TfRecording *base = NULL;

  if (self->recording == NULL || self->is_closed)
    return;

  if (self->base_loader != NULL)
    {
      base = tf_loader_get_recording (self->base_loader);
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

static void
rebuild (TfViewState *self)
{
  request_scene (self);
  notify_changes (self);
}

static gboolean
on_zoom_rested (void *data)
{
  TfViewState *self = data;

  self->refine_source = 0;
  rebuild (self);
  return G_SOURCE_REMOVE;
}

/* A view that has a parent here is one that was inverted lazily. */
static void
refine_after_zoom (TfViewState *self)
{
  const TfScene *scene = tf_view_state_get_scene (self);

  if (scene == NULL || scene->view->parent == NULL)
    return;
  g_clear_handle_id (&self->refine_source, g_source_remove);
  self->refine_source = g_timeout_add (REFINE_MILLISECONDS, on_zoom_rested, self);
}

/* The base */

static void
on_base_loaded (TfViewState *self)
{
  if (tf_loader_get_error (self->base_loader) != NULL)
    {
      g_free (self->base_error);
      self->base_error = g_strdup (tf_loader_get_error (self->base_loader));
    }
  rebuild (self);
}

static void
set_base_loader (TfViewState *self, TfLoader *loader)
{
  if (loader == self->base_loader)
    return;

  if (self->base_loader != NULL)
    g_signal_handlers_disconnect_by_data (self->base_loader, self);
  g_set_object (&self->base_loader, loader);
  if (loader == NULL || !tf_loader_is_loading (loader))
    return;

  g_clear_pointer (&self->base_error, g_free);
  g_signal_connect_object (loader, "notify::recording", G_CALLBACK (on_base_loaded), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (loader, "notify::error", G_CALLBACK (on_base_loaded), self,
                           G_CONNECT_SWAPPED);
}

/* The base waits for the profile, whose defaults may say which service to ask a server for. */
static void
update_base_loader (TfViewState *self)
{
  if (self->recording != NULL && !self->is_closed)
    set_base_loader (self, tf_base_cache_look_up (&self->base_cache, get_step (self)));
}

static void
forget_base (TfViewState *self)
{
  set_base_loader (self, NULL);
  tf_base_cache_clear (&self->base_cache);
}

/* Steps */

static void
save_position (TfViewState *self)
{
  tf_position_assign (&get_step (self)->position, tf_navigator_get_position (self->navigator));
}

static TfStep *
add_step (TfViewState *self, TfGesture gesture)
{
  save_position (self);
  return tf_history_add_step (self->history, gesture);
}

/* Call it after the options of the current step have changed. */
static void
apply_options (TfViewState *self)
{
  update_base_loader (self);
  request_scene (self);
  tf_loader_set_options (self->loader, get_step (self)->options);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_OPTIONS]);
  notify_changes (self);
}

static void
move_in_history (TfViewState *self, int offset)
{
  const TfStep *old = get_step (self);
  const TfStep *step;

  save_position (self);
  tf_history_move (self->history, offset);
  step = get_step (self);

  if (tf_steps_have_same_scene (old, step))
    {
      tf_navigator_go_to (self->navigator, &step->position);
      refine_after_zoom (self);
      notify_changes (self);
    }
  else
    {
      tf_navigator_go_to_in_next_scene (self->navigator, &step->position);
      apply_options (self);
    }
}

static void
on_zooming (TfViewState *self, TfGesture gesture)
{
  add_step (self, gesture);
  refine_after_zoom (self);
  notify_changes (self);
}

/* New recordings and scenes */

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

static void
take_latest_recording (TfViewState *self)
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
        tf_defaults_apply_on_opening (get_step (self)->options, latest,
                                      get_first_view (self->initial_kind));
      apply_options (self);
    }
  else
    {
      update_base_loader (self);
      request_scene (self);
    }
}

static void
on_loader_changed (TfViewState *self)
{
  take_latest_recording (self);
  notify_changes (self);
}

/* The halves wait for a scene that was built for them, and so is not inverted. */
static void
update_callers (TfViewState *self, const TfScene *scene)
{
  if (get_step (self)->mode == TF_MODE_CALLERS && scene->view->parent == NULL &&
      !tf_options_has (tf_scene_get_options (scene), TF_OPTION_INVERT, NULL))
    tf_callers_show (self->callers, scene->view, get_step (self)->function,
                     get_scene_settings (self));
}

static void
on_build_finished (TfViewState *self)
{
  TfScene *scene = tf_scene_builder_get_scene (self->builder);

  if (self->base_loader == NULL || tf_loader_get_error (self->base_loader) == NULL)
    g_clear_pointer (&self->base_error, g_free);

  if (scene != tf_navigator_get_scene (self->navigator))
    {
      tf_navigator_set_scene (self->navigator, scene);
      update_callers (self, scene);
    }
  if (self->pending_match_step != 0)
    tf_view_state_step_match (self, self->pending_match_step);
  take_latest_recording (self);
  notify_changes (self);
}

/* Makes @term a copy of @source, and returns whether that is a change. */
static bool
assign_term (TfSearchTerm *term, TfSearchTerm source)
{
  if (tf_search_term_is_empty (source))
    source = (TfSearchTerm){ 0 };
  if (tf_search_terms_equal (*term, source))
    return false;

  source.text = g_strdup (source.text);
  g_free ((char *) term->text);
  *term = source;
  return true;
}

TfViewState *
tf_view_state_new (TfLoader *loader, const TfOptions *options, TfInitialView initial,
                   TfSceneSettings preferences)
{
  TfViewState *self;

  g_return_val_if_fail (TF_IS_LOADER (loader), NULL);
  g_return_val_if_fail (options != NULL, NULL);

  self = g_object_new (TF_TYPE_VIEW_STATE, NULL);
  self->loader = g_object_ref (loader);
  self->preferences = preferences;
  self->initial_kind = initial.kind;
  self->history = tf_history_new (options);
  get_step (self)->mode = tf_view_kind_get_mode (initial.kind);
  if (initial.function != NULL)
    {
      TfFunction function = { .name = tf_text (initial.function), .module = TF_TEXT ("") };

      get_step (self)->function = tf_path_new_for_function (&function);
    }
  self->is_restored = initial.position != NULL;
  if (self->is_restored)
    tf_navigator_go_to_in_next_scene (self->navigator, initial.position);
  assign_term (&self->search, initial.search);

  self->notifier = tf_notifier_new (G_OBJECT (self), properties + PROP_MODE,
                                    N_PROPERTIES - PROP_MODE);

  tf_loader_set_options (loader, options);
  g_signal_connect_object (loader, "reloaded", G_CALLBACK (forget_base), self, G_CONNECT_SWAPPED);
  tf_object_watch (loader, G_CALLBACK (on_loader_changed), self, "recording", "loading", "warnings",
                   "following", "paused", NULL);
  return self;
}

void
tf_view_state_set_preferences (TfViewState *self, TfSceneSettings preferences)
{
  g_return_if_fail (TF_IS_VIEW_STATE (self));

  self->preferences = preferences;
  rebuild (self);
}

void
tf_view_state_close (TfViewState *self)
{
  g_return_if_fail (TF_IS_VIEW_STATE (self));

  self->is_closed = true;
  g_signal_handlers_disconnect_by_data (self->loader, self);
  g_signal_handlers_disconnect_by_data (self->builder, self);
  g_clear_handle_id (&self->refine_source, g_source_remove);
  tf_scene_builder_cancel (self->builder);
  tf_callers_cancel (self->callers);
  forget_base (self);
  tf_loader_close (self->loader);
}

TfLoader *
tf_view_state_get_loader (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), NULL);

  return self->loader;
}

TfLoader *
tf_view_state_get_base_loader (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), NULL);

  return self->base_loader;
}

TfNavigator *
tf_view_state_get_navigator (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), NULL);

  return self->navigator;
}

TfCallers *
tf_view_state_get_callers (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), NULL);

  return self->callers;
}

static TfNavigator *
choose_navigator (TfViewState *self, TfNavigator *of_callers)
{
  if (get_step (self)->mode == TF_MODE_CALLERS && of_callers != NULL)
    return of_callers;
  return self->navigator;
}

TfNavigator *
tf_view_state_get_active_navigator (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), NULL);

  return choose_navigator (self, tf_callers_get_active_navigator (self->callers));
}

TfNavigator *
tf_view_state_get_pointed_navigator (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), NULL);

  return choose_navigator (self, tf_callers_get_pointed_navigator (self->callers));
}

TfRecording *
tf_view_state_get_recording (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), NULL);

  return self->recording;
}

TfScene *
tf_view_state_get_scene (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), NULL);

  return tf_navigator_get_scene (self->navigator);
}

bool
tf_view_state_has_content (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), false);

  return tf_view_state_get_scene (self) != NULL && tf_view_state_get_empty_message (self) == NULL;
}

TfEmptyReason
tf_view_state_get_empty_reason (TfViewState *self)
{
  const TfScene *scene;

  g_return_val_if_fail (TF_IS_VIEW_STATE (self), TF_EMPTY_NONE);

  if (tf_view_state_get_empty_message (self) == NULL)
    return TF_EMPTY_NONE;
  if (self->base_error != NULL)
    return TF_EMPTY_NO_BASE;
  if (tf_scene_builder_get_error (self->builder) != NULL)
    return TF_EMPTY_NOTHING_LEFT;

  scene = tf_view_state_get_scene (self);
  if (scene->view->why_empty != NULL && tf_scene_compares_bands (scene) &&
      tf_scene_get_ranking (scene)->n_units == 1)
    return TF_EMPTY_ONE_UNIT;
  return TF_EMPTY_NOTHING_LEFT;
}

const char *
tf_view_state_get_empty_message (TfViewState *self)
{
  const TfScene *scene;

  g_return_val_if_fail (TF_IS_VIEW_STATE (self), NULL);

  scene = tf_view_state_get_scene (self);
  if (self->base_error != NULL)
    return self->base_error;
  if (tf_scene_builder_get_error (self->builder) != NULL)
    return tf_scene_builder_get_error (self->builder);
  if (scene == NULL)
    return NULL;
  if (scene->view->why_empty == NULL && get_step (self)->mode == TF_MODE_CALLERS)
    return tf_callers_get_error (self->callers);
  return scene->view->why_empty;
}

GStrv
tf_view_state_list_warnings (TfViewState *self)
{
  g_auto (TfWarnings) warnings = { 0 };
  const TfScene *scene;

  g_return_val_if_fail (TF_IS_VIEW_STATE (self), NULL);

  tf_loader_collect_warnings (self->loader, &warnings);
  if (self->base_loader != NULL)
    tf_loader_collect_warnings (self->base_loader, &warnings);

  scene = tf_view_state_get_scene (self);
  if (scene != NULL)
    {
      tf_warnings_extend (&warnings, &scene->view->warnings);
      tf_warnings_extend (&warnings, &scene->view->notes);
    }
  else if (self->recording != NULL)
    tf_warnings_extend (&warnings, &self->recording->warnings);
  return tf_warnings_list (&warnings);
}

bool
tf_view_state_is_working (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), false);

  if (tf_loader_is_loading (self->loader) || is_base_loading (self))
    return true;
  if (tf_loader_is_following (self->loader) && tf_view_state_get_scene (self) != NULL)
    return false;
  return tf_scene_builder_is_busy (self->builder) || tf_callers_is_working (self->callers);
}

const TfOptions *
tf_view_state_get_options (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), NULL);

  return get_step (self)->options;
}

void
tf_view_state_set_options (TfViewState *self, const TfOptions *options, TfGesture gesture)
{
  const TfOptions *old;
  TfStep *step;

  g_return_if_fail (TF_IS_VIEW_STATE (self));
  g_return_if_fail (options != NULL);

  old = get_step (self)->options;
  if (tf_options_equal (options, old, TF_STAGE_ALL))
    return;

  if (gesture == TF_GESTURE_SWITCH_VIEW && tf_options_compare (old) &&
      !tf_options_compare (options))
    {
      g_clear_pointer (&self->last_comparison, tf_options_free);
      self->last_comparison = tf_options_copy (old);
    }

  step = add_step (self, gesture);
  tf_options_free (step->options);
  step->options = tf_options_copy (options);
  apply_options (self);
}

bool
tf_view_state_add_option (TfViewState *self, TfOption option, const char *value, GError **error)
{
  g_autoptr (TfOptions) options = NULL;

  g_return_val_if_fail (TF_IS_VIEW_STATE (self), false);
  g_return_val_if_fail (option < TF_N_OPTIONS && value != NULL, false);

  if (tf_options_has (get_step (self)->options, option, value))
    return true;

  options = tf_options_copy (get_step (self)->options);
  if (!tf_options_add (options, option, value, error))
    return false;
  tf_view_state_set_options (self, options, TF_GESTURE_NONE);
  return true;
}

void
tf_view_state_remove_option (TfViewState *self, TfOption option, const char *value)
{
  g_autoptr (TfOptions) options = NULL;

  g_return_if_fail (TF_IS_VIEW_STATE (self));
  g_return_if_fail (option < TF_N_OPTIONS);

  options = tf_options_copy (get_step (self)->options);
  tf_options_remove (options, option, value);
  tf_view_state_set_options (self, options, TF_GESTURE_NONE);
}

/* The names may be the same as before while what they stand for is not, so this is always a step.
 */
void
tf_view_state_set_base (TfViewState *self, const char *const *names, TfRecording *recording)
{
  TfStep *step;

  g_return_if_fail (TF_IS_VIEW_STATE (self));
  g_return_if_fail (names != NULL && names[0] != NULL);
  g_return_if_fail (self->recording != NULL);

  step = add_step (self, TF_GESTURE_NONE);
  tf_options_replace (step->options, NULL, TF_STAGE_BAND | TF_STAGE_COMPARISON);
  for (size_t i = 0; names[i] != NULL; i++)
    tf_options_add (step->options, TF_OPTION_BASE_INPUT, names[i], NULL);
  tf_defaults_apply_on_new_base (step->options, self->recording);

  forget_base (self);
  g_clear_object (&step->held_base);
  g_clear_pointer (&step->held_base_names, g_strfreev);
  if (recording != NULL)
    {
      step->held_base = tf_loader_new_for_recording (names[0], recording);
      step->held_base_names = g_strdupv ((GStrv) names);
    }
  apply_options (self);
}

const TfOptions *
tf_view_state_get_last_comparison (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), NULL);

  return self->last_comparison;
}

TfMode
tf_view_state_get_mode (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), TF_MODE_GRAPH);

  return get_step (self)->mode;
}

void
tf_view_state_set_mode (TfViewState *self, TfMode mode, TfGesture gesture)
{
  g_return_if_fail (TF_IS_VIEW_STATE (self));

  if (mode == get_step (self)->mode)
    return;
  add_step (self, gesture)->mode = mode;
  rebuild (self);
}

void
tf_view_state_show_callers (TfViewState *self, const TfFunction *function)
{
  g_autoptr (GBytes) path = NULL;
  TfStep *step;

  g_return_if_fail (TF_IS_VIEW_STATE (self));
  g_return_if_fail (function != NULL);

  path = tf_path_new_for_function (function);
  if (get_step (self)->mode == TF_MODE_CALLERS && tf_path_equal (get_step (self)->function, path))
    return;

  step = add_step (self, TF_GESTURE_NONE);
  g_clear_pointer (&step->function, g_bytes_unref);
  step->function = g_steal_pointer (&path);
  step->mode = TF_MODE_CALLERS;
  rebuild (self);
}

bool
tf_view_state_can_go_back (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), false);

  return tf_history_can_move (self->history, -1);
}

bool
tf_view_state_can_go_forward (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), false);

  return tf_history_can_move (self->history, 1);
}

void
tf_view_state_go_back (TfViewState *self)
{
  g_return_if_fail (tf_view_state_can_go_back (self));

  move_in_history (self, -1);
}

void
tf_view_state_go_forward (TfViewState *self)
{
  g_return_if_fail (tf_view_state_can_go_forward (self));

  move_in_history (self, 1);
}

void
tf_view_state_end_gesture (TfViewState *self)
{
  g_return_if_fail (TF_IS_VIEW_STATE (self));

  tf_history_end_gesture (self->history);
}

void
tf_view_state_begin_drag (TfViewState *self)
{
  g_return_if_fail (TF_IS_VIEW_STATE (self));

  self->is_dragging = true;
}

void
tf_view_state_end_drag (TfViewState *self)
{
  g_return_if_fail (TF_IS_VIEW_STATE (self));

  if (!self->is_dragging)
    return;
  self->is_dragging = false;
  tf_history_end_gesture (self->history);
  rebuild (self);
}

TfSearchTerm
tf_view_state_get_search (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), (TfSearchTerm){ 0 });

  return self->search;
}

void
tf_view_state_set_search (TfViewState *self, TfSearchTerm term)
{
  g_return_if_fail (TF_IS_VIEW_STATE (self));

  if (!assign_term (&self->search, term))
    return;
  if (assign_term (&self->highlight, (TfSearchTerm){ 0 }))
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_HIGHLIGHT]);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_SEARCH]);
  rebuild (self);
}

TfSearchTerm
tf_view_state_get_highlight (TfViewState *self)
{
  g_return_val_if_fail (TF_IS_VIEW_STATE (self), (TfSearchTerm){ 0 });

  return self->highlight;
}

void
tf_view_state_set_highlight (TfViewState *self, TfSearchTerm term)
{
  g_return_if_fail (TF_IS_VIEW_STATE (self));

  if (!assign_term (&self->highlight, term))
    return;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_HIGHLIGHT]);
  rebuild (self);
}

static void
show_callers_of_match (TfViewState *self, const TfScene *scene, int step)
{
  const TfFunction *next = tf_search_step_function (scene->search, tf_scene_get_shape (scene),
                                                    tf_scene_get_weights (scene, TF_PART_WHOLE),
                                                    tf_callers_get_function (self->callers), step);

  if (next != NULL)
    tf_view_state_show_callers (self, next);
}

void
tf_view_state_step_match (TfViewState *self, int step)
{
  const TfScene *scene;

  g_return_if_fail (TF_IS_VIEW_STATE (self));
  g_return_if_fail (step == 1 || step == -1);

  if (is_scene_coming (self))
    {
      self->pending_match_step = step;
      return;
    }

  self->pending_match_step = 0;
  scene = tf_view_state_get_scene (self);
  if (scene == NULL || scene->search == NULL)
    return;
  if (get_step (self)->mode == TF_MODE_CALLERS)
    show_callers_of_match (self, scene, step);
  else
    tf_navigator_reveal_match (self->navigator, step);
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  TfViewState *self = TF_VIEW_STATE (object);

  switch (id)
    {
    case PROP_OPTIONS:
      g_value_set_boxed (value, tf_view_state_get_options (self));
      break;
    case PROP_SEARCH:
      g_value_set_boxed (value, &self->search);
      break;
    case PROP_HIGHLIGHT:
      g_value_set_boxed (value, &self->highlight);
      break;
    case PROP_MODE:
      g_value_set_enum (value, tf_view_state_get_mode (self));
      break;
    case PROP_RECORDING:
      g_value_set_boxed (value, self->recording);
      break;
    case PROP_BASE_LOADER:
      g_value_set_object (value, self->base_loader);
      break;
    case PROP_ACTIVE_NAVIGATOR:
      g_value_set_object (value, tf_view_state_get_active_navigator (self));
      break;
    case PROP_POINTED_NAVIGATOR:
      g_value_set_object (value, tf_view_state_get_pointed_navigator (self));
      break;
    case PROP_SCENE:
      g_value_set_boxed (value, tf_view_state_get_scene (self));
      break;
    case PROP_EMPTY_REASON:
      g_value_set_enum (value, tf_view_state_get_empty_reason (self));
      break;
    case PROP_EMPTY_MESSAGE:
      g_value_set_string (value, tf_view_state_get_empty_message (self));
      break;
    case PROP_WARNINGS:
      g_value_take_boxed (value, tf_view_state_list_warnings (self));
      break;
    case PROP_WORKING:
      g_value_set_boolean (value, tf_view_state_is_working (self));
      break;
    case PROP_CAN_GO_BACK:
      g_value_set_boolean (value, tf_view_state_can_go_back (self));
      break;
    case PROP_CAN_GO_FORWARD:
      g_value_set_boolean (value, tf_view_state_can_go_forward (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
    }
}

static void
finalize (GObject *object)
{
  TfViewState *self = TF_VIEW_STATE (object);

  g_clear_handle_id (&self->refine_source, g_source_remove);
  tf_scene_builder_cancel (self->builder);
  tf_base_cache_clear (&self->base_cache);

  g_clear_pointer (&self->notifier, tf_notifier_free);
  g_clear_object (&self->loader);
  g_clear_pointer (&self->recording, tf_recording_unref);
  g_clear_object (&self->base_loader);
  g_free (self->base_error);
  g_clear_pointer (&self->history, tf_history_free);
  g_clear_pointer (&self->last_comparison, tf_options_free);
  g_free ((char *) self->search.text);
  g_free ((char *) self->highlight.text);
  g_clear_object (&self->builder);
  g_clear_object (&self->navigator);
  g_clear_object (&self->callers);

  G_OBJECT_CLASS (tf_view_state_parent_class)->finalize (object);
}

static void
tf_view_state_class_init (TfViewStateClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = get_property;
  object_class->finalize = finalize;

  properties[PROP_OPTIONS] = g_param_spec_boxed ("options", NULL, NULL, TF_TYPE_OPTIONS,
                                                 TF_PARAM_READABLE);
  properties[PROP_SEARCH] = g_param_spec_boxed ("search", NULL, NULL, TF_TYPE_SEARCH_TERM,
                                                TF_PARAM_READABLE);
  properties[PROP_HIGHLIGHT] = g_param_spec_boxed ("highlight", NULL, NULL, TF_TYPE_SEARCH_TERM,
                                                   TF_PARAM_READABLE);
  properties[PROP_MODE] = g_param_spec_enum ("mode", NULL, NULL, TF_TYPE_MODE, TF_MODE_GRAPH,
                                             TF_PARAM_READABLE);
  properties[PROP_RECORDING] = g_param_spec_boxed ("recording", NULL, NULL, TF_TYPE_RECORDING,
                                                   TF_PARAM_READABLE);
  properties[PROP_BASE_LOADER] = g_param_spec_object ("base-loader", NULL, NULL, TF_TYPE_LOADER,
                                                      TF_PARAM_READABLE);
  properties[PROP_ACTIVE_NAVIGATOR] = g_param_spec_object ("active-navigator", NULL, NULL,
                                                           TF_TYPE_NAVIGATOR, TF_PARAM_READABLE);
  properties[PROP_POINTED_NAVIGATOR] = g_param_spec_object ("pointed-navigator", NULL, NULL,
                                                            TF_TYPE_NAVIGATOR, TF_PARAM_READABLE);
  properties[PROP_SCENE] = g_param_spec_boxed ("scene", NULL, NULL, TF_TYPE_SCENE,
                                               TF_PARAM_READABLE);
  properties[PROP_EMPTY_REASON] = g_param_spec_enum ("empty-reason", NULL, NULL,
                                                     TF_TYPE_EMPTY_REASON, TF_EMPTY_NONE,
                                                     TF_PARAM_READABLE);
  properties[PROP_EMPTY_MESSAGE] = g_param_spec_string ("empty-message", NULL, NULL, NULL,
                                                        TF_PARAM_READABLE);
  properties[PROP_WARNINGS] = g_param_spec_boxed ("warnings", NULL, NULL, G_TYPE_STRV,
                                                  TF_PARAM_READABLE);
  properties[PROP_WORKING] = g_param_spec_boolean ("working", NULL, NULL, FALSE, TF_PARAM_READABLE);
  properties[PROP_CAN_GO_BACK] = g_param_spec_boolean ("can-go-back", NULL, NULL, FALSE,
                                                       TF_PARAM_READABLE);
  properties[PROP_CAN_GO_FORWARD] = g_param_spec_boolean ("can-go-forward", NULL, NULL, FALSE,
                                                          TF_PARAM_READABLE);
  g_object_class_install_properties (object_class, N_PROPERTIES, properties);
}

static void
tf_view_state_init (TfViewState *self)
{
  self->builder = tf_scene_builder_new ();
  self->navigator = tf_navigator_new ();
  self->callers = tf_callers_new ();

  g_signal_connect_object (self->builder, "finished", G_CALLBACK (on_build_finished), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->navigator, "zooming", G_CALLBACK (on_zooming), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->callers, "notify", G_CALLBACK (notify_changes), self,
                           G_CONNECT_SWAPPED);
}
