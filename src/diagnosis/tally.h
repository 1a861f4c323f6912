/* Adds up a few sums for every test of a column at once, in one pass over its entries. */

#pragma once

#include "diagnosis/column.h"

#define TF_TALLY_WIDTH 8

typedef struct {
  TfAttributeTest test;
  double sums[TF_TALLY_WIDTH];
} TfTestSums;

/* Zeroed memory is empty, and one can be used again and again. */
typedef struct {
  TF_VECTOR (TfTestSums) tests; /* without the values that no entry had */

  const TfAttributeColumn *column;
  TF_VECTOR (TfTestSums) stretches;
  TfIds test_of_level;
} TfTally;

void tf_tally_start (TfTally *tally, const TfAttributeColumn *column);

/* Adds @amount to the sum number @slot of each test that @entry passes. */
void tf_tally_add (TfTally *tally, TfEntry entry, size_t slot, double amount);
void tf_tally_finish (TfTally *tally);
void tf_tally_clear (TfTally *tally);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfTally, tf_tally_clear)
