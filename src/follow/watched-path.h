/* One input that is followed: a pipe, or whichever files appear at a path or beneath it. Files are
 * told apart by their inodes, so one that is renamed, as in a rotation, is read on and not again.
 */

#pragma once

#include "follow/log.h"
#include "import/input.h"

typedef struct TfWatchedPath TfWatchedPath;

/* @context is borrowed. */
TfWatchedPath *tf_watched_path_new (TfLogContext *context, TfInput *input, GError **error);
void tf_watched_path_free (TfWatchedPath *self);

/* The log of a pipe that is still open, or NULL. */
TfLog *tf_watched_path_get_pipe (const TfWatchedPath *self);
bool tf_watched_path_has_ended (const TfWatchedPath *self);

/* Reads what is new. Fails if a named input can never be read; in a folder, that is a warning. */
bool tf_watched_path_update (TfWatchedPath *self, GError **error);

/* Reads the rest as if all writers had finished. Any error of a named input counts now. */
bool tf_watched_path_end (TfWatchedPath *self, GError **error);

/* As for a log. */
TfClocks tf_watched_path_settle (TfWatchedPath *self);
void tf_watched_path_forget (TfWatchedPath *self, TfClocks newest);

/* Appends what it has to *@recording, which may be NULL, and its own warnings to @warnings. After
 * the end, that moves it there. */
void tf_watched_path_collect (TfWatchedPath *self, TfClocks newest, TfRecording **recording,
                              TfWarnings *warnings);
