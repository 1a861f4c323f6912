#include "render/waterfall-lines.h"

static void
assign_lines (TfWaterfallLines *lines)
{
  const TfSpanRow *rows = lines->timeline->spans.items;
  uint32_t block = 0;

  lines->blocks.length = 0;
  for (size_t i = 0; i < lines->of_block.length; i++)
    lines->of_block.items[i] = TF_NONE;

  while (block < lines->of_block.length)
    {
      bool is_folded = tf_waterfall_lines_is_folded (lines, block);

      if (is_folded && rows[block].first_equal != block)
        lines->of_block.items[block] = lines->of_block.items[rows[block].first_equal];
      else
        {
          lines->of_block.items[block] = (uint32_t) lines->blocks.length;
          tf_vector_push (&lines->blocks, block);
        }
      block = is_folded ? rows[block].end : block + 1;
    }
}

void
tf_waterfall_lines_fill (TfWaterfallLines *lines, const TfTimeline *timeline)
{
  tf_waterfall_lines_clear (lines);
  lines->timeline = timeline;
  lines->is_unfolded = g_new0 (bool, timeline->spans.length);
  for (size_t i = 0; i < timeline->spans.length; i++)
    tf_vector_push (&lines->of_block, TF_NONE);
  assign_lines (lines);
}

void
tf_waterfall_lines_clear (TfWaterfallLines *lines)
{
  lines->timeline = NULL;
  g_clear_pointer (&lines->is_unfolded, g_free);
  tf_ids_clear (&lines->blocks);
  tf_ids_clear (&lines->of_block);
}

bool
tf_waterfall_lines_is_folded (const TfWaterfallLines *lines, uint32_t block)
{
  uint32_t first = lines->timeline->spans.items[block].first_equal;

  return first != TF_NONE && !lines->is_unfolded[first];
}

uint32_t
tf_waterfall_lines_get_next (const TfWaterfallLines *lines, uint32_t block)
{
  return tf_waterfall_lines_is_folded (lines, block)
             ? lines->timeline->spans.items[block].next_equal
             : TF_NONE;
}

bool
tf_waterfall_lines_toggle (TfWaterfallLines *lines, uint32_t block)
{
  uint32_t first = lines->timeline->spans.items[block].first_equal;

  if (first == TF_NONE)
    return false;
  lines->is_unfolded[first] = !lines->is_unfolded[first];
  assign_lines (lines);
  return true;
}

void
tf_waterfall_lines_uncover (TfWaterfallLines *lines, uint32_t block)
{
  const TfSpanRow *rows = lines->timeline->spans.items;

  if (lines->of_block.items[block] != TF_NONE)
    return;
  for (uint32_t caller = rows[block].parent; caller != TF_NONE; caller = rows[caller].parent)
    if (rows[caller].first_equal != TF_NONE)
      lines->is_unfolded[rows[caller].first_equal] = true;
  assign_lines (lines);
}

uint32_t
tf_waterfall_lines_find_vertical (const TfWaterfallLines *lines, uint32_t block, int step)
{
  uint32_t line = lines->of_block.items[block] + (uint32_t) step;

  return line < lines->blocks.length ? lines->blocks.items[line] : TF_NONE;
}

static uint32_t
find_previous_on_line (const TfWaterfallLines *lines, uint32_t block)
{
  uint32_t previous = TF_NONE;

  if (!tf_waterfall_lines_is_folded (lines, block))
    return TF_NONE;
  for (uint32_t equal = lines->timeline->spans.items[block].first_equal; equal != block;
       equal = tf_waterfall_lines_get_next (lines, equal))
    previous = equal;
  return previous;
}

uint32_t
tf_waterfall_lines_find_neighbor (const TfWaterfallLines *lines, uint32_t block, int step)
{
  uint32_t found = step > 0 ? tf_waterfall_lines_get_next (lines, block)
                            : find_previous_on_line (lines, block);

  return found != TF_NONE ? found : tf_waterfall_lines_find_vertical (lines, block, step);
}
