/* What a set of options says about comparing, and the options that ask the usual questions. */

#pragma once

#include "options/options.h"

typedef enum {
  TF_NORMALIZE_TOTAL, /* the base is scaled to the other's total */
  TF_NORMALIZE_MEAN,  /* each side is divided by its units */
  TF_NORMALIZE_NONE,
} TfNormalization;

/* Whether they name a base: a band, an input, a metric, a time range or a condition. */
bool tf_options_compare (const TfOptions *options);

/* Whether the base has other samples to choose its band from: any of those but a band. */
bool tf_options_compare_selections (const TfOptions *options);

/* Outside a comparison, TF_NORMALIZE_MEAN with --mean, and otherwise TF_NORMALIZE_NONE. */
TfNormalization tf_options_get_normalization (const TfOptions *options);

/* Fills in what is missing of the default question: the fastest half against the slowest 1%,
 * widened to three units. With a base of other samples, the bands are left alone. */
void tf_options_compare_tail (TfOptions *options);

/* Makes the base the other side, and the other side the base. */
void tf_options_swap_sides (TfOptions *options);

/* Takes back the conditions and ranges of time that tell the sides apart. What both have stays. */
void tf_options_join_sides (TfOptions *options);

/* As a value of --base-time, this keeps the base from sharing the other side's range. */
#define TF_ALL_TIME "0-"

/* The option that holds the time range of the base, or of the other side. */
TfOption tf_options_get_time_option (const TfOptions *options, bool is_base);
