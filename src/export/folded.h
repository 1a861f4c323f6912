/* Writes folded stacks: one line for each distinct text, sorted by byte. */

#pragma once

#include "query/weights.h"

#include <stdio.h>

/* Each line ends in a weight for each of @columns. A stack that has none in any is left out. */
void tf_export_folded (FILE *output, const TfShape *shape, TfWeights *const *columns,
                       size_t n_columns);
