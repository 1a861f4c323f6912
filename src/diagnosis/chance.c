#include "diagnosis/chance.h"

#include <math.h>

static double
log_factorial (double n)
{
  int sign;

  return lgamma_r (n + 1, &sign);
}

static double
log_choose (double n, double k)
{
  return log_factorial (n) - log_factorial (k) - log_factorial (n - k);
}

/* The terms of a tail shrink at least as fast as its first two do, so a geometric series bounds it.
 */
static double
get_surprise_of_tail (double log_first_term, double ratio_of_next)
{
  return fmax (0, log (1 - ratio_of_next) - log_first_term);
}

double
tf_surprise_of_binomial (double n_hits, double n_trials, double expected)
{
  double p = expected / n_trials;
  double n_misses = n_trials - n_hits;

  if (n_hits <= expected + 1e-9 || expected <= 0)
    return 0;
  return get_surprise_of_tail (log_choose (n_trials, n_hits) + n_hits * log (p) +
                                   n_misses * log1p (-p),
                               n_misses * p / (n_hits + 1) / (1 - p));
}

double
tf_surprise_of_overlap (double n_hits, double n_drawn, double n_marked, double n_all)
{
  double n_misses = n_drawn - n_hits;

  if (n_hits * n_all <= n_drawn * n_marked)
    return 0;
  return get_surprise_of_tail (log_choose (n_marked, n_hits) +
                                   log_choose (n_all - n_marked, n_misses) -
                                   log_choose (n_all, n_drawn),
                               (n_marked - n_hits) * n_misses / (n_hits + 1) /
                                   (n_all - n_marked - n_misses + 1));
}

double
tf_surprise_needed (double n_tests)
{
  return log (fmax (n_tests, 1) / TF_FALSE_ALARM_RATE);
}
