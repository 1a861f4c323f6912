/* The requests under diagnosis, one in each row, with what each spent in its parts. Times are
 * microseconds. */

#pragma once

#include "diagnosis/breakdown.h"
#include "diagnosis/series.h"

/* An endpoint is judged if it has this many requests, and a set of slow ones counts if it has that
 * many. */
#define TF_ENOUGH_REQUESTS 20
#define TF_FEWEST_SLOW_REQUESTS 3

/* Requests are slow enough to matter if they take this many times as long as the others. Harmless
 * causes, such as a cheap miss in a cache, are real too. */
#define TF_SLOW_FACTOR 2

/* What one request spent in one part. */
typedef struct {
  uint32_t row;
  uint32_t part;
  float time;    /* on the critical path */
  float longest; /* the own time of its longest call, on the path or not */
  uint32_t n_calls;
  uint32_t n_calls_on_path;
  uint32_t n_calls_with_children;
  bool has_failure;
} TfPartUse;

typedef struct {
  uint32_t request; /* among those of the view's recording */
  uint32_t endpoint;
  int64_t start;
  int64_t duration;
  bool is_base;
  bool has_failed;

  uint32_t first_use;
  uint32_t end_use;
  uint32_t first_span;
  uint32_t end_span;
} TfRow;

/* The rows of an endpoint. Those of the other side follow those of the base. */
typedef struct {
  TfRankRange base;
  TfRankRange other;
} TfEndpointRows;

/* It borrows the view. */
typedef struct {
  const TfView *view;
  TF_VECTOR (TfRow) rows;               /* by endpoint, then by side, then by start */
  TF_VECTOR (TfEndpointRows) endpoints; /* for each of the profile's */
  TfRequestParts parts;
  TF_VECTOR (TfPartUse) uses;
  TfIds spans; /* of each request's input, in the order of its breakdown */
} TfRequestTable;

/* Both lists hold requests of the view's recording. Returns NULL only if it is cancelled. */
TfRequestTable *tf_request_table_new (const TfView *view, const TfIds *base, const TfIds *other,
                                      GCancellable *cancellable);
void tf_request_table_free (TfRequestTable *table);

/* Returns NULL if the request of @row did not use @part. */
const TfPartUse *tf_request_table_find_use (const TfRequestTable *table, uint32_t row,
                                            uint32_t part);

/* The durations of @rows, sorted. */
TfSeries tf_request_table_rank (const TfRequestTable *table, const TfIds *rows);
double tf_request_table_get_mean (const TfRequestTable *table, const TfIds *rows);

TfIds tf_range_list (TfRankRange range);

static inline TfRankRange
tf_endpoint_rows_get_all (TfEndpointRows rows)
{
  return (TfRankRange){ rows.base.first, rows.other.end };
}

/* A call that the request did not wait for may be slow all the same. */
static inline double
tf_part_use_get_cost (const TfPartUse *use)
{
  return MAX (use->time, use->longest);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfRequestTable, tf_request_table_free)
