/* Says how many samples could be placed in spans, and why not the others. */

#pragma once

#include "requests/placement.h"

/* How many samples met each fate. */
typedef struct {
  size_t counts[TF_N_FATES];
} TfJoinReport;

size_t tf_join_report_count_all (const TfJoinReport *report);
size_t tf_join_report_count_placed (const TfJoinReport *report);

/* In a sentence, for the caller to free. */
char *tf_join_report_describe (const TfJoinReport *report);

/* Its name in JSON, such as "by_id". */
const char *tf_fate_get_name (TfFate fate);
