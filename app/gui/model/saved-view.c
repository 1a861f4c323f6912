#include "gui/model/saved-view.h"

#include "base/i18n.h"
#include "gui/model/examples.h"
#include "gui/model/exploring.h"
#include "model/quantity.h"

#include <glib/gstdio.h>

/* A folder has the sum of its entries' sizes, and the latest of their times. Returns NULL if there
 * is nothing at @path. */
static char *
make_stamp (const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  GStatBuf status;
  int64_t size;
  int64_t time;

  if (g_stat (path, &status) != 0)
    return NULL;
  size = folder == NULL ? status.st_size : 0;
  time = folder == NULL ? status.st_mtime : 0;

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *entry = g_build_filename (path, name, NULL);

      if (!g_str_has_suffix (name, TF_VIEW_FILE_ENDING) && g_stat (entry, &status) == 0)
        {
          size += status.st_size;
          time = MAX (time, status.st_mtime);
        }
    }
  return g_strdup_printf ("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT, size, time);
}

/* The paths or the addresses of all inputs, with those of the base. */
static GStrv
list_locations (const TfSavedView *view, bool wants_addresses)
{
  g_autoptr (GStrvBuilder) locations = g_strv_builder_new ();

  for (guint i = 0; i < view->inputs->len; i++)
    {
      const TfInput *input = view->inputs->pdata[i];
      const char *location = wants_addresses ? input->address : input->path;

      if (location != NULL)
        g_strv_builder_add (locations, location);
    }
  for (const char *const *base = tf_options_get_all (view->options, TF_OPTION_BASE_INPUT);
       *base != NULL; base++)
    if (tf_is_address (*base) == wants_addresses)
      g_strv_builder_add (locations, *base);
  return g_strv_builder_end (locations);
}

TfSavedView *
tf_saved_view_new (void)
{
  TfSavedView *view = g_new0 (TfSavedView, 1);

  view->inputs = tf_input_array_new ();
  view->options = tf_options_new ();
  view->position = TF_POSITION_HOME;
  view->stamps = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return view;
}

bool
tf_options_can_name_base (const TfOptions *options)
{
  const char *first = tf_options_get (options, TF_OPTION_BASE_INPUT);

  return first == NULL || g_path_is_absolute (first) || tf_is_address (first);
}

static void
take_inputs (TfSavedView *view, TfLoader *loader)
{
  const GPtrArray *inputs = tf_loader_get_inputs (loader);
  g_auto (GStrv) paths = NULL;

  view->example = g_strdup (tf_loader_get_example (loader));
  for (guint i = 0; i < inputs->len && view->example == NULL; i++)
    {
      TfInput *input = inputs->pdata[i];
      g_autofree char *path = input->path != NULL ? g_canonicalize_filename (input->path, NULL)
                                                  : NULL;

      g_ptr_array_add (view->inputs,
                       path != NULL ? tf_input_new_for_path (path) : tf_input_ref (input));
    }

  paths = list_locations (view, false);
  for (size_t i = 0; paths[i] != NULL; i++)
    g_hash_table_insert (view->stamps, g_strdup (paths[i]), make_stamp (paths[i]));
}

TfSavedView *
tf_saved_view_new_for_state (TfViewState *state)
{
  TfLoader *loader = tf_view_state_get_loader (state);
  const TfFunction *function = tf_get_callers_function (state);
  TfSavedView *view;

  if (tf_view_state_get_recording (state) == NULL || !tf_loader_can_reload (loader))
    return NULL;

  view = tf_saved_view_new ();
  tf_options_replace (view->options, tf_view_state_get_options (state), TF_STAGE_ALL);
  if (!tf_options_can_name_base (view->options))
    tf_options_replace (view->options, NULL, TF_STAGE_COMPARISON);
  take_inputs (view, loader);

  view->kind = tf_get_view_kind (state);
  view->function = function != NULL ? g_strdup (function->name.data) : NULL;
  tf_position_assign (&view->position,
                      tf_navigator_get_position (tf_view_state_get_navigator (state)));
  view->search = tf_view_state_get_search (state);
  view->search.text = g_strdup (view->search.text);
  return view;
}

void
tf_saved_view_free (TfSavedView *view)
{
  g_ptr_array_unref (view->inputs);
  g_free (view->example);
  tf_options_free (view->options);
  g_free (view->function);
  tf_position_clear (&view->position);
  g_free ((char *) view->search.text);
  g_hash_table_unref (view->stamps);
  g_free (view);
}

bool
tf_saved_view_can_be_written (const TfSavedView *view)
{
  for (guint i = 0; i < view->inputs->len; i++)
    {
      const TfInput *input = view->inputs->pdata[i];

      if (input->path == NULL && input->address == NULL)
        return false;
    }
  return true;
}

bool
tf_saved_view_check_inputs (const TfSavedView *view, char **warning, GError **error)
{
  g_auto (GStrv) paths = list_locations (view, false);
  g_autoptr (GPtrArray) changed = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *list = NULL;

  *warning = NULL;
  for (size_t i = 0; paths[i] != NULL; i++)
    {
      g_autofree char *stamp = make_stamp (paths[i]);
      g_autofree char *name = g_filename_display_name (paths[i]);

      if (stamp == NULL)
        return tf_fail (
            error, TF_ERROR_INPUT,
            _ ("“%s” is gone. A saved view holds no data, and needs the files that it shows."),
            name);
      if (g_strcmp0 (stamp, g_hash_table_lookup (view->stamps, paths[i])) != 0)
        g_ptr_array_add (changed, g_filename_display_basename (paths[i]));
    }

  list = tf_format_list (changed);
  if (changed->len > 0)
    /* Translators: %s lists files. */
    *warning = g_strdup_printf (
        _ ("This view may differ from the one that was saved. Changed or replaced since: %s"),
        list);
  return true;
}

GStrv
tf_saved_view_list_addresses (const TfSavedView *view)
{
  return list_locations (view, true);
}

TfLoader *
tf_saved_view_make_loader (const TfSavedView *view, const char *warning)
{
  g_autoptr (GPtrArray) inputs = tf_input_array_new ();
  g_autoptr (TfOptions) unused = tf_options_new ();

  if (view->example != NULL)
    tf_example_open (tf_example_find (view->example, NULL), inputs, unused);
  for (guint i = 0; i < view->inputs->len; i++)
    g_ptr_array_add (inputs, tf_input_ref (view->inputs->pdata[i]));
  return tf_loader_new (inputs, (TfLoaderSettings){ .example = view->example, .warning = warning });
}

TfInitialView
tf_saved_view_get_initial_view (const TfSavedView *view)
{
  return (TfInitialView){ .kind = view->kind,
                          .function = view->function,
                          .position = &view->position,
                          .search = view->search };
}
