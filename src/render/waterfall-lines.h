/* Which spans of a waterfall are on which line. Many equal calls share one line, which also hides
 * what lies beneath them, until they are unfolded. */

#pragma once

#include "analysis/timeline.h"

/* Zeroed memory has no lines. It borrows the timeline. */
typedef struct {
  const TfTimeline *timeline;
  bool *is_unfolded; /* for each block that is the first of its equals */

  TfIds blocks;   /* the first on each line */
  TfIds of_block; /* its line, or TF_NONE if it is hidden */
} TfWaterfallLines;

/* Everything is folded at first. */
void tf_waterfall_lines_fill (TfWaterfallLines *lines, const TfTimeline *timeline);
void tf_waterfall_lines_clear (TfWaterfallLines *lines);

/* Whether @block shares its line with its equals. */
bool tf_waterfall_lines_is_folded (const TfWaterfallLines *lines, uint32_t block);

/* The next block on the line of @block, or TF_NONE. */
uint32_t tf_waterfall_lines_get_next (const TfWaterfallLines *lines, uint32_t block);

/* Folds or unfolds @block and its equals. Returns false if it has none. */
bool tf_waterfall_lines_toggle (TfWaterfallLines *lines, uint32_t block);

/* Unfolds what hides @block. */
void tf_waterfall_lines_uncover (TfWaterfallLines *lines, uint32_t block);

/* The first block of the line beneath that of @block, or with a @step of -1, above; or TF_NONE. */
uint32_t tf_waterfall_lines_find_vertical (const TfWaterfallLines *lines, uint32_t block, int step);

/* The same along its line, and past either end, on the next line. */
uint32_t tf_waterfall_lines_find_neighbor (const TfWaterfallLines *lines, uint32_t block, int step);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfWaterfallLines, tf_waterfall_lines_clear)
