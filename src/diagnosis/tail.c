#include "diagnosis/tail.h"

#include "diagnosis/blame.h"
#include "diagnosis/humps.h"
#include "diagnosis/slow-attributes.h"

#define MAX_SETS_OF_ENDPOINT 8

/* Three kinds of hump, and the attributes, share the risk of a false alarm. */
#define N_SEARCHES 4

/* @rows are not empty, and ascend. */
static void
remove_rows (TfIds *rows, const TfIds *removed)
{
  uint32_t first = rows->items[0];
  g_autofree bool *is_removed = g_new0 (bool, *tf_vector_last (rows) - first + 1);
  size_t n_kept = 0;

  for (size_t i = 0; i < removed->length; i++)
    is_removed[removed->items[i] - first] = true;
  for (size_t i = 0; i < rows->length; i++)
    if (!is_removed[rows->items[i] - first])
      rows->items[n_kept++] = rows->items[i];
  rows->length = n_kept;
}

static int
compare_rows (const void *a, const void *b, void *data)
{
  return TF_COMPARE (*(const uint32_t *) a, *(const uint32_t *) b);
}

/* A few long stalls can hide in a hump of many short ones. The short ones are found again later. */
static void
narrow_to_longest (const TfRequestTable *table, TfIds *slow)
{
  g_auto (TfSeries) durations = tf_request_table_rank (table, slow);
  double least = TF_FACTOR_OF_OTHER_CAUSE * tf_series_get_quantile (&durations, 0.5);
  double widest = 0;
  size_t count = 0;

  for (size_t i = TF_FEWEST_SLOW_REQUESTS;
       i < durations.length && durations.items[i - 1].value >= least; i++)
    {
      double step = durations.items[i - 1].value / MAX (durations.items[i].value, 1);

      if (step >= TF_SLOW_FACTOR && step > widest)
        {
          widest = step;
          count = i;
        }
    }
  if (count == 0)
    return;

  slow->length = count;
  for (size_t i = 0; i < count; i++)
    slow->items[i] = durations.items[i].id;
  tf_vector_sort (slow, compare_rows, NULL);
}

static bool
find_set (const TfRequestTable *table, const TfAttributeColumns *columns, const TfIds *rows,
          double risk, TfSlowSet *set)
{
  set->slow = tf_humps_find (table, rows, risk);
  if (set->slow.length > 0 && table->view->profile->is_joined)
    narrow_to_longest (table, &set->slow);
  for (size_t i = 0; i < set->slow.length; i++)
    tf_vector_push (&set->affected, set->slow.items[i]);
  if (set->slow.length == 0 && columns != NULL)
    tf_slow_attributes_find (table, columns, rows, risk, &set->slow, &set->affected);
  return set->slow.length > 0;
}

static void
assign_blame (const TfRequestTable *table, const TfPartTotals *usual, double usual_duration,
              TfSlowSet *set)
{
  g_auto (TfPartTotals) slow = { 0 };
  TfBlame blame = { .table = table, .usual = usual, .slow = &slow };
  g_autofree bool *is_starved = NULL;

  tf_part_totals_add (&slow, table, &set->slow);
  set->part = tf_blame_find_part (blame);
  set->mechanism = tf_blame_find_mechanism (blame, set->part);
  set->service = table->parts.list.items[set->part].service;
  set->added = (tf_request_table_get_mean (table, &set->slow) - usual_duration) * slow.n_requests;
  if (set->mechanism == TF_MECHANISM_LINK)
    {
      is_starved = tf_blame_mark_starved (blame);
      set->service = tf_blame_get_service (&table->parts.list.items[set->part], is_starved);
    }
}

/* Each set that is found is taken out before the next search, so that several causes show. */
void
tf_tail_search (const TfRequestTable *table, const TfAttributeColumns *columns, uint32_t endpoint,
                size_t n_endpoints, TfSlowSets *sets)
{
  g_auto (TfIds) rows = tf_range_list (table->endpoints.items[endpoint].other);
  g_auto (TfPartTotals) usual = { 0 };
  double risk = 1.0 / N_SEARCHES / (double) n_endpoints;
  size_t first_set = sets->length;

  while (rows.length >= TF_ENOUGH_REQUESTS && sets->length - first_set < MAX_SETS_OF_ENDPOINT)
    {
      TfSlowSet set = { .endpoint = endpoint };

      if (!find_set (table, columns, &rows, risk, &set))
        {
          tf_slow_set_clear (&set);
          break;
        }
      remove_rows (&rows, &set.affected);
      tf_vector_push (sets, set);
    }

  if (sets->length > first_set)
    tf_part_totals_add (&usual, table, &rows);
  for (size_t i = first_set; i < sets->length; i++)
    assign_blame (table, &usual, tf_request_table_get_mean (table, &rows), &sets->items[i]);
}
