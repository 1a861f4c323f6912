/* What a group of requests spent in each part. */

#pragma once

#include "diagnosis/request-table.h"

typedef struct {
  uint32_t part;
  TfIds uses; /* among the table's, in the order of the rows */
  double time;
  double cost;
  double n_calls;
  double n_calls_on_path;
  double n_calls_with_children;
  double n_requests_with_failure;
} TfPartTotal;

/* Zeroed memory is an empty group. */
typedef struct {
  TF_VECTOR (TfPartTotal) list; /* in order of appearance */
  TfKeys parts;
  double n_requests;
} TfPartTotals;

void tf_part_totals_add (TfPartTotals *totals, const TfRequestTable *table, const TfIds *rows);

/* All 0 for a part that the group did not use. */
const TfPartTotal *tf_part_totals_get (const TfPartTotals *totals, uint32_t part);
void tf_part_totals_clear (TfPartTotals *totals);

static inline double
tf_part_totals_get_mean_time (const TfPartTotals *totals, uint32_t part)
{
  return tf_part_totals_get (totals, part)->time / MAX (totals->n_requests, 1);
}

static inline double
tf_part_totals_get_mean_calls (const TfPartTotals *totals, uint32_t part)
{
  return tf_part_totals_get (totals, part)->n_calls / MAX (totals->n_requests, 1);
}

static inline double
tf_part_total_get_time_of_call (const TfPartTotal *total)
{
  return total->time / MAX (total->n_calls_on_path, 1);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfPartTotals, tf_part_totals_clear)
