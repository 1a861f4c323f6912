/* Paints laid-out boxes with cairo. */

#pragma once

#include "render/labels.h"
#include "render/layout.h"
#include "render/palette.h"

/* Where the rows are, in the surface's units. */
typedef struct {
  double height; /* of the view */
  double row_height;
  double scroll;  /* how far the root has moved out of view */
  bool is_icicle; /* the root is at the top */
} TfGrid;

/* Everything is borrowed. */
typedef struct {
  const TfShape *shape;
  const TfSearch *search;         /* may be NULL */
  const TfDifference *difference; /* NULL unless it is a comparison */
  const TfPalette *palette;
  bool is_base; /* side A beside B; only B is coloured by what it has gained */
  TfGrid rows;
  uint32_t zoomed_row; /* the rows nearer the root are dimmed */
  const char *root_label;
  const TfWeights *shares; /* for wide boxes to show; or NULL */

  /* Optional. Rows then have room for two lines, and the second says what the frame weighs. */
  const TfWeights *weights;
  const TfMetric *metric;
} TfPicture;

TfSwatch tf_picture_get_swatch (const TfPicture *picture, const TfBox *box);

/* The area that @box fills, on whole pixels of a surface with @scale of them to a unit. */
cairo_rectangle_t tf_grid_place (const TfGrid *rows, const TfBox *box, double scale);

/* The row at the height @y, or TF_NONE. */
uint32_t tf_grid_find_row (const TfGrid *rows, double y);

/* Writes the pixels of an ARGB32 image directly, so the caller flushes it and marks it dirty. */
void tf_swatch_fill (TfSwatch swatch, cairo_rectangle_t area, cairo_surface_t *surface,
                     double scale);

/* A transparent image. One of cairo's own would spend more on its page faults than on painting. */
cairo_surface_t *tf_picture_create_surface (int width, int height);

/* Paints on all of @surface, an image in ARGB32. */
void tf_picture_paint (const TfPicture *picture, const TfBoxes *boxes, TfLabels *labels,
                       cairo_surface_t *surface);
