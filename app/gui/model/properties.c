#include "gui/model/properties.h"

#include <stdbool.h>

struct TfNotifier {
  GObject *object;
  GParamSpec *const *specs;
  GValue *values;
  size_t n_specs;
};

void
tf_object_watch (void *source, GCallback callback, void *listener, const char *first_property, ...)
{
  va_list arguments;

  g_return_if_fail (G_IS_OBJECT (source));
  g_return_if_fail (G_IS_OBJECT (listener));

  va_start (arguments, first_property);
  for (const char *name = first_property; name != NULL; name = va_arg (arguments, const char *))
    {
      g_autofree char *signal = g_strconcat ("notify::", name, NULL);

      g_warn_if_fail (g_object_class_find_property (G_OBJECT_GET_CLASS (source), name) != NULL);
      g_signal_connect_object (source, signal, callback, listener, G_CONNECT_SWAPPED);
    }
  va_end (arguments);

  ((void (*) (void *)) callback) (listener);
}

void
tf_signal_group_watch (GSignalGroup *group, GCallback callback, void *listener,
                       const char *first_property, ...)
{
  va_list arguments;

  g_return_if_fail (G_IS_SIGNAL_GROUP (group));
  g_return_if_fail (G_IS_OBJECT (listener));

  va_start (arguments, first_property);
  for (const char *name = first_property; name != NULL; name = va_arg (arguments, const char *))
    {
      g_autofree char *signal = g_strconcat ("notify::", name, NULL);

      g_signal_group_connect_object (group, signal, callback, listener, G_CONNECT_SWAPPED);
    }
  va_end (arguments);

  g_signal_connect_object (group, "notify::target", callback, listener, G_CONNECT_SWAPPED);
}

TfNotifier *
tf_notifier_new (GObject *object, GParamSpec *const *specs, size_t n_specs)
{
  TfNotifier *notifier = g_new (TfNotifier, 1);

  *notifier = (TfNotifier){
    .object = object,
    .specs = specs,
    .values = g_new0 (GValue, n_specs),
    .n_specs = n_specs,
  };
  for (size_t i = 0; i < n_specs; i++)
    g_object_get_property (object, specs[i]->name, &notifier->values[i]);
  return notifier;
}

void
tf_notifier_free (TfNotifier *notifier)
{
  for (size_t i = 0; i < notifier->n_specs; i++)
    g_value_unset (&notifier->values[i]);
  g_free (notifier->values);
  g_free (notifier);
}

static bool
are_equal (GParamSpec *spec, const GValue *a, const GValue *b)
{
  if (G_VALUE_HOLDS (a, G_TYPE_STRV))
    return g_strv_equal (g_value_get_boxed (a), g_value_get_boxed (b));
  return g_param_values_cmp (spec, a, b) == 0;
}

/* A listener may change the object again. Each value is therefore read just before its turn. */
void
tf_notifier_notify_changes (TfNotifier *notifier)
{
  g_autoptr (GObject) object = g_object_ref (notifier->object);

  for (size_t i = 0; i < notifier->n_specs; i++)
    {
      GParamSpec *spec = notifier->specs[i];
      g_auto (GValue) value = G_VALUE_INIT;

      g_object_get_property (object, spec->name, &value);
      if (are_equal (spec, &value, &notifier->values[i]))
        continue;
      g_value_copy (&value, &notifier->values[i]);
      g_object_notify_by_pspec (object, spec);
    }
}
