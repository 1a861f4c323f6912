/* A recording to compare with, and the values of --base-input that stand for it. */

#pragma once

#include "model/recording.h"

/* It owns both, and is empty while both are NULL. */
typedef struct {
  GStrv names;
  TfRecording *recording;
} TfBase;

/* It is empty if @recording is NULL. */
static inline TfBase
tf_base_new (const char *const *names, TfRecording *recording)
{
  return recording != NULL ? (TfBase){ g_strdupv ((GStrv) names), tf_recording_ref (recording) }
                           : (TfBase){ 0 };
}

static inline bool
tf_base_has_names (TfBase base, const char *const *names)
{
  return base.names != NULL && g_strv_equal ((const char *const *) base.names, names);
}

static inline void
tf_base_clear (TfBase *base)
{
  g_clear_pointer (&base->names, g_strfreev);
  g_clear_pointer (&base->recording, tf_recording_unref);
}
