#include "diagnosis/series.h"

#include <string.h>

/* A radix sort takes one byte of the values at a time. It does not pay for fewer points than this.
 */
#define MIN_RADIX_LENGTH 64
#define N_DIGITS 256
#define SIGN_BIT 0x80000000U

static int
compare_largest_first (const void *a, const void *b, void *data)
{
  return TF_COMPARE (((const TfPoint *) b)->value, ((const TfPoint *) a)->value);
}

/* The bits of a float sort like its magnitude. */
static uint8_t
get_digit (TfPoint point, unsigned shift)
{
  uint32_t bits;

  memcpy (&bits, &point.value, sizeof bits);
  return (uint8_t) (((bits & SIGN_BIT) != 0 ? bits : ~bits ^ SIGN_BIT) >> shift);
}

static void
sort_by_digit (const TfPoint *from, TfPoint *to, size_t length, unsigned shift)
{
  size_t next[N_DIGITS + 1] = { 0 };

  for (size_t i = 0; i < length; i++)
    next[get_digit (from[i], shift) + 1]++;
  for (size_t digit = 1; digit < N_DIGITS; digit++)
    next[digit] += next[digit - 1];
  for (size_t i = 0; i < length; i++)
    to[next[get_digit (from[i], shift)]++] = from[i];
}

void
tf_series_sort (TfSeries *series)
{
  g_autofree TfPoint *spare = NULL;

  if (series->length < MIN_RADIX_LENGTH)
    {
      tf_vector_sort (series, compare_largest_first, NULL);
      return;
    }

  spare = g_new0 (TfPoint, series->length);
  for (unsigned shift = 0; shift < 32; shift += 16)
    {
      sort_by_digit (series->items, spare, series->length, shift);
      sort_by_digit (spare, series->items, series->length, shift + 8);
    }
}

double
tf_series_get_quantile (const TfSeries *series, double fraction)
{
  size_t n_below = (size_t) (fraction * (double) series->length);

  if (series->length == 0)
    return 0;
  return series->items[series->length - 1 - MIN (n_below, series->length - 1)].value;
}

double
tf_series_get_mean (const TfSeries *series)
{
  double sum = 0;

  for (size_t i = 0; i < series->length; i++)
    sum += series->items[i].value;
  return sum / (double) MAX (series->length, 1);
}
