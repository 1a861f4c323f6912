#include "gui/model/view-state-private.h"

#include "gui/model/boxed-types.h"
#include "query/path.h"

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

static void
on_base_loaded (void *self)
{
  tf_view_state_rebuild (self);
}

static void
on_reloaded (TfViewState *self)
{
  tf_base_source_forget (self->base);
}

static void
on_zooming (TfViewState *self, TfGesture gesture)
{
  tf_view_state_add_step (self, gesture);
  tf_view_state_refine_after_zoom (self);
  tf_view_state_notify_changes (self);
}

static void
on_loader_changed (TfViewState *self)
{
  tf_view_state_take_latest_recording (self);
  tf_view_state_notify_changes (self);
}

static void
on_build_finished (TfViewState *self)
{
  TfScene *scene = tf_scene_builder_get_scene (self->builder);

  tf_base_source_drop_old_error (self->base);
  if (scene != tf_navigator_get_scene (self->navigator))
    {
      tf_navigator_set_scene (self->navigator, scene);
      tf_view_state_update_callers (self, scene);
    }
  if (self->pending_match_step != 0)
    tf_view_state_step_match (self, self->pending_match_step);
  tf_view_state_take_latest_recording (self);
  tf_view_state_notify_changes (self);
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
  tf_view_state_get_step (self)->mode = tf_view_kind_get_mode (initial.kind);
  if (initial.function != NULL)
    {
      TfFunction function = { .name = tf_text (initial.function), .module = TF_TEXT ("") };

      tf_view_state_get_step (self)->function = tf_path_new_for_function (&function);
    }
  self->is_restored = initial.position != NULL;
  if (self->is_restored)
    tf_navigator_go_to_in_next_scene (self->navigator, initial.position);
  tf_search_term_assign (&self->search, initial.search);

  self->notifier = tf_notifier_new (G_OBJECT (self), properties + PROP_MODE,
                                    N_PROPERTIES - PROP_MODE);

  tf_loader_set_options (loader, options);
  g_signal_connect_object (loader, "reloaded", G_CALLBACK (on_reloaded), self, G_CONNECT_SWAPPED);
  tf_object_watch (loader, G_CALLBACK (on_loader_changed), self, "recording", "loading", "warnings",
                   "following", "paused", NULL);
  return self;
}

void
tf_view_state_set_preferences (TfViewState *self, TfSceneSettings preferences)
{
  g_return_if_fail (TF_IS_VIEW_STATE (self));

  self->preferences = preferences;
  tf_view_state_rebuild (self);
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
  tf_base_source_forget (self->base);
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

  return tf_base_source_get_loader (self->base);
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
      g_value_set_object (value, tf_base_source_get_loader (self->base));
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

  g_clear_pointer (&self->notifier, tf_notifier_free);
  g_clear_object (&self->loader);
  g_clear_pointer (&self->recording, tf_recording_unref);
  g_clear_pointer (&self->base, tf_base_source_free);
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
  self->base = tf_base_source_new (on_base_loaded, self);
  self->builder = tf_scene_builder_new ();
  self->navigator = tf_navigator_new ();
  self->callers = tf_callers_new ();

  g_signal_connect_object (self->builder, "finished", G_CALLBACK (on_build_finished), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->navigator, "zooming", G_CALLBACK (on_zooming), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->callers, "notify", G_CALLBACK (tf_view_state_notify_changes), self,
                           G_CONNECT_SWAPPED);
}
