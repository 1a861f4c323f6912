/* Writes an explanation as plain text, for a terminal or the clipboard. */

#pragma once

#include "analysis/circumstances.h"

#include <stdio.h>

/* The verdict, and the two sides. */
void tf_explanation_write_gap (FILE *output, const TfView *view, const TfExplanation *explanation);

void tf_explanation_write_causes (FILE *output, const TfView *view,
                                  const TfExplanation *explanation,
                                  const TfCircumstances *circumstances);
