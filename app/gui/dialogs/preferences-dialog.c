#include "gui/dialogs/preferences-dialog.h"

#include "gui/compat.h"
#include "gui/settings.h"

#define HEIGHT 620

/* Each has a row with its name as the id, which lists the values of its enumeration in order. */
static const char *const choices[] = { "style", "orientation", "colors",
                                       "order", "units",       "change-colors" };

static void
save_choice (GObject *row, GParamSpec *spec, void *key)
{
  guint selected;

  g_object_get (row, "selected", &selected, NULL);
  g_settings_set_enum (tf_settings_get (), key, (int) selected);
}

void
tf_preferences_show (GtkWindow *parent)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (TF_RESOURCE_PATH
                                                                  "/dialogs/preferences-dialog.ui");
  AdwPreferencesPage *page = ADW_PREFERENCES_PAGE (gtk_builder_get_object (builder, "page"));

  for (size_t i = 0; i < G_N_ELEMENTS (choices); i++)
    {
      GObject *row = gtk_builder_get_object (builder, choices[i]);

      g_object_set (row, "selected", g_settings_get_enum (tf_settings_get (), choices[i]), NULL);
      g_signal_connect (row, "notify::selected", G_CALLBACK (save_choice), (void *) choices[i]);
    }
  g_settings_bind (tf_settings_get (), "change-threshold",
                   gtk_builder_get_object (builder, "threshold"), "value", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (tf_settings_get (), "receive-port", gtk_builder_get_object (builder, "port"),
                   "value", G_SETTINGS_BIND_DEFAULT);

  tf_dialog_present (tf_preferences_dialog_new (page, HEIGHT), parent, NULL);
}
