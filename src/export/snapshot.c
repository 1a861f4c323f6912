#include "export/snapshot.h"

#include "export/export.h"
#include "export/jaeger.h"

const char *
tf_snapshot_get_ending (const TfRecording *recording)
{
  return recording->samples.length == 0 ? ".json" : tf_exporter_pprof.endings[0];
}

bool
tf_snapshot_write (FILE *output, TfRecording *recording, GCancellable *cancellable, GError **error)
{
  g_autoptr (TfOptions) none = tf_options_new ();
  g_autoptr (TfView) view = NULL;

  if (recording->samples.length == 0)
    {
      tf_export_jaeger (output, recording);
      return true;
    }
  view = tf_view_new (recording, NULL, none, NULL, cancellable, error);
  return view != NULL &&
         tf_exporter_pprof.write (output, view, &(TfExportSettings){ .title = "" }, error);
}
