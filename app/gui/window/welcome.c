#include "gui/window/welcome.h"

#include "base/i18n.h"
#include "gui/model/examples.h"
#include "gui/recent.h"
#include "gui/settings.h"
#include "gui/widgets/helpers.h"

#define MAX_RECENT_ROWS 6

/* Each writes a file that Tailfire opens. */
static const struct {
  const char *languages;
  const char *command;
} recipes[] = {
  { "C, C++, Rust", "perf record --call-graph dwarf -- ./program" },
  { "Go", "go test -bench . -cpuprofile cpu.pprof" },
  { "Java, Kotlin, Scala",
    "java -XX:StartFlightRecording=filename=profile.jfr,settings=profile -jar program.jar" },
  { "Python", "py-spy record --format raw -o profile.txt -- python3 program.py" },
  { "JavaScript", "node --cpu-prof program.js" },
  { ".NET", "dotnet-trace collect --format Speedscope -- ./program" },
  { "Ruby", "rbspy record --format speedscope --file profile.json -- ruby program.rb" },
};

struct _TfWelcome {
  AdwBin parent_instance;

  AdwPreferencesGroup *recent;
  AdwPreferencesGroup *examples;
  AdwPreferencesGroup *recipes;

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
  if (target != NULL)
    gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", target);
  return GTK_WIDGET (row);
}

static GtkWidget *
create_recipe_row (const char *languages, const char *command)
{
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", languages, "subtitle", command,
                                    NULL);
  /* Translators: %s lists programming languages. */
  g_autofree char *purpose = g_strdup_printf (_ ("Copy the Command for %s"), languages);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", "edit-copy-symbolic", "has-frame",
                                    FALSE, "valign", GTK_ALIGN_CENTER, "tooltip-text", purpose,
                                    NULL);

  tf_widget_set_accessible_name (button, purpose);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.copy-text");
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", command);
  adw_action_row_add_suffix (row, button);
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
  gtk_widget_class_bind_template_child (widget_class, TfWelcome, recipes);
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

  adw_preferences_group_add (self->recipes,
                             create_row (_ ("Receive Traces"),
                                         _ ("From a service that uses OpenTelemetry"),
                                         "win.receive", NULL));
  adw_preferences_group_add (self->recipes,
                             create_row (_ ("Open from a Server"),
                                         _ ("Jaeger, Tempo, Zipkin or a running Go program"),
                                         "win.open-jaeger", NULL));
  for (size_t i = 0; i < G_N_ELEMENTS (recipes); i++)
    adw_preferences_group_add (self->recipes,
                               create_recipe_row (recipes[i].languages, recipes[i].command));

  self->recent_rows = g_ptr_array_new ();
  g_signal_connect_object (tf_settings_get (), "changed::recent-inputs", G_CALLBACK (list_recent),
                           self, G_CONNECT_SWAPPED);
  list_recent (self);
}
