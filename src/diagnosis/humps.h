/* Finds the requests of an endpoint that stand apart from its usual spread. Even a heavy tail thins
 * out smoothly. A fault makes a hump: a group of values further out than those below them allow. */

#pragma once

#include "diagnosis/request-table.h"

/* Returns the slow rows of the clearest hump among @rows, which ascend, or none. It looks at the
 * number of calls of each part, then at its time, and then at the time of each service. The search
 * may use the share @risk of the rate of false alarms. */
TfIds tf_humps_find (const TfRequestTable *table, const TfIds *rows, double risk);
