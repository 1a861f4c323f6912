/* Where each node stands along the horizontal axis, measured in weight. Shared by reference. */

#pragma once

#include "query/children.h"
#include "query/weights.h"

#include <math.h>

typedef struct {
  TfShape *shape;
  TfChildren *children;
  TfWeights *weights;

  /* For each position: where that child ends, counted from the start of its parent. */
  int64_t *ends;
} TfArrangement;

/* A zoom that means the same under other weights: the part @from to @to of a node's width. */
typedef struct {
  uint32_t node;
  double from;
  double to;
} TfZoom;

/* The stretch from @origin + @start, @width wide. A double alone could not place a light node in a
 * heavy profile. */
typedef struct {
  int64_t origin;
  double start;
  double width;
} TfViewport;

#define TF_ZOOM_TO(id) ((TfZoom){ .node = (id), .from = 0, .to = 1 })

TfArrangement *tf_arrangement_new (TfShape *shape, TfChildren *children, TfWeights *weights);
TfArrangement *tf_arrangement_ref (TfArrangement *arrangement);
void tf_arrangement_unref (TfArrangement *arrangement);

/* Returns the first position from @low up to @high, all of one parent, that ends after @offset. */
uint32_t tf_arrangement_bisect (const TfArrangement *arrangement, uint32_t low, uint32_t high,
                                int64_t offset);

TfViewport tf_arrangement_get_viewport (const TfArrangement *arrangement, TfZoom zoom);

/* Moves @viewport inside the graph, and ties it to the narrowest node that spans it. */
TfZoom tf_arrangement_get_zoom (const TfArrangement *arrangement, TfViewport viewport);

/* The heaviest child of @node, or TF_NONE. */
uint32_t tf_arrangement_find_callee (const TfArrangement *arrangement, uint32_t node);

/* The next node in the same row, to the right if @step is 1 and to the left if -1, or TF_NONE. */
uint32_t tf_arrangement_find_neighbor (const TfArrangement *arrangement, uint32_t node, int step);

/* Rounds down, and stays within the range of weights. */
static inline int64_t
tf_weight_from_double (double weight)
{
  return (int64_t) CLAMP (floor (weight), -9.2e18, 9.2e18);
}

/* Where @viewport starts, seen from @origin. */
static inline double
tf_viewport_get_start (TfViewport viewport, int64_t origin)
{
  return (double) (viewport.origin - origin) + viewport.start;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfArrangement, tf_arrangement_unref)
