#include "gui/window/shell-command.h"

#include "base/shell.h"
#include "gui/settings.h"
#include "options/comparison.h"

TfExportSettings
tf_document_get_export_settings (TfDocument *document)
{
  g_autofree char *orientation = g_settings_get_string (tf_settings_get (), "orientation");

  return (TfExportSettings){
    .title = tf_document_get_title (document),
    .width = TF_DEFAULT_PICTURE_WIDTH,
    .is_icicle = g_str_equal (orientation, "icicle"),
    .is_side_by_side = tf_options_compare (tf_document_get_options (document)) &&
                       !g_settings_get_boolean (tf_settings_get (), "merge-sides"),
    .scheme = tf_settings_get_style ().scheme,
    .scene = tf_settings_get_scene (),
  };
}

/* A snapshot or another tab may have only a name. */
static bool
can_name_base (const TfOptions *options)
{
  const char *first = tf_options_get (options, TF_OPTION_BASE_INPUT);

  return first == NULL || g_path_is_absolute (first) || tf_is_address (first);
}

/* Paths are absolute, so that the command works anywhere and none looks like an option. */
static char *
finish (GString *command, TfDocument *document)
{
  const GPtrArray *inputs = tf_document_get_inputs (document);
  g_autoptr (GString) finished = command;

  if (!can_name_base (tf_document_get_options (document)))
    return NULL;
  tf_options_append_to_command (tf_document_get_options (document), finished);
  for (guint i = 0; i < inputs->len; i++)
    {
      const TfInput *input = inputs->pdata[i];
      g_autofree char *path = input->path != NULL ? g_canonicalize_filename (input->path, NULL)
                                                  : NULL;

      if (input->bytes == NULL)
        tf_shell_append_word (finished, path != NULL
                                            ? path
                                            : (input->address != NULL ? input->address : "-"));
      else if (tf_document_get_example (document) == NULL)
        return NULL;
    }
  return g_string_free (g_steal_pointer (&finished), FALSE);
}

char *
tf_document_make_window_command (TfDocument *document)
{
  GString *command = g_string_new ("tailfire");
  const TfFunction *subject = tf_document_get_subject (document);
  uint64_t duration = (uint64_t) tf_document_get_duration (document);

  if (tf_document_get_example (document) != NULL)
    tf_shell_append_option (command, "example", tf_document_get_example (document));
  tf_shell_append_option (command, "view", tf_look_get_name (tf_document_get_look (document)));
  if (tf_document_is_following (document))
    tf_shell_append_word (command, "--follow");
  if (tf_document_is_following (document) && duration > 0)
    tf_shell_append_option (command, "last",
                            tf_fraction_format (duration, TF_NANOSECONDS_PER_SECOND, 9).text);
  if (subject != NULL)
    tf_shell_append_option (command, "function", subject->name.data);
  return finish (command, document);
}

char *
tf_document_make_export_command (TfDocument *document)
{
  TfExportSettings settings = tf_document_get_export_settings (document);
  GString *command;

  if (tf_document_get_example (document) != NULL)
    return NULL;

  command = g_string_new ("tailfire-cli export -o flame-graph.svg");
  tf_shell_append_option (command, "title", settings.title);
  tf_shell_append_option (command, "colors", tf_scheme_get_name (settings.scheme));
  if (settings.is_icicle)
    tf_shell_append_word (command, "--icicle");
  if (settings.is_side_by_side)
    tf_shell_append_word (command, "--side-by-side");
  if (settings.scene.order == TF_ORDER_ALPHABETICAL)
    tf_shell_append_word (command, "--alphabetical");
  return finish (command, document);
}
