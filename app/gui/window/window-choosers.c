/* Asks for files to read or to write, one chooser at a time. */

#include "gui/window/window-private.h"

#include "io/sandbox.h"

/* What to do with the answer. One of the two is set. */
typedef struct {
  TfInputsFunc on_inputs_chosen;
  TfSaveRequest save;
} Question;

void
tf_window_use_files (TfWindow *self, const GSList *files, TfInputsFunc use)
{
  g_autoptr (GPtrArray) inputs = tf_input_array_new ();

  for (; files != NULL; files = files->next)
    {
      const char *path = g_file_peek_path (files->data);
      g_autofree char *resolved = NULL;

      if (path == NULL)
        {
          g_autofree char *name = g_file_get_parse_name (files->data);
          g_autofree char *message =
              g_strdup_printf (_ ("“%s” is not a local file; download it first"), name);

          tf_window_show_toast (self, message);
          return;
        }
      resolved = tf_sandbox_resolve_document (path);
      g_ptr_array_add (inputs, tf_input_new_for_path (resolved));
    }
  if (inputs->len > 0)
    use (self, inputs);
}

static void
question_free (Question *question)
{
  if (question->save.free_data != NULL)
    question->save.free_data (question->save.data);
  g_free (question);
}

static void
use_inputs (TfWindow *self, GListModel *chosen, TfInputsFunc use)
{
  g_autoslist (GFile) files = NULL;

  for (guint i = 0; i < g_list_model_get_n_items (chosen); i++)
    files = g_slist_prepend (files, g_list_model_get_item (chosen, i));
  files = g_slist_reverse (files);
  tf_window_use_files (self, files, use);
}

static void
use_file_to_save (TfWindow *self, GListModel *chosen, const TfSaveRequest *request)
{
  g_autoptr (GFile) file = g_list_model_get_item (chosen, 0);

  if (file == NULL)
    return;
  if (g_file_peek_path (file) != NULL)
    request->write (self, g_file_peek_path (file), request->data);
  else
    tf_window_show_toast (self, _ ("Only local files can be written"));
}

static void
on_chooser_closed (GObject *source, GAsyncResult *result, void *data)
{
  TfWindow *self = TF_WINDOW (source);
  g_autoptr (GListModel) chosen = tf_choose_files_finish (result);
  Question *question = data;

  g_clear_object (&self->choosing);
  if (chosen != NULL && question->on_inputs_chosen != NULL)
    use_inputs (self, chosen, question->on_inputs_chosen);
  else if (chosen != NULL)
    use_file_to_save (self, chosen, &question->save);
  question_free (question);
}

static void
ask (TfWindow *self, TfChooserSettings settings, Question question)
{
  Question *copy = g_memdup2 (&question, sizeof question);

  if (self->choosing != NULL)
    {
      question_free (copy);
      return;
    }
  self->choosing = g_cancellable_new ();
  tf_choose_files (GTK_WINDOW (self), settings, self->choosing, on_chooser_closed, copy);
}

/* Formats are found by content, so the chooser has no filter. */
void
tf_window_choose_inputs (TfWindow *self, const char *title, TfChooserKind kind,
                         TfInputsFunc on_chosen)
{
  TfChooserSettings settings = { .kind = kind, .title = title, .accept_label = _ ("_Open") };

  ask (self, settings, (Question){ .on_inputs_chosen = on_chosen });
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
tf_window_choose_file_to_save (TfWindow *self, TfSaveRequest request)
{
  g_autofree char *name = suggest_name (tf_loader_get_title (tf_window_get_loader (self)),
                                        request.suffix, request.ending);
  TfChooserSettings settings = {
    .kind = TF_CHOOSE_FILE_TO_SAVE,
    .title = request.title,
    .accept_label = request.accept_label,
    .suggested_name = name,
    .suggested_folder = request.folder,
  };

  ask (self, settings, (Question){ .save = request });
}
