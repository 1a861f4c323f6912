/* One file or pipe that is followed. If its format grows by records, only new bytes are read. Any
 * other file is read whole whenever it has changed. */

#pragma once

#include "follow/growing-file.h"
#include "follow/retention.h"
#include "follow/settling.h"
#include "import/reader.h"

/* What all the files of one follower share. */
typedef struct {
  TfReadSettings settings;
  TfProgress *progress; /* or NULL */
  GCancellable *cancellable;
  int64_t duration; /* how many of the last nanoseconds to keep; 0 for all */
  bool has_news;    /* the next snapshot would differ from the last */
  bool lets_traces_settle;
} TfFollowContext;

typedef struct {
  TfFollowContext *context;
  char *name;
  char *path; /* where the file was last seen; NULL for a pipe */
  TfGrowingFile *bytes;

  TfGrowth growth;
  TfStream *stream;
  TfReader *reader;
  bool is_tentative;         /* the format is a guess, so reading starts over when more has come */
  size_t n_leftover;         /* how many bytes the reader has yet to consume */
  size_t n_after_forgetting; /* how many samples and spans were left when it last forgot some */

  TfRecording *whole; /* of a file that is read whole, which has no reader */
  TfRetention retention;
  TfSettling settling;
  bool has_caught_up; /* with what the file held when it was opened */

  GError *error;
  bool has_failed_for_good; /* more bytes will not mend the error */
  bool has_ended;
} TfFollowedFile;

/* Takes @fd. @context is borrowed. */
TfFollowedFile *tf_followed_file_new (TfFollowContext *context, int fd, const char *name,
                                      const char *path);
void tf_followed_file_free (TfFollowedFile *self);

/* Reads what has been written. Without @reads_all, it takes just one chunk of a pipe, and may leave
 * a long record for later. */
void tf_followed_file_read (TfFollowedFile *self, bool reads_all);

/* Reads the rest of a file as if the writer had finished. */
void tf_followed_file_end (TfFollowedFile *self);

/* Whether the file was truncated or rewritten, so that what was read is no longer in it. */
bool tf_followed_file_is_outdated (const TfFollowedFile *self);

/* Has the reader complete the records that it can, and returns the times of the newest that
 * count. */
TfTimes tf_followed_file_find_newest (TfFollowedFile *self);

/* Removes what is older than @newest by more than the context's duration. */
void tf_followed_file_forget (TfFollowedFile *self, TfTimes newest);

/* Returns a copy of what it has within that duration, or NULL. */
TfRecording *tf_followed_file_preview (TfFollowedFile *self, TfTimes newest);

/* Returns all that it has, or NULL. Only its error and its retention are of use afterwards. */
TfRecording *tf_followed_file_take (TfFollowedFile *self);
