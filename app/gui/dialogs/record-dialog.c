#include "gui/dialogs/record-dialog.h"

#include "base/i18n.h"
#include "gui/compat.h"
#include "gui/dialogs/record-options.h"
#include "gui/settings.h"
#include "gui/widgets/helpers.h"
#include "gui/widgets/rows.h"
#include "gui/widgets/text-item.h"
#include "model/quantity.h"
#include "record/processes.h"

#include <unistd.h>

#define WIDTH 620
#define HEIGHT 620
#define COMMAND_CHARACTERS 200

struct _TfRecordDialog {
  AdwBin parent_instance;

  GtkEditable *command;
  GtkWidget *run_button;
  GtkEditable *search;
  GtkStack *pages;
  GtkListView *view;
  GtkLabel *message;
  TfRecordOptions *options;

  GtkWindow *window;
  TfRecordFunc start;
  TfProcesses processes;
  TfIds listed;
  TfRows *rows;
};

G_DEFINE_FINAL_TYPE (TfRecordDialog, tf_record_dialog, ADW_TYPE_BIN)

static void
finish (TfRecordDialog *self, TfRecordSettings target, const char *subject)
{
  TfRecordSettings *settings = tf_record_options_apply (self->options, target);

  self->start (self->window, settings, subject);
  tf_record_settings_free (settings);
  tf_dialog_close (GTK_WIDGET (self));
}

/* Quotes work as in a shell, but nothing is expanded. NULL if it is no command. */
static GStrv
parse_command (TfRecordDialog *self)
{
  GStrv words = NULL;

  g_shell_parse_argv (gtk_editable_get_text (self->command), NULL, &words, NULL);
  return words;
}

static void
check_command (TfRecordDialog *self)
{
  g_auto (GStrv) words = parse_command (self);

  gtk_widget_set_sensitive (self->run_button, words != NULL);
}

static void
run_command (TfRecordDialog *self)
{
  g_auto (GStrv) words = parse_command (self);

  if (words != NULL)
    finish (self, (TfRecordSettings){ .command = words }, words[0]);
}

static void
show_message (TfRecordDialog *self, const char *message)
{
  gtk_label_set_text (self->message, message);
  tf_stack_show (self->pages, "message");
}

static void
refresh (TfRecordDialog *self)
{
  g_autofree char *search = g_utf8_casefold (gtk_editable_get_text (self->search), -1);

  self->listed.length = 0;
  for (uint32_t i = 0; i < self->processes.length; i++)
    {
      const TfProcess *process = &self->processes.items[i];
      g_autofree char *text = g_strdup_printf ("%u %s %s", process->id, process->name,
                                               process->command);
      g_autofree char *folded = g_utf8_casefold (text, -1);

      if (strstr (folded, search) != NULL)
        tf_vector_push (&self->listed, i);
    }
  tf_rows_update (self->rows, (guint) self->listed.length);
  if (self->listed.length > 0)
    tf_stack_show (self->pages, "list");
  else if (self->processes.length > 0)
    show_message (self, _ ("No process matches."));
}

static void
on_row_activated (TfRecordDialog *self, guint position)
{
  const TfProcess *process = &self->processes.items[self->listed.items[position]];
  TfRecordSettings settings = {
    .process_id = process->id,
    .is_jvm = process->is_jvm,
  };

  finish (self, settings, process->name);
}

static void
on_search_activated (TfRecordDialog *self)
{
  refresh (self);
  if (self->listed.length > 0 && gtk_editable_get_text (self->search)[0] != '\0')
    on_row_activated (self, 0);
}

static void
fill_item (void *owner, GtkWidget *item, guint position)
{
  TfRecordDialog *self = owner;
  const TfProcess *process = &self->processes.items[self->listed.items[position]];
  g_autofree char *title = g_strdup_printf ("%s (%u)%s", process->name, process->id,
                                            process->is_jvm ? " · JVM" : "");
  g_autofree char *share = tf_format_percent (process->load / 100);
  /* Translators: %s is a percentage. */
  g_autofree char *load = g_strdup_printf (_ ("%s CPU"), share);
  g_autofree char *command = g_utf8_substring (process->command, 0,
                                               MIN (g_utf8_strlen (process->command, -1),
                                                    COMMAND_CHARACTERS));

  tf_text_item_fill (TF_TEXT_ITEM (item),
                     (TfItemTexts){ .title = title,
                                    .footnote = command,
                                    .value = process->load > 0 ? load : NULL });
}

