#include "export/export.h"

#include "io/output.h"
#include "io/sandbox.h"
#include "options/values.h"

#include <sys/stat.h>

const TfExporter *const tf_exporters[] = {
  &tf_exporter_svg,   &tf_exporter_png,        &tf_exporter_pdf,
  &tf_exporter_html,  &tf_exporter_folded,     &tf_exporter_callgrind,
  &tf_exporter_pprof, &tf_exporter_speedscope, NULL,
};

const TfExporter *
tf_exporter_find (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (const TfExporter *const *exporter = tf_exporters; *exporter != NULL; exporter++)
    {
      if (g_str_equal ((*exporter)->name, name))
        return *exporter;
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", (*exporter)->name);
    }
  tf_parse_choice (name, names->str, error);
  return NULL;
}

const TfExporter *
tf_exporter_guess (const char *path)
{
  g_autofree char *name = g_ascii_strdown (tf_text_after_last (tf_text (path), '/').data, -1);

  for (const TfExporter *const *exporter = tf_exporters; *exporter != NULL; exporter++)
    for (const char *const *ending = (*exporter)->endings; *ending != NULL; ending++)
      if (g_str_has_suffix (name, *ending))
        return *exporter;

  /* As Valgrind names them, with a process id at the end. */
  return g_str_has_prefix (name, "callgrind.out") ? &tf_exporter_callgrind : NULL;
}

TfExportSettings
tf_export_get_defaults (const TfView *view)
{
  return (TfExportSettings){ .title = "",
                             .width = TF_DEFAULT_PICTURE_WIDTH,
                             .scheme = view->recording->requests.length > 0 ? TF_SCHEME_MODULE
                                                                            : TF_SCHEME_NAME };
}

bool
tf_export_check_target (const TfRecording *recording, const char *path, GError **error)
{
  g_autofree char *resolved = tf_sandbox_resolve_document (path);
  struct stat status;

  if (stat (resolved, &status) != 0)
    return true;
  for (size_t i = 0; i < recording->files.length; i++)
    {
      TfFileId id = recording->files.items[i].id;

      if (id.inode == status.st_ino && id.device == status.st_dev)
        return tf_fail (error, TF_ERROR_OUTPUT, _ ("cannot write %s: %s"), path,
                        _ ("it is an input, and would be lost; choose another name"));
    }
  return true;
}

bool
tf_export_to_file (const TfExporter *exporter, const char *path, TfView *view,
                   const TfExportSettings *settings, GCancellable *cancellable, GError **error)
{
  g_auto (TfOutput) output = { 0 };

  return tf_output_open (&output, path, error) &&
         exporter->write (output.stream, view, settings, error) &&
         !g_cancellable_set_error_if_cancelled (cancellable, error) &&
         tf_output_commit (&output, error);
}

GBytes *
tf_export_to_bytes (const TfExporter *exporter, TfView *view, const TfExportSettings *settings,
                    GError **error)
{
  g_auto (TfBuffer) buffer = { 0 };

  return exporter->write (tf_buffer_open (&buffer), view, settings, error)
             ? tf_buffer_take_bytes (&buffer)
             : NULL;
}
