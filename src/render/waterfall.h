/* Lays out and paints the spans of one request: their names, indented, and beside those their bars
 * in the colours of their services. */

#pragma once

#include "render/painter.h"
#include "render/scene.h"
#include "render/waterfall-lines.h"

/* Everything is borrowed. */
typedef struct {
  const TfScene *scene;
  const TfWaterfallLines *lines;
  TfViewport viewport; /* of the bars, in nanoseconds */
  double width;        /* with the names */
  TfGrid grid;
  const TfPalette *palette;
} TfWaterfall;

/* Where the names end and the bars begin, and how much room those have. */
double tf_waterfall_get_bars_left (const TfWaterfall *waterfall);
double tf_waterfall_get_bars_width (const TfWaterfall *waterfall);

/* Where @time is. That may be far outside the picture. */
double tf_waterfall_place_time (const TfWaterfall *waterfall, int64_t time);

/* Where the row of @block begins with its expander. Its name follows after TF_EXPANDER_WIDTH. */
#define TF_EXPANDER_WIDTH 22
double tf_waterfall_get_indent (const TfWaterfall *waterfall, uint32_t block);

/* The lines in view. */
TfRankRange tf_waterfall_find_lines (const TfWaterfall *waterfall);

/* Replaces @boxes with the bars in view. Their row is a line, and their node a block. */
void tf_waterfall_lay_out (const TfWaterfall *waterfall, TfBoxes *boxes);

/* Paints on all of @surface, an image in ARGB32. The ruler fills the first line. */
void tf_waterfall_paint (const TfWaterfall *waterfall, const TfBoxes *boxes, TfLabels *labels,
                         cairo_surface_t *surface);
