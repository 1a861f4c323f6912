#include "diagnosis/new-humps.h"

#include "diagnosis/chance.h"
#include "diagnosis/tail.h"

/* A hump is new if its requests are this many times rarer in the base. */
#define MIN_RISE 4

/* The requests on both sides that are like those of the humps of one part. */
typedef struct {
  double n_other;
  double n_all;
  double expected; /* on the other side, if nothing had changed */
} Counts;

static double
get_time (const TfRequestTable *table, size_t row, uint32_t part)
{
  const TfPartUse *use = tf_request_table_find_use (table, (uint32_t) row, part);

  return use != NULL ? use->time : 0;
}

static double
count_at_least (const TfRequestTable *table, TfRankRange rows, uint32_t part, double time)
{
  double count = 0;

  for (size_t row = rows.first; row < rows.end; row++)
    count += get_time (table, row, part) >= time;
  return count;
}

/* Returns false if the base has the hump too. */
static bool
count_alike (const TfRequestTable *table, const TfSlowSet *hump, Counts *counts)
{
  TfEndpointRows rows = table->endpoints.items[hump->endpoint];
  double other_share = (double) tf_range_count (rows.other) /
                       (double) tf_range_count (tf_endpoint_rows_get_all (rows));
  g_auto (TfSeries) times = { 0 };
  double n_base;

  for (size_t i = 0; i < hump->slow.length; i++)
    tf_series_add (&times, get_time (table, hump->slow.items[i], hump->part), 0);
  tf_series_sort (&times);

  n_base = count_at_least (table, rows.base, hump->part, tf_series_get_quantile (&times, 0.1));
  counts->n_other = count_at_least (table, rows.other, hump->part,
                                    tf_series_get_quantile (&times, 0.1));
  counts->n_all = n_base + counts->n_other;
  counts->expected = counts->n_all * other_share;
  return MIN_RISE * n_base * other_share <= counts->n_other * (1 - other_share);
}

static TfSlowSets
find_humps (const TfRequestTable *table, const TfIds *endpoints)
{
  g_auto (TfIds) large = { 0 };
  TfSlowSets humps = { 0 };

  for (size_t i = 0; i < endpoints->length; i++)
    if (tf_range_count (table->endpoints.items[endpoints->items[i]].base) >= TF_ENOUGH_REQUESTS &&
        tf_range_count (table->endpoints.items[endpoints->items[i]].other) >= TF_ENOUGH_REQUESTS)
      tf_vector_push (&large, endpoints->items[i]);
  for (size_t i = 0; i < large.length; i++)
    tf_tail_search (table, NULL, large.items[i], large.length, &humps);
  return humps;
}

void
tf_new_humps_search (const TfRequestTable *table, const TfIds *endpoints, TfSlowSets *sets)
{
  g_auto (TfSlowSets) humps = find_humps (table, endpoints);
  g_autofree Counts *of_part = g_new0 (Counts, table->parts.list.length + 1);
  g_auto (TfKeys) blamed = { 0 };
  g_auto (TfIds) fresh = { 0 };
  double n_parts = 0;

  for (size_t i = 0; i < sets->length; i++)
    tf_keys_add (&blamed, tf_key_from_pair (sets->items[i].endpoint, sets->items[i].part));
  for (uint32_t i = 0; i < humps.length; i++)
    {
      const TfSlowSet *hump = &humps.items[i];
      Counts counts;

      if (tf_keys_find (&blamed, tf_key_from_pair (hump->endpoint, hump->part)) != TF_NONE ||
          !count_alike (table, hump, &counts))
        continue;
      n_parts += of_part[hump->part].n_all == 0;
      of_part[hump->part].n_other += counts.n_other;
      of_part[hump->part].n_all += counts.n_all;
      of_part[hump->part].expected += counts.expected;
      tf_vector_push (&fresh, i);
    }

  for (size_t i = 0; i < fresh.length; i++)
    {
      TfSlowSet *hump = &humps.items[fresh.items[i]];
      Counts counts = of_part[hump->part];

      if (tf_surprise_of_binomial (counts.n_other, counts.n_all, counts.expected) >=
          tf_surprise_needed (n_parts))
        {
          tf_vector_push (sets, *hump);
          *hump = (TfSlowSet){ 0 };
        }
    }
}
