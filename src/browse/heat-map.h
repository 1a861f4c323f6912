/* The latency of requests against the time at which they started, in cells. It has every request
 * that the sides of a view are chosen from, and counts those of side B apart. */

#pragma once

#include "query/view.h"

#define TF_HEAT_COLUMNS 72
#define TF_HEAT_ROWS 10

typedef struct {
  uint32_t n_requests;
  uint32_t n_chosen; /* of those, how many are in B, or in the band of a single side */
  uint32_t n_with_errors;
} TfHeatCell;

/* Some cells. Row 0 has the fastest requests. */
typedef struct {
  TfRankRange columns;
  TfRankRange rows;
} TfHeatBox;

typedef struct {
  TfView *population; /* all the requests, without bands or a range of time */
  GBytes *places;     /* the cell of each of its ranks */

  int64_t start_time;    /* in nanoseconds since 1970 */
  int64_t column_length; /* in nanoseconds */
  int64_t fastest;       /* in microseconds; the rows between these two are equal factors apart */
  int64_t slowest;

  TfHeatCell cells[TF_HEAT_ROWS][TF_HEAT_COLUMNS];
  uint32_t most_requests; /* in one cell */
} TfHeatMap;

/* Reuses what it can of @previous, which may be NULL. Returns NULL if there are no requests. A heat
 * map never changes, and is shared by reference. */
TfHeatMap *tf_heat_map_new (const TfView *view, const TfHeatMap *previous,
                            GCancellable *cancellable);
TfHeatMap *tf_heat_map_ref (TfHeatMap *map);
void tf_heat_map_unref (TfHeatMap *map);

/* The latency at the lower edge of @row, in microseconds. */
double tf_heat_map_get_latency (const TfHeatMap *map, size_t row);

/* Changes @options so that the requests in @box are side B, and typical ones of any time side A.
 * Returns how many there are. With none, it changes nothing. */
size_t tf_heat_map_choose (const TfHeatMap *map, TfHeatBox box, TfOptions *options);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfHeatMap, tf_heat_map_unref)
