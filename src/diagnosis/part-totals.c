#include "diagnosis/part-totals.h"

static void
add_use (TfPartTotals *totals, const TfRequestTable *table, uint32_t index)
{
  const TfPartUse *use = &table->uses.items[index];
  uint32_t position = tf_keys_add (&totals->parts, use->part);
  TfPartTotal *total;

  if (position >= totals->list.length)
    tf_vector_push (&totals->list, (TfPartTotal){ .part = use->part });
  total = &totals->list.items[position];
  tf_vector_push (&total->uses, index);
  total->time += use->time;
  total->cost += tf_part_use_get_cost (use);
  total->n_calls += use->n_calls;
  total->n_calls_on_path += use->n_calls_on_path;
  total->n_calls_with_children += use->n_calls_with_children;
  total->n_requests_with_failure += use->has_failure;
}

void
tf_part_totals_add (TfPartTotals *totals, const TfRequestTable *table, const TfIds *rows)
{
  for (size_t i = 0; i < rows->length; i++)
    {
      const TfRow *row = &table->rows.items[rows->items[i]];

      for (uint32_t use = row->first_use; use < row->end_use; use++)
        add_use (totals, table, use);
    }
  totals->n_requests += (double) rows->length;
}

const TfPartTotal *
tf_part_totals_get (const TfPartTotals *totals, uint32_t part)
{
  static const TfPartTotal unused = { .part = TF_NONE };
  uint32_t position = tf_keys_find (&totals->parts, part);

  return position != TF_NONE ? &totals->list.items[position] : &unused;
}

void
tf_part_totals_clear (TfPartTotals *totals)
{
  for (size_t i = 0; i < totals->list.length; i++)
    tf_ids_clear (&totals->list.items[i].uses);
  tf_vector_clear (&totals->list);
  tf_keys_clear (&totals->parts);
  totals->n_requests = 0;
}
