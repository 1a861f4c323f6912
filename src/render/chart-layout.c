#include "render/chart.h"

static double
place (const TfChart *chart, int64_t time)
{
  double x = ((double) (time - chart->viewport.origin) - chart->viewport.start) * chart->width /
             chart->viewport.width;

  /* cairo draws nothing for a rectangle millions of pixels wide. */
  return CLAMP (x, 0, chart->width);
}

static void
add_box (const TfChart *chart, TfBoxes *boxes, TfBox box, uint32_t end)
{
  const TfBlock *blocks = chart->scene->timeline->blocks;
  TfBox *last = boxes->length > 0 ? tf_vector_last (boxes) : NULL;

  box.left = (float) place (chart, blocks[box.node].start);
  box.right = (float) place (chart, blocks[end - 1].end);
  if (last != NULL && box.kind != TF_BOX_FRAME && last->kind == box.kind && last->row == box.row &&
      (double) (box.left - last->right) < chart->min_width)
    last->right = box.right;
  else
    tf_vector_push (boxes, box);
}

static bool
has_match (const TfScene *scene, uint32_t first, uint32_t end)
{
  return tf_ids_count_up_to (&scene->matching_blocks, end - 1) >
         (first > 0 ? tf_ids_count_up_to (&scene->matching_blocks, first - 1) : 0);
}

static void
add_row (const TfChart *chart, TfBoxes *boxes, uint32_t row, uint32_t line)
{
  const TfTimeline *timeline = chart->scene->timeline;
  TfViewport viewport = chart->viewport;
  int64_t min_length = tf_weight_from_double (
      ceil (viewport.width / chart->width * chart->min_width));
  int64_t right_edge = viewport.origin +
                       tf_weight_from_double (ceil (viewport.start + viewport.width));
  uint32_t end = timeline->row_starts.items[row + 1];
  uint32_t index = tf_timeline_bisect (timeline, timeline->row_starts.items[row], end,
                                       viewport.origin + tf_weight_from_double (viewport.start) -
                                           1);

  while (index < end && timeline->blocks[index].start <= right_edge)
    {
      const TfBlock *block = &timeline->blocks[index];
      TfBox box = { TF_BOX_FRAME, index++, line };

      /* Whatever ends within less than a box of here is too narrow as well. */
      if (block->end - block->start < min_length)
        {
          index = tf_timeline_bisect (timeline, index, end,
                                      block->start +
                                          MIN (min_length - 1, right_edge - block->start));
          box.kind = has_match (chart->scene, box.node, index) ? TF_BOX_MARK : TF_BOX_RUN;
        }
      if (block->end > viewport.origin + tf_weight_from_double (viewport.start) ||
          block->end == block->start)
        add_box (chart, boxes, box, index);
    }
}

uint32_t
tf_chart_find_lines (const TfChart *chart, uint32_t *first)
{
  const TfGrid *lines = &chart->lines;

  *first = (uint32_t) (MAX (lines->scroll, 0) / lines->row_height);
  return MIN ((uint32_t) MAX (ceil ((lines->scroll + lines->height) / lines->row_height), 0),
              *tf_vector_last (chart->heading_lines));
}

static void
lay_out (const TfChart *chart, TfBoxes *boxes, bool are_marks)
{
  const TfTimeline *timeline = chart->scene->timeline;
  uint32_t line;
  uint32_t end = tf_chart_find_lines (chart, &line);

  boxes->length = 0;
  for (; line < end && chart->viewport.width > 0; line++)
    {
      uint32_t number = tf_chart_find_track (chart, line);
      const TfTrack *track = &timeline->tracks.items[number];
      uint32_t heading = chart->heading_lines->items[number];
      uint32_t row = line > heading ? track->first_row + line - heading - 1 : TF_NONE;

      if (are_marks && row == TF_NONE)
        row = track->mark_row;
      else if (are_marks)
        row = TF_NONE;
      if (row != TF_NONE)
        add_row (chart, boxes, row, line);
    }
}

void
tf_chart_lay_out (const TfChart *chart, TfBoxes *boxes)
{
  lay_out (chart, boxes, false);
}

void
tf_chart_lay_out_marks (const TfChart *chart, TfBoxes *boxes)
{
  lay_out (chart, boxes, true);
}
