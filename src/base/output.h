/* Writes a file so that it is replaced whole or not at all. */

#pragma once

#include "base/error.h"

#include <stdio.h>

typedef struct {
  FILE *stream;
  char *path;
  char *temporary_path; /* until it is committed */
} TfOutput;

/* Makes its parents too. It may exist already. */
bool tf_output_make_folder (const char *path, GError **error);

/* The caller clears @output in any case, which discards what was not committed. */
bool tf_output_open (TfOutput *output, const char *path, GError **error);
bool tf_output_commit (TfOutput *output, GError **error);
void tf_output_clear (TfOutput *output);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfOutput, tf_output_clear)
