/* What the user looked at last: the recent inputs, where each was left, and the last tabs. Nothing
 * is kept if the desktop is set to keep no history of files. */

#pragma once

#include "gui/model/saved-view.h"

void tf_recent_add_input (const char *path);

/* Keeps @view if it is of one file or folder. */
void tf_recent_keep_view (const TfSavedView *view);

/* Where the input at @path was left; or NULL if that is not known, or the input has changed. */
TfSavedView *tf_recent_find_view (const char *path);

/* Both arrays hold TfSavedView. The caller unrefs the one that is returned. */
void tf_recent_set_last_tabs (const GPtrArray *views);
GPtrArray *tf_recent_get_last_tabs (void);

void tf_recent_clear (void);

/* The name of what @uri stands for, and that of its folder. The caller frees both. */
void tf_recent_describe (const char *uri, char **name, char **folder);
