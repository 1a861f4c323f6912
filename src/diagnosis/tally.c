#include "diagnosis/tally.h"

void
tf_tally_start (TfTally *tally, const TfAttributeColumn *column)
{
  tally->column = column;
  tally->tests.length = 0;
  tally->stretches.length = 0;
  for (size_t i = 0; i <= column->bounds.length; i++)
    tf_vector_push (&tally->stretches, (TfTestSums){ 0 });
  while (column->n_tested_levels > 0 && tally->test_of_level.length < column->levels.length)
    tf_vector_push (&tally->test_of_level, TF_NONE);
}

void
tf_tally_add (TfTally *tally, TfEntry entry, size_t slot, double amount)
{
  const TfLevel *level = &tally->column->levels.items[entry.level];
  uint32_t *test;

  tally->stretches.items[level->stretch].sums[slot] += amount;
  if (level->text == NULL)
    return;

  test = &tally->test_of_level.items[entry.level];
  if (*test == TF_NONE)
    {
      *test = (uint32_t) tally->tests.length;
      tf_vector_push (&tally->tests,
                      (TfTestSums){ .test = { tally->column, TF_TEST_VALUE, entry.level } });
    }
  tally->tests.items[*test].sums[slot] += amount;
}

static void
add_bound (TfTally *tally, TfTestSums *running, size_t bound, size_t stretch)
{
  running->test.index = (uint32_t) bound;
  for (size_t slot = 0; slot < TF_TALLY_WIDTH; slot++)
    running->sums[slot] += tally->stretches.items[stretch].sums[slot];
  tf_vector_push (&tally->tests, *running);
}

void
tf_tally_finish (TfTally *tally)
{
  size_t n_bounds = tally->column->bounds.length;
  TfTestSums above = { .test = { .column = tally->column, .kind = TF_TEST_ABOVE } };
  TfTestSums below = { .test = { .column = tally->column, .kind = TF_TEST_BELOW } };

  for (size_t i = 0; i < tally->tests.length; i++)
    tally->test_of_level.items[tally->tests.items[i].test.index] = TF_NONE;
  for (size_t bound = n_bounds; bound-- > 0;)
    add_bound (tally, &above, bound, bound + 1);
  for (size_t bound = 0; bound < n_bounds; bound++)
    add_bound (tally, &below, bound, bound);
}

void
tf_tally_clear (TfTally *tally)
{
  tf_vector_clear (&tally->tests);
  tf_vector_clear (&tally->stretches);
  tf_ids_clear (&tally->test_of_level);
}
