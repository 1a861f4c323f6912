#include "render/chart.h"

#include "render/crowd.h"

/* This many blocks within this many pixels are drawn as one. */
#define CROWD_SIZE 12
#define CROWD_WIDTH 24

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

/* The blocks that fit into the stretch which starts with block @first. It is empty if they are few,
 * or if a search has to show where among them its matches are. */
static TfCrowd
find_crowd (const TfChart *chart, uint32_t first, uint32_t end)
{
  const TfTimeline *timeline = chart->scene->timeline;
  int64_t start = timeline->blocks[first].start;
  int64_t length = tf_weight_from_double (chart->viewport.width / chart->width * CROWD_WIDTH);

  if (timeline->blocks[first].function == TF_NONE)
    return (TfCrowd){ first, first };
  end = tf_timeline_bisect (timeline, first, end, start + MIN (length, INT64_MAX - start));
  if (end - first < CROWD_SIZE || has_match (chart->scene, first, end))
    end = first;
  return (TfCrowd){ first, end };
}

/* Returns false if no function dominates. */
static bool
add_summary (const TfChart *chart, TfBoxes *boxes, TfCrowd crowd, uint32_t line)
{
  const TfTimeline *timeline = chart->scene->timeline;
  const TfTrack *track = &timeline->tracks.items[tf_chart_find_track (chart, line)];
  float left = (float) place (chart, timeline->blocks[crowd.first].start);
  float right = (float) place (chart, timeline->blocks[crowd.end - 1].end);
  TfBox *last = boxes->length > 0 ? tf_vector_last (boxes) : NULL;
  bool adjoins = last != NULL && last->is_summary && last->row == line &&
                 left - last->right < CROWD_WIDTH / 4.0F;
  uint32_t favorite = adjoins ? timeline->blocks[last->node].function : TF_NONE;
  uint32_t block = tf_crowd_find_dominant (timeline, track, crowd, favorite);

  if (block == TF_NONE)
    return false;
  if (adjoins && timeline->blocks[block].function == favorite)
    last->right = right;
  else
    tf_vector_push (boxes, (TfBox){
                               .kind = TF_BOX_FRAME,
                               .node = block,
                               .row = line,
                               .left = left,
                               .right = right,
                               .is_summary = true,
                           });
  return true;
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

  uint32_t next_try = index; /* the blocks before it are in a crowd that nothing dominates */

  while (index < end && timeline->blocks[index].start <= right_edge)
    {
      const TfBlock *block = &timeline->blocks[index];
      TfBox box = { .kind = TF_BOX_FRAME, .node = index, .row = line };
      TfCrowd crowd = index >= next_try ? find_crowd (chart, index, end) : (TfCrowd){ 0 };

      next_try = MAX (next_try, crowd.end);
      if (crowd.end > crowd.first && add_summary (chart, boxes, crowd, line))
        {
          index = crowd.end;
          continue;
        }
      index++;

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
