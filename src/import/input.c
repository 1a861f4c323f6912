#include "import/input.h"

#include "base/i18n.h"
#include "base/text.h"

static TfInput *
input_new (const char *name)
{
  TfInput *input = g_atomic_rc_box_new0 (TfInput);

  input->name = tf_text_repair (tf_text (name));
  return input;
}

TfInput *
tf_input_new_for_path (const char *path)
{
  TfInput *input = input_new (path);

  input->path = g_strdup (path);
  return input;
}

TfInput *
tf_input_new_for_bytes (const char *name, GBytes *bytes)
{
  TfInput *input = input_new (name);

  input->bytes = g_bytes_ref (bytes);
  return input;
}

TfInput *
tf_input_new_for_pipe (const char *name, GInputStream *pipe)
{
  TfInput *input = input_new (name);

  input->pipe = g_object_ref (pipe);
  return input;
}

bool
tf_is_address (const char *argument)
{
  const char *scheme = g_uri_peek_scheme (argument);

  return (g_strcmp0 (scheme, "http") == 0 || g_strcmp0 (scheme, "https") == 0) &&
         g_str_has_prefix (argument + strlen (scheme), "://");
}

/* Its name leaves out the query, and any password. */
static TfInput *
input_new_for_address (const char *address)
{
  const char *host = strstr (address, "//") + strlen ("//");
  TfText rest = tf_text_after_last ((TfText){ host, strcspn (host, "?#") }, '@');
  g_autofree char *name = g_strdup_printf ("%.*s%.*s", (int) (host - address), address,
                                           (int) rest.length, rest.data);
  TfInput *input = input_new (name);

  input->address = g_strdup (address);
  return input;
}

TfInput *
tf_input_new_for_argument (const char *argument, const char *directory,
                           GInputStream *standard_input)
{
  g_autofree char *path = NULL;

  if (g_str_equal (argument, "-") && standard_input != NULL)
    return tf_input_new_for_pipe (_ ("standard input"), standard_input);

  if (tf_is_address (argument))
    return input_new_for_address (argument);

  if (g_str_has_prefix (argument, "file://"))
    path = g_filename_from_uri (argument, NULL, NULL);
  else if (directory != NULL)
    path = g_canonicalize_filename (argument, directory);
  return tf_input_new_for_path (path != NULL ? path : argument);
}

TfInput *
tf_input_ref (TfInput *input)
{
  return g_atomic_rc_box_acquire (input);
}

static void
clear_input (void *data)
{
  TfInput *input = data;

  g_free (input->name);
  g_free (input->path);
  g_free (input->address);
  g_clear_pointer (&input->bytes, g_bytes_unref);
  g_clear_object (&input->pipe);
}

void
tf_input_unref (TfInput *input)
{
  g_atomic_rc_box_release_full (input, clear_input);
}

GPtrArray *
tf_input_array_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) tf_input_unref);
}
