#include "record/record.h"

#include "base/i18n.h"
#include "record/record-calls.h"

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
  g_autoptr (TfProbes) probes = NULL;

  if (settings->is_jvm && settings->timed_function != NULL)
    return tf_fail (
        error, TF_ERROR_USAGE,
        _ ("--calls: the methods of a JVM cannot be probed; without this option, each of its events that has a duration is a call"));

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
  if (settings->timed_function != NULL)
    {
      recorder.probes = probes = tf_recorder_set_probes (&recorder, error);
      if (probes == NULL)
        return false;
    }
  return tf_record_with_perf (&recorder, error);
}
