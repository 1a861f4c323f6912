#include "gui/recent.h"

#include "gui/model/view-file.h"
#include "gui/settings.h"

#include <gtk/gtk.h>

#define MAX_RECENT 10

static bool
is_history_wanted (void)
{
  gboolean is_wanted = TRUE;

  g_object_get (gtk_settings_get_default (), "gtk-recent-files-enabled", &is_wanted, NULL);
  return is_wanted;
}

void
tf_recent_add_input (const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *uri = g_filename_to_uri (absolute, NULL, NULL);
  g_auto (GStrv) old = g_settings_get_strv (tf_settings_get (), "recent-inputs");
  const char *uris[MAX_RECENT + 1] = { uri };
  size_t count = 1;

  if (!is_history_wanted () || uri == NULL)
    return;
  for (size_t i = 0; old[i] != NULL && count < MAX_RECENT; i++)
    if (!g_str_equal (old[i], uri))
      uris[count++] = old[i];
  g_settings_set_strv (tf_settings_get (), "recent-inputs", uris);
}

/* NULL unless the view has one input, and that is a file or a folder. */
static const char *
get_only_path (const TfSavedView *view)
{
  const TfInput *input = view != NULL && view->inputs->len == 1 ? view->inputs->pdata[0] : NULL;

  return input != NULL ? input->path : NULL;
}

static TfSavedView *
parse (const char *text)
{
  return tf_saved_view_parse (tf_text (text), NULL, NULL);
}

void
tf_recent_keep_view (const TfSavedView *view)
{
  g_auto (GStrv) old = g_settings_get_strv (tf_settings_get (), "recent-views");
  const char *texts[MAX_RECENT + 1] = { NULL };
  g_autofree char *text = NULL;
  size_t count = 1;

  if (!is_history_wanted () || get_only_path (view) == NULL)
    return;
  text = tf_saved_view_to_text (view, NULL);
  texts[0] = text;

  for (size_t i = 0; old[i] != NULL && count < MAX_RECENT; i++)
    {
      g_autoptr (TfSavedView) other = parse (old[i]);

      if (g_strcmp0 (get_only_path (other), get_only_path (view)) != 0)
        texts[count++] = old[i];
    }
  g_settings_set_strv (tf_settings_get (), "recent-views", texts);
}

/* Opening a file must not start a download of its base. */
static bool
can_come_back (const TfSavedView *view)
{
  g_auto (GStrv) addresses = tf_saved_view_list_addresses (view);
  g_autofree char *warning = NULL;

  return addresses[0] == NULL && tf_saved_view_check_inputs (view, &warning, NULL) &&
         warning == NULL;
}

TfSavedView *
tf_recent_find_view (const char *path)
{
  g_auto (GStrv) texts = g_settings_get_strv (tf_settings_get (), "recent-views");

  for (size_t i = 0; texts[i] != NULL; i++)
    {
      g_autoptr (TfSavedView) view = parse (texts[i]);

      if (g_strcmp0 (get_only_path (view), path) == 0 && can_come_back (view))
        return g_steal_pointer (&view);
    }
  return NULL;
}

void
tf_recent_set_last_tabs (const GPtrArray *views)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (guint i = 0; i < views->len && is_history_wanted (); i++)
    if (tf_saved_view_can_be_written (views->pdata[i]))
      g_ptr_array_add (texts, tf_saved_view_to_text (views->pdata[i], NULL));
  g_settings_set_strv (tf_settings_get (), "last-tabs", (const char *const *) texts->pdata);
}

GPtrArray *
tf_recent_get_last_tabs (void)
{
  g_auto (GStrv) texts = g_settings_get_strv (tf_settings_get (), "last-tabs");
  GPtrArray *views = g_ptr_array_new_with_free_func ((GDestroyNotify) tf_saved_view_free);

  for (size_t i = 0; texts[i] != NULL; i++)
    {
      TfSavedView *view = parse (texts[i]);

      if (view != NULL)
        g_ptr_array_add (views, view);
    }
  return views;
}

void
tf_recent_clear (void)
{
  g_settings_reset (tf_settings_get (), "recent-inputs");
  g_settings_reset (tf_settings_get (), "recent-views");
  g_settings_reset (tf_settings_get (), "last-tabs");
}

void
tf_recent_describe (const char *uri, char **name, char **folder)
{
  g_autofree char *path = g_filename_from_uri (uri, NULL, NULL);
  g_autofree char *directory = g_path_get_dirname (path != NULL ? path : uri);

  *name = g_filename_display_basename (path != NULL ? path : uri);
  *folder = g_filename_display_basename (directory);
}
