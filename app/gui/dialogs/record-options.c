#include "gui/dialogs/record-options.h"

#include "gui/settings.h"

struct _TfRecordOptions {
  GtkBox parent_instance;

  GtkEditable *timed_function;
  GtkEditable *folder;
  GtkEditable *environment;
  GtkEditable *event;
  GtkSpinButton *frequency;
  GtkCheckButton *uses_jfr;
  GtkCheckButton *uses_frame_pointers;
  GtkCheckButton *records_waits;
  GtkCheckButton *has_duration;
  GtkSpinButton *duration;
};

G_DEFINE_FINAL_TYPE (TfRecordOptions, tf_record_options, GTK_TYPE_BOX)

/* Returns NULL if it is blank. */
static char *
read_entry (GtkEditable *entry)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (entry)));

  return text[0] != '\0' ? g_steal_pointer (&text) : NULL;
}

/* A relative one is in the home folder, since a window has no folder that its user knows of. */
static char *
read_folder (GtkEditable *entry)
{
  g_autofree char *text = read_entry (entry);
  g_autoptr (GFile) folder = NULL;

  if (text == NULL)
    return NULL;
  folder = text[0] == '~' ? g_file_parse_name (text)
                          : g_file_new_for_commandline_arg_and_cwd (text, g_get_home_dir ());
  return g_file_get_path (folder);
}

/* With a quote left open, all of it is one word, so that nothing is dropped in silence. */
static GStrv
read_variables (GtkEditable *entry)
{
  g_autofree char *text = read_entry (entry);
  GStrv words = NULL;

  if (text != NULL && !g_shell_parse_argv (text, NULL, &words, NULL))
    words = g_strdupv ((char *[]){ text, NULL });
  return words;
}

TfRecordSettings *
tf_record_options_apply (TfRecordOptions *self, TfRecordSettings target)
{
  TfRecordSettings *settings = tf_record_settings_copy (&target);

  gtk_spin_button_update (self->frequency);
  gtk_spin_button_update (self->duration);
  settings->is_jvm &= gtk_check_button_get_active (self->uses_jfr) != FALSE;
  settings->timed_function = read_entry (self->timed_function);
  settings->uses_frame_pointers = gtk_check_button_get_active (self->uses_frame_pointers);
  settings->records_waits = gtk_check_button_get_active (self->records_waits);
  if (gtk_check_button_get_active (self->has_duration))
    settings->duration = gtk_spin_button_get_value_as_int (self->duration) * G_TIME_SPAN_SECOND;

  if (!settings->is_jvm)
    {
      settings->event = read_entry (self->event);
      settings->frequency = (uint32_t) gtk_spin_button_get_value_as_int (self->frequency);
    }
  if (settings->command != NULL)
    {
      settings->folder = read_folder (self->folder);
      settings->environment = read_variables (self->environment);
    }
  return settings;
}

static void
tf_record_options_class_init (TfRecordOptionsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/dialogs/record-options.ui");
  gtk_widget_class_bind_template_child (widget_class, TfRecordOptions, timed_function);
  gtk_widget_class_bind_template_child (widget_class, TfRecordOptions, folder);
  gtk_widget_class_bind_template_child (widget_class, TfRecordOptions, environment);
  gtk_widget_class_bind_template_child (widget_class, TfRecordOptions, event);
  gtk_widget_class_bind_template_child (widget_class, TfRecordOptions, frequency);
  gtk_widget_class_bind_template_child (widget_class, TfRecordOptions, uses_jfr);
  gtk_widget_class_bind_template_child (widget_class, TfRecordOptions, uses_frame_pointers);
  gtk_widget_class_bind_template_child (widget_class, TfRecordOptions, records_waits);
  gtk_widget_class_bind_template_child (widget_class, TfRecordOptions, has_duration);
  gtk_widget_class_bind_template_child (widget_class, TfRecordOptions, duration);
}

static void
remember (void *widget, const char *property, const char *key)
{
  g_settings_bind (tf_settings_get (), key, widget, property, G_SETTINGS_BIND_NO_SENSITIVITY);
}

static void
tf_record_options_init (TfRecordOptions *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  remember (self->timed_function, "text", "record-function");
  remember (self->folder, "text", "record-folder");
  remember (self->environment, "text", "record-environment");
  remember (self->event, "text", "record-event");
  remember (self->frequency, "value", "record-frequency");
  remember (self->uses_jfr, "active", "record-jfr");
  remember (self->uses_frame_pointers, "active", "record-frame-pointers");
  remember (self->records_waits, "active", "record-waits");
  remember (self->has_duration, "active", "record-limited");
  remember (self->duration, "value", "record-seconds");
}
