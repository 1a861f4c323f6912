#include "gui/model/base-source.h"

struct TfBaseSource {
  void (*on_loaded) (void *owner);
  void *owner;

  TfLoader *chosen; /* or NULL */
  char *error;

  /* The last base that came from files, and the values of --base-input that name it. */
  TfLoader *cached;
  GStrv cached_names;
};

TfBaseSource *
tf_base_source_new (void (*on_loaded) (void *owner), void *owner)
{
  TfBaseSource *source = g_new (TfBaseSource, 1);

  *source = (TfBaseSource){ .on_loaded = on_loaded, .owner = owner };
  return source;
}

void
tf_base_source_free (TfBaseSource *source)
{
  tf_base_source_forget (source);
  g_free (source->error);
  g_free (source);
}

static void
on_loader_finished (TfBaseSource *source)
{
  if (tf_loader_get_error (source->chosen) != NULL)
    tf_replace_string (&source->error, tf_loader_get_error (source->chosen));
  source->on_loaded (source->owner);
}

static void
set_chosen (TfBaseSource *source, TfLoader *loader)
{
  if (loader == source->chosen)
    return;

  if (source->chosen != NULL)
    g_signal_handlers_disconnect_by_data (source->chosen, source);
  g_set_object (&source->chosen, loader);
  if (!tf_base_source_is_loading (source))
    return;

  g_clear_pointer (&source->error, g_free);
  g_signal_connect_swapped (loader, "notify::recording", G_CALLBACK (on_loader_finished), source);
  g_signal_connect_swapped (loader, "notify::error", G_CALLBACK (on_loader_finished), source);
}

static void
clear_cache (TfBaseSource *source)
{
  g_autoptr (TfLoader) loader = g_steal_pointer (&source->cached);

  g_clear_pointer (&source->cached_names, g_strfreev);
  if (loader != NULL)
    tf_loader_close (loader);
}

static void
start_loading (TfBaseSource *source, const char *const *names, const TfOptions *options)
{
  g_autoptr (GPtrArray) inputs = tf_input_array_new ();

  for (size_t i = 0; names[i] != NULL; i++)
    g_ptr_array_add (inputs, tf_input_new_for_argument (names[i], NULL, NULL));

  clear_cache (source);
  source->cached_names = g_strdupv ((GStrv) names);
  source->cached = tf_loader_new (inputs, (TfLoaderSettings){ 0 });
  tf_loader_set_options (source->cached, options);
}

static bool
has_names (GStrv names, const char *const *wanted)
{
  return names != NULL && g_strv_equal ((const char *const *) names, wanted);
}

void
tf_base_source_choose (TfBaseSource *source, const TfStep *step)
{
  const char *const *names = tf_options_get_all (step->options, TF_OPTION_BASE_INPUT);
  bool is_held = has_names (step->held_base_names, names);

  if (names[0] != NULL && !is_held)
    {
      if (!has_names (source->cached_names, names))
        start_loading (source, names, step->options);
      set_chosen (source, source->cached);
      return;
    }

  if (source->cached != NULL && tf_loader_get_recording (source->cached) == NULL)
    clear_cache (source);
  set_chosen (source, is_held ? step->held_base : NULL);
}

void
tf_base_source_forget (TfBaseSource *source)
{
  set_chosen (source, NULL);
  clear_cache (source);
}

TfLoader *
tf_base_source_get_loader (const TfBaseSource *source)
{
  return source->chosen;
}

bool
tf_base_source_is_loading (const TfBaseSource *source)
{
  return source->chosen != NULL && tf_loader_is_loading (source->chosen);
}

const char *
tf_base_source_get_error (const TfBaseSource *source)
{
  return source->error;
}

void
tf_base_source_drop_old_error (TfBaseSource *source)
{
  if (source->chosen == NULL || tf_loader_get_error (source->chosen) == NULL)
    g_clear_pointer (&source->error, g_free);
}
