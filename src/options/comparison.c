#include "options/comparison.h"

bool
tf_options_compare_selections (const TfOptions *options)
{
  return tf_options_has (options, TF_OPTION_BASE_INPUT, NULL) ||
         tf_options_has (options, TF_OPTION_BASE_METRIC, NULL) ||
         tf_options_has (options, TF_OPTION_BASE_TIME, NULL) ||
         tf_options_has (options, TF_OPTION_BASE_WHERE, NULL);
}

bool
tf_options_compare (const TfOptions *options)
{
  return tf_options_has (options, TF_OPTION_BASE, NULL) || tf_options_compare_selections (options);
}

TfNormalization
tf_options_get_normalization (const TfOptions *options)
{
  if (tf_options_has (options, TF_OPTION_MEAN, NULL))
    return TF_NORMALIZE_MEAN;
  if (!tf_options_compare (options) || tf_options_has (options, TF_OPTION_NORMALIZE, "none"))
    return TF_NORMALIZE_NONE;
  return tf_options_has (options, TF_OPTION_NORMALIZE, "mean") ? TF_NORMALIZE_MEAN
                                                               : TF_NORMALIZE_TOTAL;
}

void
tf_options_compare_tail (TfOptions *options)
{
  if (tf_options_compare_selections (options))
    return;

  tf_options_add_default (options, TF_OPTION_BASE, "P50");
  if (!tf_options_has (options, TF_OPTION_PERCENTILE, NULL))
    {
      tf_options_add_default (options, TF_OPTION_PERCENTILE, "P99-100");
      tf_options_add_default (options, TF_OPTION_MIN_UNITS, "3");
    }
}

void
tf_options_swap_sides (TfOptions *options)
{
  g_autofree char *base = g_strdup (tf_options_get (options, TF_OPTION_BASE));
  const char *other = tf_options_get (options, TF_OPTION_PERCENTILE);

  if (base != NULL)
    {
      tf_options_add (options, TF_OPTION_BASE, other != NULL ? other : "P100", NULL);
      tf_options_add (options, TF_OPTION_PERCENTILE, base, NULL);
    }
  tf_options_remove (options, TF_OPTION_ONLY, NULL);

  if (tf_options_has (options, TF_OPTION_SWAP, NULL))
    tf_options_remove (options, TF_OPTION_SWAP, NULL);
  else if (tf_options_compare_selections (options))
    tf_options_add (options, TF_OPTION_SWAP, "", NULL);
}

void
tf_options_join_sides (TfOptions *options)
{
  g_auto (GStrv) conditions = g_strdupv ((GStrv) tf_options_get_all (options, TF_OPTION_WHERE));

  if (tf_options_has (options, TF_OPTION_BASE_WHERE, NULL))
    for (size_t i = 0; conditions[i] != NULL; i++)
      if (!tf_options_has (options, TF_OPTION_BASE_WHERE, conditions[i]))
        tf_options_remove (options, TF_OPTION_WHERE, conditions[i]);
  if (tf_options_has (options, TF_OPTION_BASE_TIME, NULL))
    tf_options_remove (options, TF_OPTION_TIME, NULL);

  tf_options_remove (options, TF_OPTION_BASE_WHERE, NULL);
  tf_options_remove (options, TF_OPTION_BASE_TIME, NULL);
  if (!tf_options_compare_selections (options))
    tf_options_remove (options, TF_OPTION_SWAP, NULL);
}

TfOption
tf_options_get_time_option (const TfOptions *options, bool is_base)
{
  bool is_swapped = tf_options_has (options, TF_OPTION_SWAP, NULL) &&
                    tf_options_has (options, TF_OPTION_BASE_TIME, NULL);

  return is_base != is_swapped ? TF_OPTION_BASE_TIME : TF_OPTION_TIME;
}
