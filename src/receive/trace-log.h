/* The file that the receiver writes. A line is in it once it is added, whatever then becomes of the
 * process. */

#pragma once

#include "base/error.h"

typedef struct TfTraceLog TfTraceLog;

/* Empties the file at @path, or makes one that only its owner can read. `-` is standard output. */
TfTraceLog *tf_trace_log_new (const char *path, GError **error);
void tf_trace_log_free (TfTraceLog *self);

/* After a failure, no part of @line is in a regular file. */
bool tf_trace_log_add (TfTraceLog *self, const GString *line, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfTraceLog, tf_trace_log_free)
