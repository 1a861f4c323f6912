#include "render/waterfall.h"

#define SHARE_OF_NAMES 0.4
#define MAX_NAMES_WIDTH 460
#define INDENT 12
#define RIGHT_MARGIN 2
#define MIN_BAR_WIDTH 2

double
tf_waterfall_get_bars_left (const TfWaterfall *waterfall)
{
  return round (MIN (waterfall->width * SHARE_OF_NAMES, MAX_NAMES_WIDTH));
}

double
tf_waterfall_get_bars_width (const TfWaterfall *waterfall)
{
  return MAX (waterfall->width - tf_waterfall_get_bars_left (waterfall) - RIGHT_MARGIN, 1);
}

double
tf_waterfall_place_time (const TfWaterfall *waterfall, int64_t time)
{
  double offset = -tf_viewport_get_start (waterfall->viewport, time);

  return tf_waterfall_get_bars_left (waterfall) +
         offset * tf_waterfall_get_bars_width (waterfall) / waterfall->viewport.width;
}

/* However deep a span is, half the room is left for its name. */
double
tf_waterfall_get_indent (const TfWaterfall *waterfall, uint32_t block)
{
  return MIN ((double) waterfall->scene->timeline->spans.items[block].depth * INDENT,
              round (tf_waterfall_get_bars_left (waterfall) / 2));
}

TfRankRange
tf_waterfall_find_lines (const TfWaterfall *waterfall)
{
  const TfGrid *grid = &waterfall->grid;
  size_t end = MIN ((size_t) MAX (ceil ((grid->scroll + grid->height) / grid->row_height), 0),
                    waterfall->lines->blocks.length);

  return (TfRankRange){ MIN ((size_t) (MAX (grid->scroll, 0) / grid->row_height), end), end };
}

/* A line may have thousands of bars, of which those that add no pixel are left out. */
static void
add_line (const TfWaterfall *waterfall, TfBoxes *boxes, uint32_t line)
{
  const TfBlock *blocks = waterfall->scene->timeline->blocks;
  double left_edge = tf_waterfall_get_bars_left (waterfall);
  double right_edge = left_edge + tf_waterfall_get_bars_width (waterfall);
  double reached = 0;

  for (uint32_t block = waterfall->lines->blocks.items[line]; block != TF_NONE;
       block = tf_waterfall_lines_get_next (waterfall->lines, block))
    {
      double left = tf_waterfall_place_time (waterfall, blocks[block].start);
      double right = tf_waterfall_place_time (waterfall, blocks[block].end);

      if (left > right_edge || right < left_edge)
        continue;
      left = MAX (left, left_edge);
      right = MAX (MIN (right, right_edge), left + MIN_BAR_WIDTH);
      if (right < reached + 1)
        continue;

      tf_vector_push (boxes, (TfBox){ .kind = TF_BOX_FRAME,
                                      .node = block,
                                      .row = line,
                                      .left = (float) left,
                                      .right = (float) right });
      reached = right;
    }
}

void
tf_waterfall_lay_out (const TfWaterfall *waterfall, TfBoxes *boxes)
{
  TfRankRange lines = tf_waterfall_find_lines (waterfall);

  boxes->length = 0;
  for (size_t line = lines.first; line < lines.end && waterfall->viewport.width > 0; line++)
    add_line (waterfall, boxes, (uint32_t) line);
}
