/* Finds the source file of a function on this machine. Only regular files of text are read. */

#pragma once

#include "model/functions.h"
#include "model/locator.h"
#include "symbols/debuginfod.h"

typedef struct {
  char *name;          /* where it was found, or else what was sought; NULL if nothing is known */
  char *text;          /* UTF-8; NULL if it was not found */
  int64_t change_time; /* in seconds since 1970; 0 for a download */
} TfSourceFile;

/* @file is what the profile calls it; without one, the name of a Java method tells. In @folder,
 * ever shorter ends of its path are tried, and then the path itself. Both may be NULL. */
TfSourceFile tf_source_file_find (const TfFunction *function, const char *file, const char *folder);

/* Asks the debuginfod servers for @file, as it was when the binary of @locator was built. */
bool tf_source_file_download (TfSourceFile *source, const char *file, const TfLocator *locator,
                              GCancellable *cancellable, GError **error);

/* Whether it has changed since that binary was built, so that its lines may have moved. */
bool tf_source_file_is_newer (const TfSourceFile *source, const TfLocator *locator);

void tf_source_file_clear (TfSourceFile *source);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfSourceFile, tf_source_file_clear)
