/* What a set of options says about comparing, and the options that ask the usual questions. */

#pragma once

#include "query/view.h"

/* Whether they name a base: a band, an input or a metric. */
bool tf_options_compare (const TfOptions *options);

/* Outside a comparison, TF_NORMALIZE_MEAN with --mean, and otherwise TF_NORMALIZE_NONE. */
TfNormalization tf_options_get_normalization (const TfOptions *options);

/* If they name no base and @input is a two-column folded file, compares its columns. */
void tf_options_compare_columns (TfOptions *options, const TfRecording *input);

/* Fills in what is missing of the default question: the fastest half against the slowest 1%,
 * widened to three units. With a base input or metric, the bands are left alone. */
void tf_options_compare_tail (TfOptions *options);

/* Makes the base the other side, and the other side the base. */
void tf_options_swap_sides (TfOptions *options);
