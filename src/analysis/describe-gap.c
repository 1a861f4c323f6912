#include "analysis/describe-gap.h"

#include "model/quantity.h"

#include <math.h>

static double
get_base (const TfView *view)
{
  return tf_weights_get_amount (view->base.weights, view->base.weights->total[TF_ROOT]);
}

/* Two metrics of one recording, such as cycles and instructions, are no runs. */
static bool
lacks_runs (const TfView *view, const TfExplanation *explanation)
{
  const char *base_metric = tf_options_get (view->options, TF_OPTION_BASE_METRIC);

  return explanation->gap_certainty == TF_CHANGE_UNTESTED && tf_view_compares_runs (view) &&
         (base_metric == NULL || g_str_equal (base_metric, TF_METRIC_BASE));
}

/* More bytes or page faults need not be slower. */
static bool
stands_for_time (const TfMetric *metric)
{
  return metric->unit->dimension == TF_DIMENSION_TIME || tf_metric_counts_samples (metric) ||
         strstr (metric->name, "cycles") != NULL;
}

static char *
describe_size (const TfView *view, double gap)
{
  double base = get_base (view);
  bool is_time = stands_for_time (tf_view_get_metric (view));
  g_autofree char *percent = tf_format_percent (fabs (gap) / base);
  g_autofree char *factor = tf_format_decimals ((base + gap) / base, 1);

  if (gap >= base)
    /* Translators: %s is a factor such as “4.4”. */
    return g_strdup_printf (is_time ? _ ("%s times slower") : _ ("%s times as much"), factor);
  /* Translators: %s is a percentage. */
  if (gap > 0)
    return g_strdup_printf (is_time ? _ ("%s slower") : _ ("%s more"), percent);
  return g_strdup_printf (is_time ? _ ("%s faster") : _ ("%s less"), percent);
}

char *
tf_describe_gap_verdict (const TfView *view, const TfExplanation *explanation)
{
  bool has_same_total = view->base.weights->total[TF_ROOT] == view->other.weights->total[TF_ROOT];

  /* Means or scaling may hide a difference. */
  if (lacks_runs (view, explanation) && (explanation->causes.length > 0 || !has_same_total))
    return g_strdup (_ ("Too few runs to tell"));
  if (explanation->causes.length == 0)
    return g_strdup (_ ("No difference"));
  if (explanation->gap_certainty == TF_CHANGE_WITHIN_NOISE)
    return g_strdup (tf_explanation_has_real_cause (explanation)
                         ? _ ("The total is within noise, but parts have changed")
                         : _ ("No difference beyond noise"));
  if (explanation->gap == 0)
    return g_strdup (_ ("The same total"));
  if (get_base (view) == 0)
    return g_strdup (_ ("All of it is new"));
  return describe_size (view, explanation->gap);
}

char *
tf_describe_gap (const TfView *view, const TfExplanation *explanation)
{
  g_autofree char *gap = tf_format_amount (fabs (explanation->gap), tf_view_get_metric (view));
  g_autofree char *size = NULL;

  if (explanation->causes.length == 0)
    return g_strdup (_ ("A and B do not differ."));
  if (explanation->gap == 0)
    return g_strdup (_ ("A and B weigh the same, in different places."));
  if (get_base (view) == 0)
    return g_strdup_printf (_ ("B has %s, and A has nothing."), gap);

  /* Translators: in each of these, %s is an amount such as “2.38 s”. */
  size = g_strdup_printf (explanation->gap > 0 ? _ ("B takes %s more than A")
                                               : _ ("B takes %s less than A"),
                          gap);
  if (lacks_runs (view, explanation) || explanation->gap_certainty == TF_CHANGE_WITHIN_NOISE)
    {
      g_autofree char *percent = tf_format_percent (fabs (explanation->gap) / get_base (view));

      /* Translators: “B takes 2 s more than A”, then a percentage. */
      return g_strdup_printf (
          lacks_runs (view, explanation)
              ? _ ("%s (%s). It takes five runs on each side to rule out chance.")
              : _ ("%s (%s), which may be chance."),
          size, percent);
    }
  /* Translators: %s is “B takes 2 s more than A”. */
  return g_strdup_printf (explanation->gap_certainty == TF_CHANGE_BEYOND_NOISE
                              ? _ ("%s, which is beyond noise.")
                              : C_ ("sentence", "%s."),
                          size);
}
