/* Makes a unit of each outermost call of one name. */

#pragma once

#include "query/units.h"

/* For tf_division_fill(). Fails if the input has no call of that name at all. */
bool tf_division_fill_calls (TfDivision *division, const TfRecording *recording,
                             const TfSelection *selection, const char *name, GError **error);
