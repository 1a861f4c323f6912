/* The weights of functions, wherever they are called from. */

#pragma once

#include "query/view.h"

typedef enum {
  TF_TOP_BY_SELF,
  TF_TOP_BY_TOTAL,
} TfTopOrder;

typedef struct {
  const TfFunction *function; /* borrowed from the shape */
  int64_t self;
  int64_t total; /* a recursive function counts once for each stack */
} TfTopRow;

typedef TF_VECTOR (TfTopRow) TfTop;

/* Lists the functions that have any weight, heaviest first. */
TfTop tf_top_new (const TfShape *shape, const TfWeights *weights, TfTopOrder order);
void tf_top_clear (TfTop *top);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfTop, tf_top_clear)
