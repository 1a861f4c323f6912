/* Finds what has become slower since the base. Each part is compared within each endpoint, so a
 * changed mix of requests changes nothing. */

#pragma once

#include "diagnosis/slow-set.h"

/* Appends the sets that it finds in @endpoints. It also adds to @gains, for each service, the
 * microseconds that its parts have gained, whether that is certain or not. */
void tf_change_search (const TfRequestTable *table, const TfIds *endpoints, TfSlowSets *sets,
                       double *gains);
