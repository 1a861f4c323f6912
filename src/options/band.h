/* A band of percentiles, and the ranks that it covers. All of it is exact. */

#pragma once

#include "base/error.h"

#include <stdint.h>

/* Edges count hundred-thousandths of a percent. */
#define TF_BAND_DECIMALS 5
#define TF_BAND_PERCENT 100000
#define TF_BAND_END (100 * TF_BAND_PERCENT)

typedef struct {
  uint32_t from;
  uint32_t to;
} TfBand;

#define TF_BAND_ALL ((TfBand){ 0, TF_BAND_END })

/* The ranks from @first up to but not including @end. */
typedef struct {
  size_t first;
  size_t end;
} TfRankRange;

/* `P99-100`; or `P99`, which is `P0-99`. */
bool tf_band_parse (const char *text, TfBand *band, GError **error);

/* The shortest text that parses to @band, for the caller to free. */
char *tf_band_format (TfBand band);

/* Each edge is rounded half to even. */
TfRankRange tf_band_get_range (TfBand band, size_t n_units);

/* The smallest number of units above @n_units of which @band holds any. */
size_t tf_band_count_needed (TfBand band, size_t n_units);

/* The roundest edge that falls on @rank. */
uint32_t tf_band_find_edge (size_t rank, size_t n_units);

/* Lets @range grow to @count ranks, downwards as far as it can. */
TfRankRange tf_range_widen (TfRankRange range, size_t count, size_t n_units);

static inline size_t
tf_range_count (TfRankRange range)
{
  return range.end - range.first;
}
