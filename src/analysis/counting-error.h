/* Where there are too few runs for a test, the number of samples still sets a floor under the
 * noise: 3 samples against 5 mean nothing, whatever the program does. */

#pragma once

#include "query/view.h"

/* Sets for each node whether its change is within that error. With @is_total, that is the change of
 * its total, and otherwise of its self weight. */
void tf_counting_error_mark (const TfView *view, bool is_total, bool *is_within);
