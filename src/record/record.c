#include "record/record.h"

#include "base/i18n.h"
#include "record/record-calls.h"

TfRecordSettings *
tf_record_settings_copy (const TfRecordSettings *settings)
{
  TfRecordSettings *copy = g_memdup2 (settings, sizeof *settings);

  copy->command = g_strdupv (settings->command);
  copy->folder = g_strdup (settings->folder);
  copy->environment = g_strdupv (settings->environment);
  copy->timed_function = g_strdup (settings->timed_function);
  copy->file_name = g_strdup (settings->file_name);
  copy->event = g_strdup (settings->event);
  return copy;
}

void
tf_record_settings_free (TfRecordSettings *settings)
{
  g_strfreev (settings->command);
  g_free ((char *) settings->folder);
  g_strfreev (settings->environment);
  g_free ((char *) settings->timed_function);
  g_free ((char *) settings->file_name);
  g_free ((char *) settings->event);
  g_free (settings);
}

void
tf_record_outcome_clear (TfRecordOutcome *outcome)
{
  tf_warnings_clear (&outcome->warnings);
  g_clear_pointer (&outcome->failure, g_free);
  g_clear_pointer (&outcome->output, g_free);
}

static bool
check_settings (const TfRecordSettings *settings, GError **error)
{
  if (settings->is_jvm && settings->timed_function != NULL)
    return tf_fail (
        error, TF_ERROR_USAGE,
        _ ("--calls: the methods of a JVM cannot be probed; without this option, each of its events that has a duration is a call"));
  if (settings->event != NULL &&
      (settings->is_jvm || settings->records_waits || settings->timed_function != NULL))
    return tf_fail (
        error, TF_ERROR_USAGE,
        _ ("an event cannot be chosen together with waits, timed calls or Flight Recorder"));

  for (size_t i = 0; settings->environment != NULL && settings->environment[i] != NULL; i++)
    if (!g_regex_match_simple ("^\\w+=", settings->environment[i], 0, 0))
      return tf_fail (error, TF_ERROR_USAGE, _ ("“%s” is no variable; write it as NAME=VALUE"),
                      settings->environment[i]);
  return true;
}

bool
tf_record (const TfRecordSettings *settings, const char *path, const atomic_bool *is_stopped,
           TfRecordOutcome *outcome, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  TfRecorder recorder = {
    .settings = settings,
    .path = absolute,
    .is_stopped = is_stopped,
    .outcome = outcome,
  };
  g_auto (TfProcesses) processes = { 0 };
  g_autoptr (TfProbes) probes = NULL;

  if (!check_settings (settings, error) || !tf_processes_list (&processes, error))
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
