/* Turns the boxes of a drawn flame graph back into stacks. */

#pragma once

#include "import/shared/stacks.h"

typedef struct {
  double row; /* it grows away from the root */
  double left;
  double width;
  TfDecimal total;
  uint32_t frame; /* not used for the root */
} TfDrawnBox;

typedef TF_VECTOR (TfDrawnBox) TfDrawnBoxes;

/* Adds a sample of @metric for what the boxes above each leave of its weight, unless that is no
 * more than the share @noise of the root's. The boxes may come in any order, and are sorted. */
void tf_reader_add_drawn_boxes (TfReader *reader, TfDrawnBoxes *boxes, uint16_t metric,
                                double noise);
