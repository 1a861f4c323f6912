/* What the two layouts of GHC's time and allocation profiles share. */

#pragma once

#include "import/shared/stacks.h"

enum {
  TF_GHC_METRIC_TICKS,
  TF_GHC_METRIC_ALLOCATED,
};

extern const TfFormat tf_format_ghc_prof_json;

/* Call it before any other metric is added. */
void tf_ghc_add_metrics (TfRecording *recording);

/* The frame is called MODULE.LABEL. @source is such as `Lib.hs:11:1-10` or `Lib.hs:(14,1)-(15,41)`.
 */
uint32_t tf_ghc_add_cost_centre (TfReader *reader, TfText label, TfText module, TfText source);
