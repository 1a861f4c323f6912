#include "render/ruler.h"

#include "model/quantity.h"

/* In pixels. */
#define MIN_DISTANCE 100

TfTicks
tf_ticks_choose (TfViewport viewport, double width)
{
  static const int64_t factors[] = { 1, 2, 5 };
  double wanted = viewport.width / MAX (width / MIN_DISTANCE, 1);
  int64_t from = viewport.origin + tf_weight_from_double (viewport.start);
  int64_t to = viewport.origin + tf_weight_from_double (viewport.start + viewport.width);
  int64_t step = 1;

  for (unsigned i = 0; (double) step < wanted && i / 3 < TF_MAX_DECIMALS; i++)
    step = factors[i % 3] * tf_power_of_ten (i / 3);
  return (TfTicks){ .first = from / step * step, .step = step, .last = to / step * step };
}

char *
tf_ticks_label (TfTicks ticks, int64_t time)
{
  return tf_format_instant (time, MAX (ABS (ticks.first), ABS (ticks.last)));
}
