/* Finds the loader for the base of a comparison, so that a base is read only once. It keeps the
 * last one that was read from files, for when the user comes back to it. */

#pragma once

#include "gui/model/history.h"

/* Zeroed memory is an empty cache. */
typedef struct {
  TfLoader *loader;
  GStrv names; /* the values of --base-input that it reads */
} TfBaseCache;

/* Returns the loader for the base of @step, which it starts if need be; or NULL if the step names
 * no base. A base that is no longer named is given up, unless it has been read completely. */
TfLoader *tf_base_cache_look_up (TfBaseCache *cache, const TfStep *step);

/* Stops and forgets the loader, so that the files are read anew. */
void tf_base_cache_clear (TfBaseCache *cache);
