#include "diagnosis/request-table.h"

typedef struct {
  TfRequestTable *table;
  TfBreakdown breakdown;
  TfIds last_use; /* for each part, or TF_NONE */
} Filler;

static void
add_rows (TfRequestTable *table, const TfIds *requests, bool is_base)
{
  const TfProfile *profile = table->view->profile;

  for (size_t i = 0; i < requests->length; i++)
    {
      uint32_t request = requests->items[i];
      const TfSpan *root = tf_profile_get_root_span (profile,
                                                     &profile->recording->requests.items[request]);

      tf_vector_push (&table->rows, (TfRow){
                                        .request = request,
                                        .endpoint = profile->endpoints.of_request.items[request],
                                        .start = root->start,
                                        .duration = root->duration,
                                        .is_base = is_base,
                                        .has_failed = root->status == TF_STATUS_ERROR,
                                    });
    }
}

static int
compare_rows (const void *first, const void *second, void *data)
{
  const TfRow *a = first;
  const TfRow *b = second;

  if (a->endpoint != b->endpoint)
    return TF_COMPARE (a->endpoint, b->endpoint);
  if (a->is_base != b->is_base)
    return TF_COMPARE (b->is_base, a->is_base);
  return a->start != b->start ? TF_COMPARE (a->start, b->start)
                              : TF_COMPARE (a->request, b->request);
}

/* The rows from @first on that are of @endpoint and of one side. */
static TfRankRange
find_rows (const TfRequestTable *table, size_t first, uint32_t endpoint, bool is_base)
{
  TfRankRange range = { first, first };

  while (range.end < table->rows.length && table->rows.items[range.end].endpoint == endpoint &&
         table->rows.items[range.end].is_base == is_base)
    range.end++;
  return range;
}

static void
divide_by_endpoint (TfRequestTable *table)
{
  TfEndpointRows rows = { 0 };

  tf_vector_sort (&table->rows, compare_rows, NULL);
  for (uint32_t i = 0; i < tf_functions_get_count (&table->view->profile->endpoints.names); i++)
    {
      rows.base = find_rows (table, rows.other.end, i, true);
      rows.other = find_rows (table, rows.base.end, i, false);
      tf_vector_push (&table->endpoints, rows);
    }
}

/* The result is valid until the next call. */
static TfPartUse *
get_use (Filler *filler, uint32_t row, uint32_t part)
{
  TfRequestTable *table = filler->table;
  uint32_t *last;

  while (filler->last_use.length <= part)
    tf_vector_push (&filler->last_use, TF_NONE);
  last = &filler->last_use.items[part];
  if (*last >= table->uses.length || table->uses.items[*last].row != row)
    {
      *last = (uint32_t) table->uses.length;
      tf_vector_push (&table->uses, (TfPartUse){ .row = row, .part = part });
    }
  return &table->uses.items[*last];
}

static void
add_span (Filler *filler, uint32_t row, const TfSpanNode *node, const TfSpanShare *share)
{
  TfPartUse *use = get_use (filler, row, share->part);

  use->n_calls++;
  use->n_calls_with_children += node->first_child != TF_NONE;
  use->has_failure |= share->is_source_of_failure;

  if (share->wasted_by != TF_NONE)
    use = get_use (filler, row, share->wasted_by);
  use->longest = MAX (use->longest, (float) share->own_time);
  if (share->is_on_path)
    {
      use->time += (float) (share->own_time + share->backoff);
      use->n_calls_on_path++;
    }
}

static void
measure_row (Filler *filler, uint32_t index)
{
  TfRequestTable *table = filler->table;
  TfBreakdown *breakdown = &filler->breakdown;
  TfRow *row = &table->rows.items[index];

  tf_breakdown_fill (breakdown, &table->parts, table->view, row->request);
  row->first_use = (uint32_t) table->uses.length;
  row->first_span = (uint32_t) table->spans.length;
  for (size_t i = 0; i < breakdown->order.length; i++)
    {
      const TfSpanNode *node = &breakdown->tree.spans.nodes.items[breakdown->order.items[i]];

      add_span (filler, index, node, &breakdown->shares.items[breakdown->order.items[i]]);
      tf_vector_push (&table->spans,
                      (uint32_t) (node->span - breakdown->tree.input->recording->spans.items));
    }
  row->end_use = (uint32_t) table->uses.length;
  row->end_span = (uint32_t) table->spans.length;
}

TfRequestTable *
tf_request_table_new (const TfView *view, const TfIds *base, const TfIds *other,
                      GCancellable *cancellable)
{
  g_autoptr (TfRequestTable) table = g_new0 (TfRequestTable, 1);
  Filler filler = { .table = table };

  table->view = view;
  add_rows (table, base, true);
  add_rows (table, other, false);
  divide_by_endpoint (table);
  for (uint32_t i = 0; i < table->rows.length && !g_cancellable_is_cancelled (cancellable); i++)
    measure_row (&filler, i);

  tf_breakdown_clear (&filler.breakdown);
  tf_ids_clear (&filler.last_use);
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&table);
}

void
tf_request_table_free (TfRequestTable *table)
{
  tf_vector_clear (&table->rows);
  tf_vector_clear (&table->endpoints);
  tf_request_parts_clear (&table->parts);
  tf_vector_clear (&table->uses);
  tf_ids_clear (&table->spans);
  g_free (table);
}

const TfPartUse *
tf_request_table_find_use (const TfRequestTable *table, uint32_t row, uint32_t part)
{
  for (uint32_t i = table->rows.items[row].first_use; i < table->rows.items[row].end_use; i++)
    if (table->uses.items[i].part == part)
      return &table->uses.items[i];
  return NULL;
}

TfSeries
tf_request_table_rank (const TfRequestTable *table, const TfIds *rows)
{
  TfSeries durations = { 0 };

  for (size_t i = 0; i < rows->length; i++)
    tf_series_add (&durations, (double) table->rows.items[rows->items[i]].duration, rows->items[i]);
  tf_series_sort (&durations);
  return durations;
}

double
tf_request_table_get_mean (const TfRequestTable *table, const TfIds *rows)
{
  double sum = 0;

  for (size_t i = 0; i < rows->length; i++)
    sum += (double) table->rows.items[rows->items[i]].duration;
  return sum / (double) MAX (rows->length, 1);
}

TfIds
tf_range_list (TfRankRange range)
{
  TfIds ids = { 0 };

  for (size_t i = range.first; i < range.end; i++)
    tf_vector_push (&ids, (uint32_t) i);
  return ids;
}
