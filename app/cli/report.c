#include "command.h"

#include "export/export.h"
#include "io/output.h"
#include "options/comparison.h"

static char *directory;

static const GOptionEntry entries[] = {
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &directory,
    N_ ("Write into this folder, creating it if need be"), N_ ("FOLDER") },
  G_OPTION_ENTRY_NULL,
};

/* The files of Uber's CRISP, and the two for the tail itself. */
static const struct {
  const char *base;
  const char *band;
} pages[] = {
  { NULL, "P50" },  { NULL, "P95" },  { NULL, "P99" },  { NULL, "P99-100" },
  { "P50", "P95" }, { "P50", "P99" }, { "P95", "P99" }, { "P50", "P99-100" },
};

static bool
prepare (TfCommandLine *call, GError **error)
{
  if (directory == NULL)
    return tf_fail (error, TF_ERROR_USAGE, _ ("name a folder for the report with -o"));
  if (tf_options_compare (call->options) ||
      tf_options_has (call->options, TF_OPTION_PERCENTILE, NULL) ||
      tf_options_has (call->options, TF_OPTION_ONLY, NULL))
    return tf_fail (error, TF_ERROR_USAGE,
                    _ ("a report chooses its own bands, and compares them within one input"));
  return true;
}

static bool
write_page (const TfView *whole, const char *base, const char *band, GError **error)
{
  g_autoptr (TfOptions) options = tf_options_copy (whole->options);
  g_autofree char *name = g_strdup_printf ("flame-graph-%s%s%s.cct", base != NULL ? base : "",
                                           base != NULL ? "vs" : "", band);
  g_autofree char *title = base != NULL ? g_strdup_printf (_ ("%s against %s"), base, band)
                                        : g_strdup (band);
  g_autofree char *stacks_path = g_build_filename (directory, name, NULL);
  g_autofree char *picture_path = g_strconcat (stacks_path, ".svg", NULL);
  TfExportSettings settings = tf_export_get_defaults (whole);
  g_autoptr (TfView) view = NULL;

  tf_options_add (options, TF_OPTION_PERCENTILE, band, NULL);
  if (base != NULL)
    tf_options_add (options, TF_OPTION_BASE, base, NULL);
  view = tf_view_new (whole->profile->input, NULL, options, whole, NULL, error);
  if (view == NULL)
    return false;

  if (view->why_empty != NULL)
    {
      /* Translators: a file's name, and the reason. */
      g_autofree char *note = g_strdup_printf (_ ("skipped %s: %s"), name, view->why_empty);

      tf_command_note (note);
      return true;
    }

  /* A report may lie in the folder that it is about, and then replaces the one before. */
  if (view->recording->files.length == 1 &&
      !tf_export_check_target (view->recording, stacks_path, error))
    return false;
  settings.title = title;
  if (!tf_export_to_file (&tf_exporter_folded, stacks_path, view, &settings, NULL, error) ||
      !tf_export_to_file (&tf_exporter_svg, picture_path, view, &settings, NULL, error))
    return false;
  printf ("%s\n%s\n", stacks_path, picture_path);
  return true;
}

static bool
run (TfView *view, GError **error)
{
  if (!tf_output_make_folder (directory, error))
    return false;
  for (size_t i = 0; i < G_N_ELEMENTS (pages); i++)
    if (!write_page (view, pages[i].base, pages[i].band, error))
      return false;
  return true;
}

static bool
writes_files (void)
{
  return true;
}

const TfCommand tf_command_report = {
  .name = "report",
  .summary = N_ ("Write folded stacks and pictures of P50, P95, P99 and their differences"),
  .entries = entries,
  .prepare = prepare,
  .run = run,
  .writes_files = writes_files,
};
