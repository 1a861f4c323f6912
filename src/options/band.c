#include "options/band.h"

#include "base/decimal.h"
#include "base/i18n.h"

static bool
parse_edge (TfText text, uint32_t *edge)
{
  TfDecimal percent;

  text = tf_text_skip (text, text.length > 0 && g_ascii_toupper (text.data[0]) == 'P');
  if (!tf_decimal_parse (text, &percent) || percent.decimals > TF_BAND_DECIMALS ||
      tf_decimal_scale (percent, TF_BAND_DECIMALS) > (int64_t) TF_BAND_END)
    return false;
  *edge = (uint32_t) tf_decimal_scale (percent, TF_BAND_DECIMALS);
  return true;
}

bool
tf_band_parse (const char *text, TfBand *band, GError **error)
{
  const char *dash = strchr (text, '-');

  band->from = 0;
  if ((dash != NULL && !parse_edge (tf_text_between (text, dash), &band->from)) ||
      !parse_edge (tf_text (dash != NULL ? dash + 1 : text), &band->to))
    return tf_fail (error, TF_ERROR_USAGE,
                    _ ("“%s” is not a band of percentiles, such as P50 or P99.9-100"), text);
  if (band->from >= band->to)
    return tf_fail (error, TF_ERROR_USAGE, _ ("“%s” does not end after it starts"), text);
  return true;
}

char *
tf_band_format (TfBand band)
{
  TfNumberText from = tf_fraction_format (band.from, TF_BAND_PERCENT, TF_BAND_DECIMALS);
  TfNumberText to = tf_fraction_format (band.to, TF_BAND_PERCENT, TF_BAND_DECIMALS);

  return band.from > 0 ? g_strdup_printf ("P%s-%s", from.text, to.text)
                       : g_strdup_printf ("P%s", to.text);
}

static size_t
get_rank (uint32_t edge, size_t n_units)
{
  return (size_t) tf_divide_rounded ((__uint128_t) n_units * edge, (__uint128_t) TF_BAND_END);
}

TfRankRange
tf_band_get_range (TfBand band, size_t n_units)
{
  return (TfRankRange){ get_rank (band.from, n_units), get_rank (band.to, n_units) };
}

size_t
tf_band_count_needed (TfBand band, size_t n_units)
{
  do
    n_units++;
  while (tf_range_count (tf_band_get_range (band, n_units)) == 0);
  return n_units;
}

uint32_t
tf_band_find_edge (size_t rank, size_t n_units)
{
  uint32_t edge = 0;

  for (uint32_t step = 10 * TF_BAND_PERCENT; step > 0 && n_units > 0; step /= 10)
    {
      edge = (uint32_t) tf_divide_rounded ((__uint128_t) rank * (TF_BAND_END / step), n_units) *
             step;
      if (get_rank (edge, n_units) == rank)
        break;
    }
  return edge;
}

TfRankRange
tf_range_widen (TfRankRange range, size_t count, size_t n_units)
{
  count = MIN (count, n_units);
  if (tf_range_count (range) >= count)
    return range;
  return range.end >= count ? (TfRankRange){ range.end - count, range.end }
                            : (TfRankRange){ 0, count };
}
