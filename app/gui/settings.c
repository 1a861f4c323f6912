#include "gui/settings.h"

#include "model/quantity.h"

#include <adwaita.h>

/* The values of the key "change-colors". */
enum {
  CHANGE_IN_TOTAL,
  CHANGE_IN_SELF,
  CHANGE_NOT_SHOWN
};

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

static void
apply_units (GSettings *settings)
{
  tf_set_amount_style ((TfAmountStyle) g_settings_get_enum (settings, "units"));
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
      g_signal_connect (settings, "changed::units", G_CALLBACK (apply_units), NULL);
      apply_units (settings);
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
    .shows_change = g_settings_get_enum (tf_settings_get (), "change-colors") != CHANGE_NOT_SHOWN,
  };
}

static void
watch (void *source, const char *const *signals, GCallback callback, void *object)
{
  for (; *signals != NULL; signals++)
    g_signal_connect_object (source, *signals, callback, object, G_CONNECT_SWAPPED);
}

void
tf_settings_watch_appearance (GCallback callback, void *object)
{
  static const char *const keys[] = { "changed::colors", "changed::change-colors",
                                      "changed::orientation", "changed::shared-scale", NULL };
  static const char *const properties[] = { "notify::dark", "notify::high-contrast", NULL };

  watch (tf_settings_get (), keys, callback, object);
  watch (adw_style_manager_get_default (), properties, callback, object);
}

TfSceneSettings
tf_settings_get_scene (void)
{
  GSettings *settings = tf_settings_get ();

  return (TfSceneSettings){
    .order = (TfOrder) g_settings_get_enum (settings, "order"),
    .basis = g_settings_get_enum (settings, "change-colors") == CHANGE_IN_SELF ? TF_BASIS_SELF
                                                                               : TF_BASIS_TOTAL,
    .threshold = g_settings_get_double (settings, "change-threshold") / 100,
  };
}

void
tf_settings_watch_scene (GCallback callback, void *object)
{
  static const char *const keys[] = { "changed::order", "changed::change-colors",
                                      "changed::change-threshold", "changed::units", NULL };

  watch (tf_settings_get (), keys, callback, object);
}
