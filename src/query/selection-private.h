#pragma once

#include "query/selection.h"

/* selection-metric.c */

/* Without a @name, it is the recording's default. */
bool tf_selection_find_metric (const TfRecording *recording, const char *name, uint32_t *metric,
                               GError **error);
char *tf_selection_explain_weightless (const TfRecording *recording, uint32_t metric);

/* Files of different kinds merge without having a metric in common. Returns NULL if all have the
 * selection's. */
char *tf_selection_name_weightless_files (const TfSelection *selection,
                                          const TfRecording *recording);

/* selection-threads.c */

/* Makes the selection's list of threads, and marks those that are kept. */
void tf_selection_choose_threads (TfSelection *selection, const TfRecording *recording,
                                  const TfSelectionQuery *query);
char *tf_selection_explain_empty_threads (const TfSelection *selection,
                                          const TfRecording *recording,
                                          const TfSelectionQuery *query);
