#include "diagnosis/growth.h"

#include "diagnosis/chance.h"

#include <math.h>

/* Neighbouring cuts far from both ends hardly differ, so one in this many is tried there. */
#define CUTS_PER_DISTANCE 100

#define MIN_SPREAD 0.25

TfRise
tf_growth_test_ranks (const TfSeries *before, const TfSeries *after)
{
  g_auto (TfSeries) all = { 0 }; /* the id is 1 for a value of @after */
  TfRise best = { 0 };
  size_t n_hits = 0;
  size_t next_cut = 0;

  for (size_t i = 0; i < before->length; i++)
    tf_series_add (&all, before->items[i].value, 0);
  for (size_t i = 0; i < after->length; i++)
    tf_series_add (&all, after->items[i].value, 1);
  tf_series_sort (&all);

  for (size_t cut = 1; cut < all.length; cut++)
    {
      double surprise;

      n_hits += all.items[cut - 1].id;
      if (cut < next_cut || all.items[cut].value == all.items[cut - 1].value)
        continue;
      next_cut = cut + MIN (cut, all.length - cut) / CUTS_PER_DISTANCE;
      surprise = tf_surprise_of_overlap ((double) n_hits, (double) cut, (double) after->length,
                                         (double) all.length);
      if (surprise > best.surprise)
        best = (TfRise){ .surprise = surprise, .cut = all.items[cut].value };
    }

  best.surprise -= log (log ((double) all.length + 2));
  return best;
}

typedef struct {
  double mean;
  double squares; /* of the deviations from that */
} Moments;

static Moments
measure_logarithms (const TfSeries *series)
{
  Moments moments = { 0 };

  for (size_t i = 0; i < series->length; i++)
    {
      double value = logf (series->items[i].value + 1);
      double deviation = value - moments.mean;

      moments.mean += deviation / (double) (i + 1);
      moments.squares += deviation * (value - moments.mean);
    }
  return moments;
}

double
tf_growth_test_logarithms (const TfSeries *before, const TfSeries *after)
{
  Moments a = measure_logarithms (before);
  Moments b = measure_logarithms (after);
  double n_all = (double) (before->length + after->length);
  double freedom = n_all - 2;
  double within = fmax (a.squares + b.squares, freedom * MIN_SPREAD * MIN_SPREAD);
  double between = pow (b.mean - a.mean, 2) * (double) before->length * (double) after->length /
                   n_all;

  if (b.mean <= a.mean || freedom < 2)
    return 0;
  return freedom / 2 * log1p (between / within);
}
