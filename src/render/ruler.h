/* Round times to put along an axis. */

#pragma once

#include "render/arrangement.h"

typedef struct {
  int64_t first; /* nanoseconds */
  int64_t step;
  int64_t last;
} TfTicks;

/* For the nanoseconds of @viewport, on an axis @width pixels long; far enough apart for their
 * labels. */
TfTicks tf_ticks_choose (TfViewport viewport, double width);

/* "1.25 s", with the same unit for every tick. The caller frees it. */
char *tf_ticks_label (TfTicks ticks, int64_t time);
