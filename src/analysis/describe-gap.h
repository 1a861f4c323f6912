/* The verdict on a comparison, in plain, translated text, which the caller frees. */

#pragma once

#include "analysis/explain.h"

/* "4.3% slower", "No difference beyond noise", or "Too few runs to tell" */
char *tf_describe_gap_verdict (const TfView *view, const TfExplanation *explanation);

/* "B takes 12 ms more than A, which is beyond noise." */
char *tf_describe_gap (const TfView *view, const TfExplanation *explanation);
