/* Supplies the base of a comparison, so that a base is read only once. It keeps the last one that
 * was read from files, for when the user comes back to it. */

#pragma once

#include "gui/model/history.h"

typedef struct TfBaseSource TfBaseSource;

/* @on_loaded is called with @owner when the base has been read, or has failed. */
TfBaseSource *tf_base_source_new (void (*on_loaded) (void *owner), void *owner);
void tf_base_source_free (TfBaseSource *source);

/* Turns to the base that @step names, and starts to read it if need be. A base that is no longer
 * named is given up, unless it has been read completely. */
void tf_base_source_choose (TfBaseSource *source, const TfStep *step);

/* Stops and forgets the base, so that its files are read anew when it is next chosen. */
void tf_base_source_forget (TfBaseSource *source);

/* NULL if no base is chosen. */
TfLoader *tf_base_source_get_loader (const TfBaseSource *source);
bool tf_base_source_is_loading (const TfBaseSource *source);

/* Why a base could not be read, or NULL. It outlasts its base, so that the message stays on screen
 * until there is something to show in its place. */
const char *tf_base_source_get_error (const TfBaseSource *source);

/* Drops the error, unless it is that of the base which is still chosen. */
void tf_base_source_drop_old_error (TfBaseSource *source);
