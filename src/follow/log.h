/* One file or pipe that is followed. If its format grows by records, only new bytes are read. Any
 * other file is read whole whenever it has changed. */

#pragma once

#include "follow/ages.h"
#include "follow/tail.h"
#include "import/reader.h"

/* What all the logs of one following share. */
typedef struct {
  TfReadSettings settings;
  TfProgress *progress; /* or NULL */
  GCancellable *cancellable;
  int64_t duration; /* how many of the last nanoseconds to keep; 0 for all */
  bool has_news;
} TfLogContext;

typedef struct {
  TfLogContext *context;
  char *name;
  char *path; /* where the file was last seen; NULL for a pipe */
  TfTail *tail;

  TfGrowth growth;
  TfStream *stream;
  TfReader *reader;
  bool is_tentative; /* the format is a guess, so reading starts over when more has come */
  size_t held;       /* how many bytes the last feed left */
  size_t n_trimmed;  /* how many samples and spans there were when it last forgot some */

  TfRecording *whole; /* instead of a reader */
  TfAges ages;

  GError *error;
  bool is_hopeless; /* more bytes will not mend the error */
  bool has_ended;
} TfLog;

/* Takes @fd. @context is borrowed. */
TfLog *tf_log_new (TfLogContext *context, int fd, const char *name, const char *path);
void tf_log_free (TfLog *self);

/* Reads what has been written. Of a pipe, it takes a chunk at a time, and unless it @catches_up,
 * may leave a long record for later. */
void tf_log_read (TfLog *self, bool catches_up);

/* Reads the rest of a file as if the writer had finished. */
void tf_log_end (TfLog *self);

/* Whether the bytes that were read are no longer the file's. */
bool tf_log_is_outdated (const TfLog *self);

/* Returns the times of its newest data. */
TfClocks tf_log_settle (TfLog *self);

/* Keeps only the context's duration, up to @newest. */
void tf_log_forget (TfLog *self, TfClocks newest);

/* Returns a copy of what it has of that duration, or NULL. */
TfRecording *tf_log_preview (TfLog *self, TfClocks newest);

/* Returns all that it has, or NULL. Only its error and its ages are of use afterwards. */
TfRecording *tf_log_take (TfLog *self);
