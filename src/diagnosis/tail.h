/* Finds the slow requests of an endpoint without a base, by comparing them with its other ones. */

#pragma once

#include "diagnosis/columns.h"
#include "diagnosis/slow-set.h"

/* Appends the sets that it finds on the other side of @endpoint, which is one of @n_endpoints that
 * are searched. Without @columns, it looks only for humps. */
void tf_tail_search (const TfRequestTable *table, const TfAttributeColumns *columns,
                     uint32_t endpoint, size_t n_endpoints, TfSlowSets *sets);
