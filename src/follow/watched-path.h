/* One input that is followed: a pipe, or whichever files appear at a path or beneath it. Files are
 * told apart by their inodes, so after one is renamed, as in a rotation, reading goes on where it
 * was. */

#pragma once

#include "follow/followed-file.h"
#include "import/input.h"

typedef struct TfWatchedPath TfWatchedPath;

/* @context is borrowed. */
TfWatchedPath *tf_watched_path_new (TfFollowContext *context, TfInput *input, GError **error);
void tf_watched_path_free (TfWatchedPath *self);

/* Returns NULL unless the input is a pipe that is still open. */
TfFollowedFile *tf_watched_path_get_pipe (const TfWatchedPath *self);
bool tf_watched_path_has_ended (const TfWatchedPath *self);

/* Reads what is new. Fails if a named input can never be read; in a folder, that is a warning. */
bool tf_watched_path_update (TfWatchedPath *self, GError **error);

/* Reads the rest as if all writers had finished. Any error of a named input counts now. */
bool tf_watched_path_end (TfWatchedPath *self, GError **error);

/* These do for all its files what their counterparts in TfFollowedFile do for one. */
TfTimes tf_watched_path_find_newest (TfWatchedPath *self);
void tf_watched_path_forget (TfWatchedPath *self, TfTimes newest);

/* Appends what it has to *@recording, which may be NULL, and its own warnings to @warnings. After
 * tf_watched_path_end(), the data is moved rather than copied. */
void tf_watched_path_collect (TfWatchedPath *self, TfTimes newest, TfRecording **recording,
                              TfWarnings *warnings);
