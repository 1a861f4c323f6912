/* A pprof profile can name frames, such as those of its allocator, that are to be dropped with all
 * that they call. Zeroed memory drops none. */

#pragma once

#include "import/reader.h"

typedef struct {
  GRegex *drop; /* either may be NULL */
  GRegex *keep;
  TF_VECTOR (bool) is_dropped; /* for each function of the recording that has been judged */
} TfPruner;

/* Either pattern may be empty. Warns if one cannot be used. */
void tf_pruner_init (TfPruner *pruner, TfText drop, TfText keep, TfReader *reader);

/* @frames are leaf first. As in pprof, frames at the root stay until there is one that is not
 * dropped. */
void tf_pruner_cut (TfPruner *pruner, const TfRecording *recording, TfIds *frames);
void tf_pruner_clear (TfPruner *pruner);
