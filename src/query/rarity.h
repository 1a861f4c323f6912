/* How unusual each slice of time is. A loop that is always busy weighs the same in every slice, and
 * a stall weighs little, so their weight does not find a hiccup. */

#pragma once

#include "query/units.h"

/* Returns, for each slice of @assignment, the most by which the total weight of any function in it
 * differs from its mean. The slices have @length. The caller frees the result. */
int64_t *tf_slices_measure_rarity (const TfUnitAssignment *assignment, const TfRecording *recording,
                                   const TfSelection *selection, int64_t length);
