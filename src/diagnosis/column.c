#include "diagnosis/column.h"

#include <math.h>

#define N_EVEN_STRETCHES 16

/* Towards either end, each stretch is this many times smaller than the last. */
#define SHRINKING 1.3

bool
tf_attribute_column_is_numeric (const TfAttributeColumn *column)
{
  for (size_t i = 0; i < column->levels.length; i++)
    if (!isfinite (column->levels.items[i].number))
      return false;
  return true;
}

static int
compare_levels (const void *a, const void *b, void *data)
{
  const TfLevel *levels = data;

  return TF_COMPARE (levels[*(const uint32_t *) a].number, levels[*(const uint32_t *) b].number);
}

/* The ranks to put bounds at, the largest first. */
static TfSeries
list_ranks (size_t n_entries)
{
  double length = (double) n_entries;
  double size = length / N_EVEN_STRETCHES;
  TfSeries ranks = { 0 };

  for (int i = 1; i < N_EVEN_STRETCHES; i++)
    tf_series_add (&ranks, floor (length * i / N_EVEN_STRETCHES), 0);
  while (size >= TF_FEWEST_SLOW_REQUESTS)
    {
      tf_series_add (&ranks, floor (size), 0);
      tf_series_add (&ranks, length - floor (size), 0);
      size /= SHRINKING;
    }
  tf_series_sort (&ranks);
  return ranks;
}

/* A level that holds one of those ranks gets a bound on either side. */
void
tf_attribute_column_place_bounds (TfAttributeColumn *column)
{
  g_auto (TfIds) order = tf_range_list ((TfRankRange){ 0, column->levels.length });
  g_auto (TfSeries) ranks = list_ranks (column->entries.length);
  const TfLevel *previous = NULL;
  bool wants_bound = false;
  size_t end = 0;

  tf_vector_sort (&order, compare_levels, column->levels.items);
  for (size_t i = 0; i < order.length; i++)
    {
      TfLevel *level = &column->levels.items[order.items[i]];
      bool holds_rank = false;

      end += level->n_entries;
      for (; ranks.length > 0 && tf_vector_last (&ranks)->value < (double) end; ranks.length--)
        holds_rank = true;

      if (previous != NULL && (wants_bound || holds_rank) && previous->number < level->number)
        tf_vector_push (&column->bounds, (TfBound){ previous->number, level->number });
      level->stretch = (uint32_t) column->bounds.length;
      wants_bound = holds_rank && level->n_entries > 1;
      previous = level;
    }
}

static size_t
count_entries_before (const TfAttributeColumn *column, size_t row)
{
  TfRankRange range = { 0, column->entries.length };

  while (range.first < range.end)
    {
      size_t middle = range.first + tf_range_count (range) / 2;

      if (column->entries.items[middle].row < row)
        range.first = middle + 1;
      else
        range.end = middle;
    }
  return range.first;
}

TfRankRange
tf_attribute_column_find_entries (const TfAttributeColumn *column, TfRankRange rows)
{
  return (TfRankRange){ count_entries_before (column, rows.first),
                        count_entries_before (column, rows.end) };
}

void
tf_attribute_column_clear (TfAttributeColumn *column)
{
  tf_vector_clear (&column->entries);
  tf_vector_clear (&column->levels);
  tf_vector_clear (&column->bounds);
}

static size_t
count_rows_before (const TfHolder *holder, size_t row)
{
  return row > 0 ? tf_ids_count_up_to (&holder->rows, (uint32_t) row - 1) : 0;
}

TfRankRange
tf_holder_find_rows (const TfHolder *holder, TfRankRange rows)
{
  return (TfRankRange){ count_rows_before (holder, rows.first),
                        count_rows_before (holder, rows.end) };
}

double
tf_attribute_test_count_rivals (TfAttributeTest test)
{
  const TfAttributeColumn *column = test.column;
  size_t n_alike = test.kind == TF_TEST_VALUE ? column->n_tested_levels : 2 * column->bounds.length;

  return (double) n_alike * (column->n_tested_levels > 0 && column->bounds.length > 0 ? 2 : 1);
}
