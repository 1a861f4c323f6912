#include "gui/window/shell-command.h"

#include "base/shell.h"
#include "gui/model/exploring.h"
#include "gui/model/saved-view.h"
#include "gui/settings.h"
#include "options/comparison.h"

TfExportSettings
tf_get_export_settings (TfViewState *state)
{
  TfLoader *loader = tf_view_state_get_loader (state);
  const TfScene *scene = tf_view_state_get_scene (state);
  g_autofree char *orientation = g_settings_get_string (tf_settings_get (), "orientation");
  TfSceneSettings preferences = tf_settings_get_scene ();

  preferences.has_no_finding = scene != NULL && scene->settings.has_no_finding;
  return (TfExportSettings){
    .title = tf_loader_get_title (loader),
    .width = TF_DEFAULT_PICTURE_WIDTH,
    .is_icicle = g_str_equal (orientation, "icicle"),
    .is_side_by_side = tf_options_compare (tf_view_state_get_options (state)) &&
                       !g_settings_get_boolean (tf_settings_get (), "merge-sides"),
    .scheme = tf_settings_get_style ().scheme,
    .scene = preferences,
  };
}

/* A path is made absolute, so that the command works anywhere and none looks like an option. */
static char *
name_input (const TfInput *input)
{
  if (input->path != NULL)
    return g_canonicalize_filename (input->path, NULL);
  if (input->address != NULL)
    return g_strdup (input->address);
  return g_strdup ("-");
}

char *
tf_make_input_words (TfViewState *state)
{
  TfLoader *loader = tf_view_state_get_loader (state);
  const GPtrArray *inputs = tf_loader_get_inputs (loader);
  g_autoptr (GString) words = g_string_new (NULL);

  if (!tf_options_can_name_base (tf_view_state_get_options (state)))
    return NULL;
  if (tf_loader_get_example (loader) != NULL)
    return g_strconcat ("--example=", tf_loader_get_example (loader), NULL);

  for (guint i = 0; i < inputs->len; i++)
    {
      const TfInput *input = inputs->pdata[i];
      g_autofree char *name = name_input (input);

      if (input->bytes != NULL)
        return NULL;
      tf_shell_append_word (words, name);
    }
  return g_string_free (g_steal_pointer (&words), FALSE);
}

static char *
finish (GString *command, TfViewState *state)
{
  g_autoptr (GString) start = command;
  g_autofree char *inputs = tf_make_input_words (state);

  tf_options_append_to_command (tf_view_state_get_options (state), start);
  return inputs != NULL ? g_strjoin (" ", start->str, inputs, NULL) : NULL;
}

char *
tf_make_window_command (TfViewState *state)
{
  TfLoader *loader = tf_view_state_get_loader (state);
  GString *command = g_string_new ("tailfire");
  const TfFunction *subject = tf_get_callers_function (state);
  uint64_t duration = (uint64_t) tf_loader_get_duration (loader);

  tf_shell_append_option (command, "view", tf_view_kind_get_name (tf_get_view_kind (state)));
  if (tf_loader_is_following (loader))
    tf_shell_append_word (command, "--follow");
  if (tf_loader_is_following (loader) && duration > 0)
    tf_shell_append_option (command, "last",
                            tf_fraction_format (duration, TF_NANOSECONDS_PER_SECOND, 9).text);
  if (subject != NULL)
    tf_shell_append_option (command, "function", subject->name.data);
  return finish (command, state);
}

char *
tf_make_export_command (TfViewState *state)
{
  TfLoader *loader = tf_view_state_get_loader (state);
  TfExportSettings settings = tf_get_export_settings (state);
  GString *command;

  if (tf_loader_get_example (loader) != NULL)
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
  return finish (command, state);
}
