/* Who calls one function, and what it calls. Each stack is cut at the function's outermost call, so
 * it counts once on either side however often the function recurs. */

#pragma once

#include "query/view.h"

typedef enum {
  TF_HALF_CALLERS,
  TF_HALF_CALLEES,
  TF_N_HALVES,
} TfHalf;

/* A view whose root is @function, of @whole's shape, which is not inverted. Callers are inverted.
 * Amounts and shares stay those of @whole. */
TfView *tf_view_new_around (TfView *whole, uint32_t function, TfHalf half, GError **error);

/* The function with the most self weight, or TF_NONE. */
uint32_t tf_view_find_hottest (const TfView *view);
