/* Lays out and paints a flame chart. Its cost follows the pixels, not the blocks. A line is a row
 * on screen: the heading of a track, or one of its rows. */

#pragma once

#include "render/painter.h"
#include "render/scene.h"

/* Everything is borrowed. */
typedef struct {
  const TfScene *scene;
  const TfIds
      *heading_lines;  /* for each track, and one more for the end; a collapsed one has no others */
  TfViewport viewport; /* in nanoseconds */
  double width;
  double min_width; /* of a box */
  TfGrid lines;
  const TfPalette *palette;
} TfChart;

/* Replaces @boxes with those in view. Their row is a line, and their node a block. */
void tf_chart_lay_out (const TfChart *chart, TfBoxes *boxes);

/* Replaces @boxes with the marks in view: the units of a band, on the headings. */
void tf_chart_lay_out_marks (const TfChart *chart, TfBoxes *boxes);

/* Paints on all of @surface, an image in ARGB32. The ruler fills the first line. */
void tf_chart_paint (const TfChart *chart, const TfBoxes *boxes, TfLabels *labels,
                     cairo_surface_t *surface);

/* The track that @line belongs to. It may be the number of tracks. */
static inline uint32_t
tf_chart_find_track (const TfChart *chart, uint32_t line)
{
  return (uint32_t) MAX (tf_ids_count_up_to (chart->heading_lines, line), 1) - 1;
}

/* The lines in view are those from @first up to the one returned. */
uint32_t tf_chart_find_lines (const TfChart *chart, uint32_t *first);
