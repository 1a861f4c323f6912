#include "gui/window/welcome.h"

#include "base/i18n.h"
#include "gui/model/examples.h"

struct _TfWelcome {
  AdwBin parent_instance;
  AdwPreferencesGroup *examples;
};

G_DEFINE_FINAL_TYPE (TfWelcome, tf_welcome, ADW_TYPE_BIN)

static void
tf_welcome_class_init (TfWelcomeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, TF_RESOURCE_PATH "/window/welcome.ui");
  gtk_widget_class_bind_template_child (widget_class, TfWelcome, examples);
}

static void
tf_welcome_init (TfWelcome *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  for (const TfExample *example = tf_examples; example->name != NULL; example++)
    {
      GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title",
                                     _ (example->title), "subtitle", _ (example->summary),
                                     "activatable", TRUE, NULL);

      adw_action_row_add_suffix (ADW_ACTION_ROW (row),
                                 gtk_image_new_from_icon_name ("go-next-symbolic"));
      gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.open-example");
      gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", example->name);
      adw_preferences_group_add (self->examples, row);
    }
}
