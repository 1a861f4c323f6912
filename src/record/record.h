/* Profiles a command or a running process with perf, or a running JVM with Flight Recorder. */

#pragma once

#include "base/error.h"

#include <stdatomic.h>
#include <stdint.h>

typedef struct {
  /* One of these is set. */
  GStrv command;
  uint32_t process_id;

  /* For a command. Both may be NULL. */
  const char *folder;
  GStrv environment; /* NAME=VALUE, added to that of Tailfire */

  bool is_jvm;
  bool shares_terminal;       /* the command reads and writes it, and gets its Ctrl+C */
  bool uses_frame_pointers;   /* instead of copies of the stack */
  bool records_waits;         /* when and where threads wait, and who wakes them */
  const char *timed_function; /* whose calls to time, which implies the waits; or NULL */
  const char *file_name;      /* as the user gave it, for a message; or NULL */
  const char *event;          /* perf's name for what to sample, or NULL for the processor's time */
  uint32_t frequency;         /* in samples a second; 0 for the usual */
  int64_t duration;           /* in microseconds; 0 for as long as the target runs */
} TfRecordSettings;

TfRecordSettings *tf_record_settings_copy (const TfRecordSettings *settings);

/* Only for such a copy. */
void tf_record_settings_free (TfRecordSettings *settings);

/* Zeroed memory is an empty one. */
typedef struct {
  TfWarnings warnings;
  char *failure; /* how the command ended, if it did so by itself and badly; it is a warning too */
  char *output;  /* the end of what it then printed, unless that went to the terminal */
} TfRecordOutcome;

void tf_record_outcome_clear (TfRecordOutcome *outcome);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfRecordOutcome, tf_record_outcome_clear)

/* Records into @path, an empty file that can be followed meanwhile. Returns with the file whole and
 * all that it started ended: when the target ends, the duration is over or @is_stopped is set. */
bool tf_record (const TfRecordSettings *settings, const char *path, const atomic_bool *is_stopped,
                TfRecordOutcome *outcome, GError **error);
