/* How much weight lies in any stretch of a recording, in steps fine enough to zoom into. Time is
 * also cut into rounds, such as seconds, which a heat map stands side by side. Shared by reference.
 */

#pragma once

#include "query/view.h"

typedef struct {
  int64_t round; /* nanoseconds: a power of ten */
  int64_t step;
  size_t n_steps;
  double *sums; /* the weight before each step, and last, all of it */
} TfLoadCurve;

/* Of the threads that the view's other side keeps, whatever time is chosen. The side has times.
 * With @is_match, which has an entry for each function, only stacks with a match count. */
TfLoadCurve *tf_load_curve_new (const TfView *view, const bool *is_match);
TfLoadCurve *tf_load_curve_ref (TfLoadCurve *curve);
void tf_load_curve_unref (TfLoadCurve *curve);

/* The times are nanoseconds since the first sample. */
double tf_load_curve_weigh (const TfLoadCurve *curve, double from, double to);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfLoadCurve, tf_load_curve_unref)
