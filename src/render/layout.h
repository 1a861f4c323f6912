/* Turns a viewport into the boxes that can be seen. Its cost follows the pixels, not the nodes. */

#pragma once

#include "analysis/search.h"
#include "render/arrangement.h"

typedef enum {
  TF_BOX_FRAME,
  TF_BOX_RUN,  /* neighbouring frames that are each too narrow to draw */
  TF_BOX_MARK, /* the place in a run where the search has a match */
} TfBoxKind;

typedef struct {
  TfBoxKind kind;
  uint32_t node; /* of a run or a mark, the parent */
  uint32_t row;  /* 0 is the root */
  float left;    /* in pixels, clipped to the view */
  float right;
  bool is_summary; /* in a flame chart: it stands for many blocks, mostly of its function */
} TfBox;

typedef TF_VECTOR (TfBox) TfBoxes;

typedef struct {
  const TfArrangement *arrangement;
  const TfSearch *search; /* may be NULL */
  TfViewport viewport;
  double width;     /* of the view, in pixels */
  double min_width; /* of a box */
  uint32_t first_row;
  uint32_t end_row;
} TfLayout;

/* Replaces @boxes with those of the wanted rows, row by row. Returns how many rows there are, up to
 * the layout's @end_row. */
uint32_t tf_layout_run (const TfLayout *layout, TfBoxes *boxes);
void tf_boxes_clear (TfBoxes *boxes);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfBoxes, tf_boxes_clear)
