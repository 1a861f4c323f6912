/* The bytes of a file or pipe that is still being written. It never waits for them. */

#pragma once

#include "io/stream.h"

#include <sys/stat.h>

/* A pipe is made this large, so that its writer need not wait while a picture is made. */
#define TF_PIPE_SIZE 1048576

typedef struct TfTail TfTail;

/* Takes @fd. @progress is borrowed, and may be NULL. */
TfTail *tf_tail_new (int fd, bool is_file, TfProgress *progress);
void tf_tail_free (TfTail *self);

int tf_tail_get_fd (const TfTail *self);

/* A writer that does not append leaves zeros before its data after the file was truncated. */
void tf_tail_skip_zeros (TfTail *self);

/* Returns a stream from the first byte, which borrows the tail and runs dry where the writer is.
 * Until tf_tail_commit(), it may be freed and another one opened. */
TfStream *tf_tail_open (TfTail *self);
void tf_tail_commit (TfTail *self);

/* Makes what was written since the last call readable. Returns whether there is any change. */
bool tf_tail_refresh (TfTail *self);

/* Has the bytes that @stream, the tail's own, holds of a file read again. */
void tf_tail_unread (TfTail *self, TfStream *stream);

/* Whether a file still has the bytes that were read, and so was not truncated or rewritten. */
bool tf_tail_is_intact (const TfTail *self);

/* From now on, a file's stream ends instead of running dry. */
void tf_tail_end (TfTail *self);
bool tf_tail_has_ended (const TfTail *self);

/* Whether two looks at a file found the same size and time of change. */
static inline bool
tf_stamps_equal (const struct stat *a, const struct stat *b)
{
  return a->st_size == b->st_size && a->st_mtim.tv_sec == b->st_mtim.tv_sec &&
         a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}
