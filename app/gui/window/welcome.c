#include "gui/window/welcome.h"

#include "base/i18n.h"
#include "gui/model/examples.h"
#include "gui/recent.h"
#include "gui/settings.h"

#define MAX_RECENT_ROWS 6
#define LIST_WIDTH 480

struct _TfWelcome {
  AdwBin parent_instance;

  AdwClamp *clamp;
  AdwPreferencesGroup *recent;
  AdwPreferencesGroup *examples;

  GPtrArray *recent_rows; /* the group's */
};

G_DEFINE_FINAL_TYPE (TfWelcome, tf_welcome, ADW_TYPE_BIN)

static GtkWidget *
create_row (const char *title, const char *subtitle, const char *action, const char *target)
{
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE,
                                    "title-lines", 1, NULL);

  /* These come second, so that they are never taken for markup. */
  g_object_set (row, "title", title, "subtitle", subtitle, NULL);
  adw_action_row_add_suffix (row, gtk_image_new_from_icon_name ("go-next-symbolic"));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), action);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", target);
  return GTK_WIDGET (row);
}

static void
list_recent (TfWelcome *self)
{
  g_auto (GStrv) uris = g_settings_get_strv (tf_settings_get (), "recent-inputs");

  while (self->recent_rows->len > 0)
    adw_preferences_group_remove (self->recent, g_ptr_array_steal_index (self->recent_rows, 0));

  for (size_t i = 0; uris[i] != NULL && i < MAX_RECENT_ROWS; i++)
    {
      g_autofree char *name = NULL;
      g_autofree char *folder = NULL;

      tf_recent_describe (uris[i], &name, &folder);
      g_ptr_array_add (self->recent_rows, create_row (name, folder, "win.open-uri", uris[i]));
      adw_preferences_group_add (self->recent, self->recent_rows->pdata[i]);
    }

  gtk_widget_set_visible (GTK_WIDGET (self->recent), uris[0] != NULL);
  adw_clamp_set_maximum_size (self->clamp, uris[0] != NULL ? 2 * LIST_WIDTH : LIST_WIDTH);
}

static void
finalize (GObject *object)
{
  TfWelcome *self = TF_WELCOME (object);

  g_ptr_array_unref (self->recent_rows);

  G_OBJECT_CLASS (tf_welcome_parent_class)->finalize (object);
}

static void
tf_welcome_class_init (TfWelcomeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;

  gtk_widget_class_set_template_from_resource (widget_class, TF_RESOURCE_PATH "/window/welcome.ui");
  gtk_widget_class_bind_template_child (widget_class, TfWelcome, clamp);
  gtk_widget_class_bind_template_child (widget_class, TfWelcome, recent);
  gtk_widget_class_bind_template_child (widget_class, TfWelcome, examples);
}

static void
tf_welcome_init (TfWelcome *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  for (const TfExample *example = tf_examples; example->name != NULL; example++)
    adw_preferences_group_add (self->examples, create_row (_ (example->title), _ (example->summary),
                                                           "win.open-example", example->name));

  self->recent_rows = g_ptr_array_new ();
  g_signal_connect_object (tf_settings_get (), "changed::recent-inputs", G_CALLBACK (list_recent),
                           self, G_CONNECT_SWAPPED);
  list_recent (self);
}
