/* Writes why one side of a comparison weighs more, as plain text. */

#pragma once

#include "analysis/explain.h"

#include <stdio.h>

/* The two sides, and how far they are apart. */
void tf_explanation_write_gap (FILE *output, const TfView *view, const TfExplanation *explanation);

void tf_explanation_write_causes (FILE *output, const TfView *view,
                                  const TfExplanation *explanation);
