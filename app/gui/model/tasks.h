/* Helpers for work that a GTask runs on a worker thread. */

#pragma once

#include "base/text.h"

#include <gio/gio.h>

/* Returns @result from a worker, or if that is NULL, @error. It takes over both. */
static inline void
tf_task_return (GTask *task, void *result, GDestroyNotify free_result, GError *error)
{
  if (result != NULL)
    g_task_return_pointer (task, result, free_result);
  else
    g_task_return_error (task, error);
}

/* Sets @message to that of @error as valid UTF-8, or without an error, to NULL. */
static inline void
tf_replace_message (char **message, const GError *error)
{
  g_free (*message);
  *message = error != NULL ? tf_text_repair (tf_text (error->message)) : NULL;
}
