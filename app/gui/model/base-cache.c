#include "gui/model/base-cache.h"

static bool
has_names (GStrv names, const char *const *wanted)
{
  return names != NULL && g_strv_equal ((const char *const *) names, wanted);
}

static void
start_loading (TfBaseCache *cache, const char *const *names, const TfOptions *options)
{
  g_autoptr (GPtrArray) inputs = tf_input_array_new ();

  for (size_t i = 0; names[i] != NULL; i++)
    g_ptr_array_add (inputs, tf_input_new_for_argument (names[i], NULL, NULL));

  tf_base_cache_clear (cache);
  cache->names = g_strdupv ((GStrv) names);
  cache->loader = tf_loader_new (inputs, (TfLoaderSettings){ 0 });
  tf_loader_set_options (cache->loader, options);
}

TfLoader *
tf_base_cache_look_up (TfBaseCache *cache, const TfStep *step)
{
  const char *const *names = tf_options_get_all (step->options, TF_OPTION_BASE_INPUT);
  bool is_held = has_names (step->held_base_names, names);

  if (names[0] != NULL && !is_held)
    {
      if (!has_names (cache->names, names))
        start_loading (cache, names, step->options);
      return cache->loader;
    }

  if (cache->loader != NULL && tf_loader_get_recording (cache->loader) == NULL)
    tf_base_cache_clear (cache);
  return is_held ? step->held_base : NULL;
}

void
tf_base_cache_clear (TfBaseCache *cache)
{
  g_autoptr (TfLoader) loader = g_steal_pointer (&cache->loader);

  g_clear_pointer (&cache->names, g_strfreev);
  if (loader != NULL)
    tf_loader_close (loader);
}
