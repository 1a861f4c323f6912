#include "command.h"

#include "base/shell.h"
#include "export/export.h"
#include "options/comparison.h"
#include "options/values.h"

#define MIN_WIDTH 200
#define MAX_WIDTH 100000

static char *path;
static char *format_name;
static char *width_text;
static char *title;
static char *scheme_name;
static gboolean is_icicle;
static gboolean is_side_by_side;
static gboolean is_alphabetical;

static const TfExporter *exporter;
static uint32_t width = TF_DEFAULT_PICTURE_WIDTH;
static TfScheme scheme;
static GString *input_words;

static const GOptionEntry entries[] = {
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &path,
    N_ ("Write this file, or with -, standard output"), N_ ("FILE") },
  { "to", 0, 0, G_OPTION_ARG_STRING, &format_name,
    N_ ("svg, png, pdf, html, folded, callgrind, pprof or speedscope (default: by the file’s name)"),
    N_ ("FORMAT") },
  { "width", 0, 0, G_OPTION_ARG_STRING, &width_text,
    N_ ("A picture’s width in pixels (default: 1200)"), "N" },
  { "title", 0, 0, G_OPTION_ARG_FILENAME, &title,
    N_ ("A picture’s title (default: the input’s name)"), N_ ("TEXT") },
  { "icicle", 0, 0, G_OPTION_ARG_NONE, &is_icicle, N_ ("Put the root at the top") },
  { "side-by-side", 0, 0, G_OPTION_ARG_NONE, &is_side_by_side,
    N_ ("Draw a comparison as two graphs") },
  { "alphabetical", 0, 0, G_OPTION_ARG_NONE, &is_alphabetical,
    N_ ("Order frames by name and not by weight") },
  { "colors", 0, 0, G_OPTION_ARG_STRING, &scheme_name, N_ ("What the color of a frame stands for"),
    "name|module|kind" },
  G_OPTION_ENTRY_NULL,
};

static bool
check_picture (GError **error)
{
  if (width_text != NULL &&
      (!tf_parse_count (width_text, &width, NULL) || width < MIN_WIDTH || width > MAX_WIDTH))
    return tf_fail (error, TF_ERROR_USAGE, _ ("--width: “%s” is not a number from %d to %d"),
                    width_text, MIN_WIDTH, MAX_WIDTH);
  if (scheme_name == NULL || tf_scheme_parse (scheme_name, &scheme, error))
    return true;
  g_prefix_error (error, "--colors: ");
  return false;
}

static bool
prepare (TfCommandLine *call, GError **error)
{
  if (path == NULL)
    return tf_fail (error, TF_ERROR_USAGE, _ ("name a file with -o, or standard output with -o -"));

  exporter = format_name != NULL ? tf_exporter_find (format_name, error) : tf_exporter_guess (path);
  if (exporter == NULL && format_name == NULL)
    return tf_fail (error, TF_ERROR_USAGE,
                    _ ("the name “%s” does not tell the format; choose one with --to"), path);
  if (exporter == NULL)
    {
      g_prefix_error (error, "--to: ");
      return false;
    }
  if (title == NULL)
    title = g_path_get_basename (call->inputs->pdata[0]);

  input_words = g_string_new (NULL);
  for (guint i = 0; i < call->inputs->len; i++)
    tf_shell_append_input (input_words, call->inputs->pdata[i]);
  return check_picture (error);
}

static bool
check (const TfOptions *options, GError **error)
{
  if (is_side_by_side && !tf_options_compare (options))
    return tf_fail (error, TF_ERROR_USAGE, _ ("--side-by-side needs --base or --base-input"));
  return true;
}

static bool
run (TfView *view, GError **error)
{
  TfExportSettings settings = {
    .title = title,
    .width = (int) width,
    .is_icicle = is_icicle,
    .is_side_by_side = is_side_by_side,
    .scheme = scheme_name != NULL ? scheme : tf_export_get_defaults (view).scheme,
    .scene.order = is_alphabetical ? TF_ORDER_ALPHABETICAL : TF_ORDER_HEAVIEST,
    .input_words = input_words->str,
  };

  if (g_str_equal (path, "-"))
    return exporter->write (stdout, view, &settings, error);
  return tf_export_check_target (view->recording, path, error) &&
         tf_export_to_file (exporter, path, view, &settings, NULL, error);
}

static bool
writes_files (void)
{
  return !g_str_equal (path, "-") &&
         (g_file_test (path, G_FILE_TEST_IS_REGULAR) || !g_file_test (path, G_FILE_TEST_EXISTS));
}

const TfCommand tf_command_export = {
  .name = "export",
  .summary = N_ ("Write a picture, or a profile for another tool"),
  .entries = entries,
  .purpose = TF_PURPOSE_EXPORT,
  .prepare = prepare,
  .check = check,
  .run = run,
  .writes_files = writes_files,
};
