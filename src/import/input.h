/* Something to read: a path, bytes in memory, a pipe or a server. An input never changes, and is
 * shared by reference. */

#pragma once

#include "base/error.h"

typedef struct {
  char *name; /* for people: clean UTF-8 */

  /* Exactly one of these is set. */
  char *path;
  GBytes *bytes;
  GInputStream *pipe;
  char *address; /* of a server, from which it has to be fetched first */
} TfInput;

TfInput *tf_input_new_for_path (const char *path);
TfInput *tf_input_new_for_bytes (const char *name, GBytes *bytes);
TfInput *tf_input_new_for_pipe (const char *name, GInputStream *pipe);

/* For a command line's INPUT. `-` is @standard_input. A relative path is taken from @directory, or
 * if that is NULL, from the current one. */
TfInput *tf_input_new_for_argument (const char *argument, const char *directory,
                                    GInputStream *standard_input);

bool tf_is_address (const char *argument);

TfInput *tf_input_ref (TfInput *input);
void tf_input_unref (TfInput *input);

/* Returns an empty array that owns the inputs added to it. */
GPtrArray *tf_input_array_new (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfInput, tf_input_unref)
