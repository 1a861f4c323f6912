#include "record/recorder.h"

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
tf_recorder_sleep (const TfRecorder *recorder, int64_t microseconds)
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

  if (target == NULL || getuid () == 0 || getuid () == target->user)
    return true;
  return tf_fail (
      error, TF_ERROR_INPUT,
      _ ("process %u belongs to another user; record it as that user, or with: sudo tailfire-cli record -o FILE --%s %u"),
      target->id, recorder->settings->is_jvm ? "jvm" : "pid", target->id);
}
