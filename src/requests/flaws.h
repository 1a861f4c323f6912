/* Counts what is wrong with the traces of a recording, and puts it in words. */

#pragma once

#include "requests/span-tree.h"

typedef enum {
  TF_FLAW_DUPLICATE_ID,
  TF_FLAW_CYCLE,
  TF_FLAW_SEVERAL_ROOTS,
  TF_FLAW_ORPHANS,
  TF_FLAW_HEADLESS,
  TF_FLAW_CUT,
  TF_FLAW_LATE_SERVER,
  TF_FLAW_NO_TOP,
  TF_FLAW_NOT_CHOSEN, /* the user has asked for that, so it gives a note and not a warning */
  TF_N_FLAWS,
} TfFlaw;

/* Zeroed memory has none. */
typedef struct {
  size_t counts[TF_N_FLAWS]; /* of traces */
  const TfTrace *first[TF_N_FLAWS];
} TfFlaws;

void tf_flaws_add (TfFlaws *flaws, TfFlaw flaw, const TfTrace *trace);

/* Counts those that @tree shows, whose request starts at @root, which may be TF_NONE. With
 * @is_root_chosen, the user has named the span to start at. */
void tf_flaws_add_of_tree (TfFlaws *flaws, const TfTrace *trace, const TfSpanTree *tree,
                           uint32_t root, bool is_root_chosen);

/* Adds warnings and notes to @output, which has the same files as the traces' own recording. */
void tf_flaws_report (const TfFlaws *flaws, TfRecording *output);
