/* Tells what was found for each binary of a perf recording, and what is missing. */

#pragma once

#include "import/reader.h"
#include "symbols/binary.h"

typedef struct {
  const TfBinary *binary; /* it is loaded, or else is a module of a kernel that is */
  size_t n_unknown;       /* stacks whose innermost nameless frame is here */
} TfBinaryUse;

typedef TF_VECTOR (TfBinaryUse) TfBinaryUses;

/* Adds the modules to the reader's recording, with a warning and a note on remedies if symbols are
 * missed. It sorts @uses. @kernel may be NULL. */
void tf_report_binaries (TfReader *reader, TfBinaryUses *uses, const TfBinary *kernel,
                         size_t n_stacks);
