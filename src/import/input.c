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

TfInput *
tf_input_new_for_argument (const char *argument, const char *directory,
                           GInputStream *standard_input)
{
  g_autofree char *path = NULL;

  if (g_str_equal (argument, "-") && standard_input != NULL)
    return tf_input_new_for_pipe (_ ("standard input"), standard_input);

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
