#include "record/record.h"

#include "base/i18n.h"
#include "record/recorder.h"

bool
tf_record (const TfRecordSettings *settings, const char *path, const atomic_bool *is_stopped,
           TfWarnings *warnings, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  TfRecorder recorder = {
    .settings = settings,
    .path = absolute,
    .is_stopped = is_stopped,
    .warnings = warnings,
  };
  g_auto (TfProcesses) processes = { 0 };

  if (!tf_processes_list (&processes, error))
    return false;
  if (settings->is_jvm)
    tf_processes_find_jvms (&processes);
  if (settings->command == NULL)
    {
      recorder.target = tf_processes_find (&processes, settings->process_id);
      if (recorder.target == NULL)
        return tf_fail (error, TF_ERROR_INPUT, _ ("there is no process %u"), settings->process_id);
    }

  if (settings->is_jvm)
    return tf_record_with_jcmd (&recorder, error);
  return tf_record_with_perf (&recorder, error);
}
