#include "record/record-private.h"

#include "base/i18n.h"

#include <unistd.h>

#define REACTION_MICROSECONDS 20000

static bool
is_over (const TfRecorder *recorder)
{
  return *recorder->is_stopped ||
         (recorder->settings->duration > 0 && recorder->start > 0 &&
          g_get_monotonic_time () - recorder->start >= recorder->settings->duration);
}

bool
tf_recorder_rest (const TfRecorder *recorder, int64_t microseconds)
{
  int64_t deadline = g_get_monotonic_time () + microseconds;

  while (!is_over (recorder) && g_get_monotonic_time () < deadline)
    g_usleep (REACTION_MICROSECONDS);
  return !is_over (recorder);
}

bool
tf_recorder_check_owner (const TfRecorder *recorder, GError **error)
{
  const TfProcess *target = recorder->target;

  return target == NULL || getuid () == 0 || getuid () == target->user ||
         tf_fail (
             error, TF_ERROR_INPUT,
             _ ("process %u belongs to another user; record it as that user, or with: sudo tailfire-cli record -o FILE --%s %u"),
             target->id, recorder->settings->is_jvm ? "jvm" : "pid", target->id);
}

bool
tf_record (const TfRecordSettings *settings, const char *path, const atomic_bool *is_stopped,
           TfWarnings *warnings, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  TfRecorder recorder = { settings, absolute, is_stopped, warnings };
  g_auto (TfProcesses) processes = { 0 };

  if (!tf_processes_list (&processes, error))
    return false;
  if (settings->is_jvm)
    tf_processes_find_jvms (&processes);
  if (settings->command == NULL &&
      (recorder.target = tf_processes_find (&processes, settings->process_id)) == NULL)
    return tf_fail (error, TF_ERROR_INPUT, _ ("there is no process %u"), settings->process_id);
  return (settings->is_jvm ? tf_record_with_jcmd : tf_record_with_perf) (&recorder, error);
}
