/* Makes a unit of each outermost call of one name. */

#pragma once

#include "query/units.h"

/* For tf_unit_assignment_fill(). Fails if the input has no call of that name at all. */
bool tf_unit_assignment_fill_calls (TfUnitAssignment *assignment, const TfRecording *recording,
                                    const TfSelection *selection, const char *name, GError **error);
