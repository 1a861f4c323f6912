/* A saved view as text, in a file or in the settings. docs/sharing.md describes the format. */

#pragma once

#include "gui/model/saved-view.h"

/* The paths of inputs beneath @folder, which may be NULL, are written from there, so that both can
 * be moved together. The caller frees the text. */
char *tf_saved_view_to_text (const TfSavedView *view, const char *folder);
TfSavedView *tf_saved_view_parse (TfText text, const char *folder, GError **error);

bool tf_saved_view_write (const TfSavedView *view, const char *path, GError **error);
TfSavedView *tf_saved_view_read (const char *path, GError **error);