/* The user's own come first, since others need root; then the busy ones. */
static int
compare_processes (const void *first, const void *second, void *data)
{
  const TfProcess *a = first;
  const TfProcess *b = second;

  if (getuid () != 0 && (a->user == getuid ()) != (b->user == getuid ()))
    return a->user == getuid () ? -1 : 1;
  return TF_COMPARE (b->load, a->load);
}

static void
run_listing (GTask *task, void *source, void *processes, GCancellable *cancellable)
{
  GError *error = NULL;

  if (!tf_processes_list (processes, &error))
    {
      g_task_return_error (task, error);
      return;
    }
  tf_processes_find_jvms (processes);
  tf_vector_sort ((TfProcesses *) processes, compare_processes, NULL);
  g_task_return_boolean (task, TRUE);
}

static void
free_listing (void *processes)
{
  tf_processes_clear (processes);
  g_free (processes);
}

static void
on_listing_done (GObject *source, GAsyncResult *result, void *data)
{
  TfRecordDialog *self = TF_RECORD_DIALOG (source);
  TfProcesses *processes = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  tf_processes_clear (&self->processes);
  self->processes = *processes;
  *processes = (TfProcesses){ 0 };
  if (gtk_widget_get_root (GTK_WIDGET (self)) == NULL)
    return;
  refresh (self);
  if (!g_task_propagate_boolean (G_TASK (result), &error))
    show_message (self, error->message);
}

static void
list_processes (TfRecordDialog *self)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, on_listing_done, NULL);

  g_task_set_task_data (task, g_new0 (TfProcesses, 1), free_listing);
  g_task_run_in_thread (task, run_listing);
}

static void
finalize (GObject *object)
{
  TfRecordDialog *self = TF_RECORD_DIALOG (object);

  g_clear_object (&self->rows);
  tf_processes_clear (&self->processes);
  tf_ids_clear (&self->listed);

  G_OBJECT_CLASS (tf_record_dialog_parent_class)->finalize (object);
}

static void
tf_record_dialog_class_init (TfRecordDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;

  g_type_ensure (TF_TYPE_RECORD_OPTIONS);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/dialogs/record-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TfRecordDialog, command);
  gtk_widget_class_bind_template_child (widget_class, TfRecordDialog, run_button);
  gtk_widget_class_bind_template_child (widget_class, TfRecordDialog, search);
  gtk_widget_class_bind_template_child (widget_class, TfRecordDialog, pages);
  gtk_widget_class_bind_template_child (widget_class, TfRecordDialog, view);
  gtk_widget_class_bind_template_child (widget_class, TfRecordDialog, message);
  gtk_widget_class_bind_template_child (widget_class, TfRecordDialog, options);
  gtk_widget_class_bind_template_callback (widget_class, check_command);
  gtk_widget_class_bind_template_callback (widget_class, run_command);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, list_processes);
  gtk_widget_class_bind_template_callback (widget_class, tf_dialog_close);
}

static void
tf_record_dialog_init (TfRecordDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->rows = tf_rows_new_for_list (self->view, tf_text_item_create, fill_item, self);
  g_settings_bind (tf_settings_get (), "record-command", self->command, "text",
                   G_SETTINGS_BIND_DEFAULT);
}

void
tf_record_dialog_show (GtkWindow *parent, TfRecordFunc start)
{
  TfRecordDialog *self = g_object_new (TF_TYPE_RECORD_DIALOG, NULL);

  self->window = parent;
  self->start = start;
  list_processes (self);
  tf_dialog_present (tf_dialog_new (_ ("Record"), GTK_WIDGET (self), WIDTH, HEIGHT), parent,
                     GTK_WIDGET (self->search));
}
