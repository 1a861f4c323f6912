/* Tests whether one series of values lies above another. */

#pragma once

#include "diagnosis/series.h"

typedef struct {
  double surprise;
  double cut; /* the values above this are the ones that have grown */
} TfRise;

/* By ranks: Fisher's test at the best of many cuts, less what trying them all accounts for. */
TfRise tf_growth_test_ranks (const TfSeries *before, const TfSeries *after);

/* Ranks cannot judge a handful of values. This is Student's t on their logarithms, with a floor
 * under their spread. Returns the surprise. */
double tf_growth_test_logarithms (const TfSeries *before, const TfSeries *after);
