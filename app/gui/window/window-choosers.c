/* Asks for files to read or to write, one chooser at a time. */

#include "gui/window/window-private.h"

#define LINGER_SECONDS 10

void
tf_window_use_files (TfWindow *self, const GSList *files, TfInputsFunc use)
{
  g_autoptr (GPtrArray) inputs = tf_input_array_new ();

  for (; files != NULL; files = files->next)
    {
      const char *path = g_file_peek_path (files->data);

      if (path == NULL)
        {
          g_autofree char *name = g_file_get_parse_name (files->data);
          g_autofree char *message =
              g_strdup_printf (_ ("“%s” is not a local file; download it first"), name);

          tf_window_show_toast (self, message);
          return;
        }
      g_ptr_array_add (inputs, tf_input_new_for_path (path));
    }
  if (inputs->len > 0)
    use (self, inputs);
}

static void
on_sources_chosen (TfWindow *self, GtkFileChooser *chooser)
{
  g_autoptr (GListModel) chosen = gtk_file_chooser_get_files (chooser);
  GSList *files = NULL;

  for (guint i = g_list_model_get_n_items (chosen); i-- > 0;)
    files = g_slist_prepend (files, g_list_model_get_item (chosen, i));
  tf_window_use_files (self, files, self->on_chosen);
  g_slist_free_full (files, g_object_unref);
}

static void
on_target_chosen (TfWindow *self, GtkFileChooser *chooser)
{
  g_autoptr (GFile) file = gtk_file_chooser_get_file (chooser);

  if (file != NULL && g_file_peek_path (file) != NULL)
    self->target.use (self, g_file_peek_path (file), self->target.data);
  else if (file != NULL)
    tf_window_show_toast (self, _ ("Only local files can be written"));
}

static gboolean
stop_lingering (void *chooser)
{
  g_object_unref (chooser);
  return G_SOURCE_REMOVE;
}

/* The chooser of GTK 4.22 crashes if it is freed while it looks up its folder, so it lingers. */
static void
retire (TfWindow *self, GtkNativeDialog *dialog)
{
  g_signal_handlers_disconnect_by_data (dialog, self);
  gtk_native_dialog_hide (dialog);
  g_object_set_data (G_OBJECT (dialog), "tf-target", NULL);
  g_timeout_add_seconds (LINGER_SECONDS, stop_lingering, dialog);
}

void
tf_window_close_chooser (TfWindow *self)
{
  if (self->chooser != NULL)
    retire (self, g_steal_pointer (&self->chooser));
}

static void
on_response (TfWindow *self, int response)
{
  GtkNativeDialog *dialog = g_steal_pointer (&self->chooser);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (dialog);
  bool saves = gtk_file_chooser_get_action (chooser) == GTK_FILE_CHOOSER_ACTION_SAVE;

  if (response == GTK_RESPONSE_ACCEPT && saves)
    on_target_chosen (self, chooser);
  else if (response == GTK_RESPONSE_ACCEPT)
    on_sources_chosen (self, chooser);
  retire (self, dialog);
}

static GtkFileChooser *
make_chooser (TfWindow *self, const char *title, GtkFileChooserAction kind,
              const char *accept_label)
{
  self->chooser = GTK_NATIVE_DIALOG (
      gtk_file_chooser_native_new (title, GTK_WINDOW (self), kind, accept_label, _ ("_Cancel")));
  gtk_native_dialog_set_modal (self->chooser, TRUE);
  g_signal_connect_swapped (self->chooser, "response", G_CALLBACK (on_response), self);
  return GTK_FILE_CHOOSER (self->chooser);
}

/* Formats are found by content, so the chooser has no filter. */
void
tf_window_choose (TfWindow *self, const char *title, GtkFileChooserAction kind,
                  TfInputsFunc on_chosen)
{
  if (self->chooser != NULL)
    return;
  self->on_chosen = on_chosen;
  gtk_file_chooser_set_select_multiple (make_chooser (self, title, kind, _ ("_Open")),
                                        kind == GTK_FILE_CHOOSER_ACTION_OPEN);
  gtk_native_dialog_show (self->chooser);
}

/* An ending starts with a letter, unlike the rest of “v1.2.folded”. */
static char *
suggest_name (const char *title, const char *suffix, const char *ending)
{
  const char *start = title + strspn (title, ".");
  const char *end = start;

  while (*end != '\0' && !(end[0] == '.' && g_ascii_isalpha (end[1])))
    end++;
  return g_strdelimit (g_strdup_printf ("%.*s%s%s", (int) (end - start), start, suffix, ending),
                       "/", '-');
}

void
tf_window_choose_target (TfWindow *self, const char *title, const char *accept_label,
                         TfTarget target)
{
  g_autofree char *name = suggest_name (tf_document_get_title (tf_window_get_document (self)),
                                        target.suffix, target.ending);
  GtkFileChooser *chooser;

  if (self->chooser != NULL)
    {
      if (target.free_data != NULL)
        target.free_data (target.data);
      return;
    }
  self->target = target;
  chooser = make_chooser (self, title, GTK_FILE_CHOOSER_ACTION_SAVE, accept_label);
  g_object_set_data_full (G_OBJECT (chooser), "tf-target", target.data, target.free_data);
  gtk_file_chooser_set_current_name (chooser, name);
  gtk_native_dialog_show (self->chooser);
}
