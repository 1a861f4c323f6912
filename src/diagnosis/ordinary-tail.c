#include "diagnosis/ordinary-tail.h"

#include "diagnosis/part-totals.h"

#define MIN_SHARE 0.1

typedef struct {
  TfKeys names;
  TfSeries gains; /* for each of those */
} Gains;

static void
add_gains (Gains *gains, const TfRequestTable *table, const TfIds *rows, double sign)
{
  g_auto (TfPartTotals) totals = { 0 };

  tf_part_totals_add (&totals, table, rows);
  for (size_t i = 0; i < totals.list.length; i++)
    {
      uint32_t name = table->parts.list.items[totals.list.items[i].part].name;
      uint32_t index = tf_keys_add (&gains->names, name);

      if (index >= gains->gains.length)
        tf_series_add (&gains->gains, 0, name);
      gains->gains.items[index].value += (float) (sign * totals.list.items[i].time /
                                                  totals.n_requests);
    }
}

TfOrdinaryTail
tf_ordinary_tail_find (const TfRequestTable *table, uint32_t endpoint)
{
  g_auto (TfIds) rows = tf_range_list (table->endpoints.items[endpoint].other);
  g_auto (TfSeries) durations = tf_request_table_rank (table, &rows);
  g_auto (TfIds) slowest = { 0 };
  g_auto (TfIds) fastest = { 0 };
  TfOrdinaryTail tail = { .endpoint = endpoint };
  Gains gains = { 0 };
  double gap;

  tail.n_slowest =
      MAX (tf_range_count (
               tf_band_get_range ((TfBand){ 99 * TF_BAND_PERCENT, TF_BAND_END }, rows.length)),
           TF_FEWEST_SLOW_REQUESTS);
  for (size_t i = 0; i < durations.length; i++)
    if (i < tail.n_slowest)
      tf_vector_push (&slowest, durations.items[i].id);
    else if (i >= durations.length / 2)
      tf_vector_push (&fastest, durations.items[i].id);
  tail.ratio = tf_request_table_get_mean (table, &slowest) /
               MAX (tf_series_get_quantile (&durations, 0.5), 1);
  gap = tf_request_table_get_mean (table, &slowest) - tf_request_table_get_mean (table, &fastest);

  add_gains (&gains, table, &slowest, 1);
  add_gains (&gains, table, &fastest, -1);
  tf_series_sort (&gains.gains);
  for (size_t i = 0; i < MIN (gains.gains.length, TF_MAX_TAIL_SHARES) && gap > 0; i++)
    if (i == 0 || gains.gains.items[i].value >= MIN_SHARE * gap)
      tail.shares[tail.n_shares++] = (TfTailShare){
        .operation = tf_functions_get (&table->view->profile->traces->names,
                                       gains.gains.items[i].id),
        .added = gains.gains.items[i].value,
        .share = MIN (gains.gains.items[i].value / gap, 1),
      };

  tf_keys_clear (&gains.names);
  tf_series_clear (&gains.gains);
  return tail;
}
