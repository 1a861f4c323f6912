/* A view as the formats of other profilers want it: its stacks with source lines, each with a whole
 * number for every metric. */

#pragma once

#include "query/view.h"

typedef struct {
  char *name;
  const TfMetricUnit *unit;
  bool is_multiplied;
} TfStackColumn;

typedef struct {
  uint32_t node;
  uint32_t thread;     /* or TF_NONE */
  uint32_t attributes; /* a set of the recording's */
  uint32_t n_samples;  /* in the chosen metric */
} TfStackRow;

typedef struct {
  const TfShape *shape;
  const TfTree *tree; /* keyed on frames, which without any lines are the shape's functions */
  const char **files; /* for each function; NULL where unknown */

  /* The chosen metric, then the others that have any weight; or in a comparison, base and other.
   * Where weights are fractional, a column counts thousandths and its name or unit says so. */
  TF_VECTOR (TfStackColumn) columns;
  TF_VECTOR (TfStackRow) rows;  /* in order of their first sample */
  TF_VECTOR (int64_t *) values; /* for each column, then each row */

  TfKeys frames; /* pairs of function and line; empty without lines */
  TfTree lined_tree;
} TfStacks;

typedef enum {
  TF_STACKS_LINES = 1 << 0,
  TF_STACKS_THREADS = 1 << 1, /* rows for each thread */
  TF_STACKS_ALL_METRICS = 1 << 2,
  TF_STACKS_ATTRIBUTES = 1 << 3, /* rows for each set of attributes */
} TfStacksFlags;

/* For the formats that spell out each stack: fails if those would never end. */
bool tf_export_check_stacks (const TfView *view, GError **error);

void tf_stacks_fill (TfStacks *stacks, const TfView *view, TfStacksFlags flags);
void tf_stacks_clear (TfStacks *stacks);

static inline uint32_t
tf_stacks_get_function (const TfStacks *stacks, uint32_t frame)
{
  return stacks->frames.keys.length > 0 ? (uint32_t) (stacks->frames.keys.items[frame] >> 32)
                                        : frame;
}

static inline uint32_t
tf_stacks_get_line (const TfStacks *stacks, uint32_t frame)
{
  return stacks->frames.keys.length > 0 ? (uint32_t) stacks->frames.keys.items[frame] : 0;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfStacks, tf_stacks_clear)
