/* Profiles a command or a running process with perf, or a running JVM with Flight Recorder. */

#pragma once

#include "base/error.h"

#include <stdatomic.h>
#include <stdint.h>

typedef struct {
  /* One of these is set. */
  GStrv command;
  uint32_t process_id;

  bool is_jvm;
  bool shares_terminal;       /* the command reads it, and gets its Ctrl+C */
  bool uses_frame_pointers;   /* instead of copies of the stack */
  bool records_waits;         /* when and where threads wait, and who wakes them */
  const char *timed_function; /* whose calls to time, which implies the waits; or NULL */
  const char *file_name;      /* as the user gave it, for a message; or NULL */
  uint32_t frequency;         /* in samples a second; 0 for the usual */
  int64_t duration;           /* in microseconds; 0 for as long as the target runs */
} TfRecordSettings;

/* Records into @path, an empty file that can be followed meanwhile. Returns with the file whole and
 * all that it started ended: when the target ends, the duration is over or @is_stopped is set. */
bool tf_record (const TfRecordSettings *settings, const char *path, const atomic_bool *is_stopped,
                TfWarnings *warnings, GError **error);
