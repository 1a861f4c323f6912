/* A document that is being recorded. */

#include "gui/model/document-private.h"

#include <glib/gstdio.h>
#include <sys/stat.h>

typedef struct {
  TfRecordSettings settings;
  const char *path;
  TfWarnings warnings;
} Take;

static void
take_free (void *data)
{
  Take *take = data;

  g_strfreev (take->settings.command);
  tf_warnings_clear (&take->warnings);
  g_free (take);
}

static void
run_take (GTask *task, void *source, void *data, GCancellable *cancellable)
{
  Take *take = data;
  GError *error = NULL;
  struct stat status;

  if (tf_record (&take->settings, take->path, &TF_DOCUMENT (source)->is_take_stopped,
                 &take->warnings, &error))
    {
      g_task_return_boolean (task, TRUE);
      return;
    }
  if (stat (take->path, &status) == 0 && status.st_size == 0)
    g_unlink (take->path);
  g_task_return_error (task, error);
}

/* The finished file says more of itself, such as its build ids, so it is read again. */
static void
on_take_done (GObject *source, GAsyncResult *result, void *data)
{
  TfDocument *self = TF_DOCUMENT (source);
  const Take *take = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  self->take = g_task_propagate_boolean (G_TASK (result), &error) ? TF_TAKE_DONE : TF_TAKE_FAILED;
  self->start.follows = false;
  g_application_release (g_application_get_default ());
  if (self->is_closed)
    return;

  tf_warnings_extend (&self->take_warnings, &take->warnings);
  tf_document_stop_loading (self);
  tf_replace_message (&self->load_error, error);
  if (error == NULL)
    tf_document_reload (self);
  tf_document_emit (self, TF_CHANGE_STATUS);
}

void
tf_document_record (TfDocument *self, const TfRecordSettings *settings)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, on_take_done, NULL);
  Take *take = g_new (Take, 1);

  *take = (Take){ *settings, ((const TfInput *) self->inputs->pdata[0])->path };
  take->settings.command = g_strdupv (settings->command);
  self->take = TF_TAKE_RUNNING;

  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, take, take_free);
  g_task_run_in_thread (task, run_take);
  tf_document_emit (self, TF_CHANGE_STATUS);
}

TfTake
tf_document_get_take (TfDocument *self)
{
  return self->take;
}
