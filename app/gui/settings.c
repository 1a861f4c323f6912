#include "settings.h"

#include <adwaita.h>

#define MAX_RECENT 10

/* In a prefix that GLib does not search, or in the build folder, the schema is near the program. */
static GSettingsSchema *
find_schema (void)
{
  static const char *const places[] = { "../share/glib-2.0/schemas", "../../data" };
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *directory = g_path_get_dirname (program != NULL ? program : "/");
  GSettingsSchemaSource *installed = g_settings_schema_source_get_default ();

  for (size_t i = 0; i < G_N_ELEMENTS (places); i++)
    {
      g_autofree char *path = g_build_filename (directory, places[i], NULL);
      GSettingsSchemaSource *source = g_settings_schema_source_new_from_directory (path, NULL,
                                                                                   FALSE, NULL);
      GSettingsSchema *schema = source != NULL
                                    ? g_settings_schema_source_lookup (source, TF_APP_ID, FALSE)
                                    : NULL;

      g_clear_pointer (&source, g_settings_schema_source_unref);
      if (schema != NULL)
        return schema;
    }
  return installed != NULL ? g_settings_schema_source_lookup (installed, TF_APP_ID, TRUE) : NULL;
}

GSettings *
tf_settings_get (void)
{
  static GSettings *settings;

  if (settings == NULL)
    {
      g_autoptr (GSettingsSchema) schema = find_schema ();

      if (schema == NULL)
        g_error ("The schema %s is not compiled; run glib-compile-schemas on its folder",
                 TF_APP_ID);
      settings = g_settings_new_full (schema, NULL, NULL);
    }
  return settings;
}

TfStyle
tf_settings_get_style (void)
{
  AdwStyleManager *manager = adw_style_manager_get_default ();

  return (TfStyle){
    .scheme = (TfScheme) g_settings_get_enum (tf_settings_get (), "colors"),
    .is_dark = adw_style_manager_get_dark (manager),
    .is_high_contrast = adw_style_manager_get_high_contrast (manager),
  };
}

void
tf_settings_watch_appearance (GCallback callback, void *object)
{
  AdwStyleManager *manager = adw_style_manager_get_default ();

  g_signal_connect_object (tf_settings_get (), "changed::colors", callback, object,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (tf_settings_get (), "changed::orientation", callback, object,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (manager, "notify::dark", callback, object, G_CONNECT_SWAPPED);
  g_signal_connect_object (manager, "notify::high-contrast", callback, object, G_CONNECT_SWAPPED);
}

void
tf_settings_add_recent (const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *uri = g_filename_to_uri (absolute, NULL, NULL);
  g_auto (GStrv) old = g_settings_get_strv (tf_settings_get (), "recent-inputs");
  const char *uris[MAX_RECENT + 1] = { uri };
  gboolean is_wanted = TRUE;
  size_t count = 1;

  g_object_get (gtk_settings_get_default (), "gtk-recent-files-enabled", &is_wanted, NULL);
  if (!is_wanted || uri == NULL)
    return;

  for (size_t i = 0; old[i] != NULL && count < MAX_RECENT; i++)
    if (!g_str_equal (old[i], uri))
      uris[count++] = old[i];
  g_settings_set_strv (tf_settings_get (), "recent-inputs", uris);
}
