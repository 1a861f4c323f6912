/* Finds slow requests that make no hump, because they blend into the usual spread, but that share
 * an attribute or a stretch of time. */

#pragma once

#include "diagnosis/columns.h"

/* @rows are of one endpoint, and ascend. If an attribute is too common among the slowest of them
 * for chance, and matters, this adds the rows that have it to @affected and the slow ones of those
 * to
 * @slow. The search may use the share @risk of the rate of false alarms. */
void tf_slow_attributes_find (const TfRequestTable *table, const TfAttributeColumns *columns,
                              const TfIds *rows, double risk, TfIds *slow, TfIds *affected);
