/* The bytes of a file or pipe that is still being written. It never waits for them. */

#pragma once

#include "io/stream.h"

#include <sys/stat.h>

/* A pipe is made this large, so that its writer need not wait while a picture is made. */
#define TF_PIPE_SIZE 1048576

typedef struct TfGrowingFile TfGrowingFile;

/* Takes @fd, which is a pipe unless it @is_regular. @progress is borrowed, and may be NULL. */
TfGrowingFile *tf_growing_file_new (int fd, bool is_regular, TfProgress *progress);
void tf_growing_file_free (TfGrowingFile *self);

int tf_growing_file_get_fd (const TfGrowingFile *self);

/* Skips the zeros at the start of the file. They appear if it is truncated while its writer has it
 * open without O_APPEND. */
void tf_growing_file_skip_zeros (TfGrowingFile *self);

/* Returns a stream from the first byte, which borrows @self. It sets would_block when it catches up
 * with the writer. Until tf_growing_file_commit(), it may be freed and another one opened. */
TfStream *tf_growing_file_open (TfGrowingFile *self);
void tf_growing_file_commit (TfGrowingFile *self);

/* Makes what was written since the last call readable. Returns whether there is any change. */
bool tf_growing_file_refresh (TfGrowingFile *self);

/* Drops what @stream has buffered of a regular file, so that those bytes are read again. */
void tf_growing_file_unread (TfGrowingFile *self, TfStream *stream);

/* Whether a file still has the bytes that were read, and so was not truncated or rewritten. */
bool tf_growing_file_is_intact (const TfGrowingFile *self);

/* From now on, a file's stream ends where its bytes do. */
void tf_growing_file_end (TfGrowingFile *self);
bool tf_growing_file_has_ended (const TfGrowingFile *self);

/* Whether two looks at a file found the same size and time of change. */
static inline bool
tf_file_is_unchanged (const struct stat *a, const struct stat *b)
{
  return a->st_size == b->st_size && a->st_mtim.tv_sec == b->st_mtim.tv_sec &&
         a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}
