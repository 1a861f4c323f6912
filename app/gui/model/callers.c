#include "gui/model/callers.h"

#include "gui/model/properties.h"
#include "gui/model/scene-facts.h"
#include "gui/model/scene-requests.h"
#include "query/path.h"

struct _TfCallers {
  GObject parent_instance;
  TfNotifier *notifier;

  TfSceneBuilder *builders[TF_N_HALVES];
  TfNavigator *navigators[TF_N_HALVES];
  TfHalf active_half;
  GBytes *requested_function;
};

enum {
  PROP_ACTIVE_NAVIGATOR = 1,
  PROP_POINTED_NAVIGATOR,
  PROP_FUNCTION,
  PROP_WORKING,
  PROP_ERROR,
  N_PROPERTIES,
};

static GParamSpec *properties[N_PROPERTIES];

G_DEFINE_FINAL_TYPE (TfCallers, tf_callers, G_TYPE_OBJECT)

static void
notify_changes (TfCallers *self)
{
  tf_notifier_notify_changes (self->notifier);
}

static void
on_build_finished (TfCallers *self)
{
  for (TfHalf half = 0; half < TF_N_HALVES; half++)
    {
      TfScene *scene = tf_scene_builder_get_scene (self->builders[half]);

      if (scene != NULL)
        tf_navigator_set_scene (self->navigators[half], scene);
    }
  notify_changes (self);
}

static void
activate_half (TfCallers *self, TfNavigator *navigator)
{
  for (TfHalf half = 0; half < TF_N_HALVES; half++)
    if (self->navigators[half] == navigator)
      self->active_half = half;
  notify_changes (self);
}

static void
on_zooming (TfCallers *self, TfGesture gesture, TfNavigator *navigator)
{
  activate_half (self, navigator);
}

static void
on_picked (TfCallers *self, TfNavigator *navigator)
{
  activate_half (self, navigator);
  for (TfHalf half = 0; half < TF_N_HALVES; half++)
    if (half != self->active_half)
      tf_navigator_select (self->navigators[half], TF_NONE);
}

TfCallers *
tf_callers_new (void)
{
  return g_object_new (TF_TYPE_CALLERS, NULL);
}

void
tf_callers_show (TfCallers *self, TfView *view, GBytes *function, TfSceneSettings settings)
{
  g_return_if_fail (TF_IS_CALLERS (self));
  g_return_if_fail (view != NULL);

  if (!tf_path_equal (function, self->requested_function))
    {
      g_clear_pointer (&self->requested_function, g_bytes_unref);
      self->requested_function = tf_path_ref (function);
      for (TfHalf half = 0; half < TF_N_HALVES; half++)
        {
          tf_navigator_go_to_in_next_scene (self->navigators[half], &TF_POSITION_HOME);
          tf_navigator_set_scroll (self->navigators[half], 0);
        }
    }

  for (TfHalf half = 0; half < TF_N_HALVES; half++)
    tf_scene_builder_request (self->builders[half],
                              tf_scene_request_for_callers (view, function, half, settings));
  notify_changes (self);
}

void
tf_callers_cancel (TfCallers *self)
{
  g_return_if_fail (TF_IS_CALLERS (self));

  for (TfHalf half = 0; half < TF_N_HALVES; half++)
    tf_scene_builder_cancel (self->builders[half]);
}

TfNavigator *
tf_callers_get_navigator (TfCallers *self, TfHalf half)
{
  g_return_val_if_fail (TF_IS_CALLERS (self), NULL);
  g_return_val_if_fail (half < TF_N_HALVES, NULL);

  return self->navigators[half];
}

TfNavigator *
tf_callers_get_active_navigator (TfCallers *self)
{
  TfNavigator *navigator;

  g_return_val_if_fail (TF_IS_CALLERS (self), NULL);

  navigator = self->navigators[self->active_half];
  return tf_navigator_get_scene (navigator) != NULL ? navigator : NULL;
}

TfNavigator *
tf_callers_get_pointed_navigator (TfCallers *self)
{
  g_return_val_if_fail (TF_IS_CALLERS (self), NULL);

  for (TfHalf half = 0; half < TF_N_HALVES; half++)
    if (tf_navigator_get_hovered (self->navigators[half]) != TF_NONE)
      return self->navigators[half];
  return tf_callers_get_active_navigator (self);
}

