/* One input that is followed: a pipe, or whichever files appear at a path or beneath it. Files are
 * told apart by their inodes, so one that is renamed, as in a rotation, is read on and not again.
 */

#pragma once

#include "follow/log.h"
#include "import/input.h"

typedef struct TfPlace TfPlace;

/* @context is borrowed. */
TfPlace *tf_place_new (TfLogContext *context, TfInput *input, GError **error);
void tf_place_free (TfPlace *self);

/* The log of a pipe that is still open, or NULL. */
TfLog *tf_place_get_pipe (const TfPlace *self);
bool tf_place_has_ended (const TfPlace *self);

/* Reads what is new. Fails if a named input can never be read; in a folder, that is a warning. */
bool tf_place_update (TfPlace *self, GError **error);

/* Reads the rest as if all writers had finished. Any error of a named input counts now. */
bool tf_place_end (TfPlace *self, GError **error);

/* As for a log. */
TfClocks tf_place_settle (TfPlace *self);
void tf_place_forget (TfPlace *self, TfClocks newest);

/* Appends what it has to *@recording, which may be NULL, and its own warnings to @warnings. After
 * the end, that moves it there. */
void tf_place_collect (TfPlace *self, TfClocks newest, TfRecording **recording,
                       TfWarnings *warnings);
