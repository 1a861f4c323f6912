#include "base/error.h"

#include "base/i18n.h"

/* A folder of a hundred thousand damaged files must not bury the result. */
#define MAX_MESSAGES 100

G_DEFINE_QUARK (tf - error - quark, tf_error)

bool
tf_fail (GError **error, TfError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (TF_ERROR, (int) code, format, arguments));
  va_end (arguments);
  return false;
}

static guint
count_messages (const TfWarnings *warnings)
{
  return warnings->messages != NULL ? warnings->messages->len : 0;
}

void
tf_warnings_add (TfWarnings *warnings, const char *format, ...)
{
  va_list arguments;

  warnings->count++;
  if (count_messages (warnings) == MAX_MESSAGES)
    return;
  if (warnings->messages == NULL)
    warnings->messages = g_ptr_array_new_with_free_func (g_free);

  va_start (arguments, format);
  g_ptr_array_add (warnings->messages, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

void
tf_warnings_extend (TfWarnings *warnings, const TfWarnings *more)
{
  for (guint i = 0; i < count_messages (more); i++)
    tf_warnings_add (warnings, "%s", (const char *) more->messages->pdata[i]);
  warnings->count += more->count - count_messages (more);
}

GStrv
tf_warnings_list (const TfWarnings *warnings)
{
  guint n_messages = count_messages (warnings);
  size_t n_left_out = warnings->count - n_messages;
  GStrv list = g_new0 (char *, n_messages + 2);

  for (guint i = 0; i < n_messages; i++)
    list[i] = g_strdup (warnings->messages->pdata[i]);
  if (n_left_out > 0)
    list[n_messages] = g_strdup_printf (tf_ngettext ("%zu more warning is not listed",
                                                     "%zu more warnings are not listed",
                                                     n_left_out),
                                        n_left_out);
  return list;
}

void
tf_warnings_clear (TfWarnings *warnings)
{
  g_clear_pointer (&warnings->messages, g_ptr_array_unref);
  warnings->count = 0;
}
