/* Applies the options that choose by endpoint and by attribute. */

#pragma once

#include "query/profile.h"

static inline bool
tf_selection_query_filters (const TfSelectionQuery *query)
{
  return query->endpoints[0] != NULL || query->conditions.length > 0;
}

/* Returns whether each sample of the profile's recording passes them, for the caller to free. */
bool *tf_sample_filter_apply (const TfProfile *profile, const TfSelectionQuery *query,
                              GError **error);

/* Says which option lets nothing pass, and what the input does have. */
char *tf_sample_filter_explain_empty (const TfProfile *profile, const TfSelectionQuery *query);
