/* Finds the source file of a function on this machine. Only regular files of text are read. */

#pragma once

#include "model/functions.h"

typedef struct {
  char *name; /* where it was found, or else what was sought; NULL if nothing is known */
  char *text; /* UTF-8; NULL if it was not found */
} TfSourceFile;

/* @file is what the profile calls it; without one, the name of a Java method tells. In @folder,
 * ever shorter ends of its path are tried, and then the path itself. Both may be NULL. */
TfSourceFile tf_source_file_find (const TfFunction *function, const char *file, const char *folder);
void tf_source_file_clear (TfSourceFile *source);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfSourceFile, tf_source_file_clear)