const TfFunction *
tf_callers_get_function (TfCallers *self)
{
  const TfScene *scene;

  g_return_val_if_fail (TF_IS_CALLERS (self), NULL);

  scene = tf_navigator_get_scene (self->navigators[self->active_half]);
  return scene != NULL ? tf_scene_get_shape (scene)->subject : NULL;
}

bool
tf_callers_is_working (TfCallers *self)
{
  g_return_val_if_fail (TF_IS_CALLERS (self), false);

  return tf_scene_builder_is_busy (self->builders[TF_HALF_CALLERS]) ||
         tf_scene_builder_is_busy (self->builders[TF_HALF_CALLEES]);
}

const char *
tf_callers_get_error (TfCallers *self)
{
  g_return_val_if_fail (TF_IS_CALLERS (self), NULL);

  return tf_scene_builder_get_error (self->builders[self->active_half]);
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  TfCallers *self = TF_CALLERS (object);

  switch (id)
    {
    case PROP_ACTIVE_NAVIGATOR:
      g_value_set_object (value, tf_callers_get_active_navigator (self));
      break;
    case PROP_POINTED_NAVIGATOR:
      g_value_set_object (value, tf_callers_get_pointed_navigator (self));
      break;
    case PROP_FUNCTION:
      g_value_set_pointer (value, (void *) tf_callers_get_function (self));
      break;
    case PROP_WORKING:
      g_value_set_boolean (value, tf_callers_is_working (self));
      break;
    case PROP_ERROR:
      g_value_set_string (value, tf_callers_get_error (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
    }
}

static void
finalize (GObject *object)
{
  TfCallers *self = TF_CALLERS (object);

  tf_notifier_free (self->notifier);
  for (TfHalf half = 0; half < TF_N_HALVES; half++)
    {
      tf_scene_builder_cancel (self->builders[half]);
      g_object_unref (self->builders[half]);
      g_object_unref (self->navigators[half]);
    }
  g_clear_pointer (&self->requested_function, g_bytes_unref);

  G_OBJECT_CLASS (tf_callers_parent_class)->finalize (object);
}

static void
tf_callers_class_init (TfCallersClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = get_property;
  object_class->finalize = finalize;

  properties[PROP_ACTIVE_NAVIGATOR] = g_param_spec_object ("active-navigator", NULL, NULL,
                                                           TF_TYPE_NAVIGATOR, TF_PARAM_READABLE);
  properties[PROP_POINTED_NAVIGATOR] = g_param_spec_object ("pointed-navigator", NULL, NULL,
                                                            TF_TYPE_NAVIGATOR, TF_PARAM_READABLE);
  properties[PROP_FUNCTION] = g_param_spec_pointer ("function", NULL, NULL, TF_PARAM_READABLE);
  properties[PROP_WORKING] = g_param_spec_boolean ("working", NULL, NULL, FALSE, TF_PARAM_READABLE);
  properties[PROP_ERROR] = g_param_spec_string ("error", NULL, NULL, NULL, TF_PARAM_READABLE);
  g_object_class_install_properties (object_class, N_PROPERTIES, properties);
}

static void
tf_callers_init (TfCallers *self)
{
  for (TfHalf half = 0; half < TF_N_HALVES; half++)
    {
      TfSceneBuilder *builder = tf_scene_builder_new ();
      TfNavigator *navigator = tf_navigator_new ();

      g_signal_connect_object (builder, "finished", G_CALLBACK (on_build_finished), self,
                               G_CONNECT_SWAPPED);
      g_signal_connect_object (navigator, "zooming", G_CALLBACK (on_zooming), self,
                               G_CONNECT_SWAPPED);
      g_signal_connect_object (navigator, "picked", G_CALLBACK (on_picked), self,
                               G_CONNECT_SWAPPED);
      g_signal_connect_object (navigator, "notify::hovered", G_CALLBACK (notify_changes), self,
                               G_CONNECT_SWAPPED);
      self->builders[half] = builder;
      self->navigators[half] = navigator;
    }
  self->active_half = TF_HALF_CALLERS;
  self->notifier = tf_notifier_new (G_OBJECT (self), properties + 1, N_PROPERTIES - 1);
}
