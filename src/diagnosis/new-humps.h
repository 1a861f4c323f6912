/* A few very slow requests hardly move the ranks that a comparison with the base goes by. This
 * finds them as humps that the base lacks. */

#pragma once

#include "diagnosis/slow-set.h"

/* Appends those of @endpoints whose part is not yet blamed there by one of @sets. */
void tf_new_humps_search (const TfRequestTable *table, const TfIds *endpoints, TfSlowSets *sets);
