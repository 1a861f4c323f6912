/* Writes a file so that it is replaced whole or not at all. A device or a pipe is just written to.
 */

#pragma once

#include "base/error.h"

#include <stdio.h>

typedef struct {
  FILE *stream;
  char *path;
  char *target;         /* the path with links followed; NULL for a device or a pipe */
  char *temporary_path; /* until it is committed; NULL while the file has no name */
} TfOutput;

/* Makes its parents too. It may exist already. */
bool tf_output_make_folder (const char *path, GError **error);

/* The caller clears @output in any case, which discards what was not committed. */
bool tf_output_open (TfOutput *output, const char *path, GError **error);
bool tf_output_commit (TfOutput *output, GError **error);
void tf_output_clear (TfOutput *output);

/* Opens a file without a name in the cache folder, for what may be too large for memory. Instead of
 * being committed, it is mapped. */
bool tf_output_open_spool (TfOutput *output, GError **error);
GBytes *tf_output_map (TfOutput *output, GError **error);

/* For another program to write: closes the stream, and returns the path of an empty file, which
 * committing renames. That is called NAME.partial-XXXXXX, and only its owner can read it, because a
 * recording can hold secrets. Fails for a device or a pipe. */
const char *tf_output_hand_over (TfOutput *output, GError **error);

/* A stream into memory. It starts zeroed, and the caller clears it. */
typedef struct {
  FILE *stream;
  char *data;
  size_t length;
} TfBuffer;

FILE *tf_buffer_open (TfBuffer *buffer);

/* What was written. A NUL follows it. */
GBytes *tf_buffer_take_bytes (TfBuffer *buffer);
void tf_buffer_clear (TfBuffer *buffer);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfBuffer, tf_buffer_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfOutput, tf_output_clear)
