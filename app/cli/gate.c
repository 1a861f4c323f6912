#include "gate.h"

#include "model/quantity.h"

#define LIMIT_DECIMALS 4

char *tf_gate_text;

static int64_t limit; /* in ten-thousandths of a percent */

bool
tf_gate_prepare (GError **error)
{
  TfDecimal percent;

  if (tf_gate_text == NULL)
    return true;
  if (!tf_decimal_parse (tf_text_drop (tf_text (tf_gate_text),
                                       g_str_has_suffix (tf_gate_text, "%")),
                         &percent))
    return tf_fail (error, TF_ERROR_USAGE,
                    _ ("--fail-above: “%s” is not a percentage, such as 2.5"), tf_gate_text);
  limit = tf_decimal_scale (percent, LIMIT_DECIMALS);
  return true;
}

/* Scaled to the same total, nothing would ever grow. Bands differ in size, so their means count. */
static long double
measure (const TfView *view, const TfSide *side, const TfSide *opposite)
{
  bool takes_means = view->normalization == TF_NORMALIZE_MEAN ||
                     (view->normalization == TF_NORMALIZE_TOTAL &&
                      view->query->base.band_option == TF_OPTION_BASE);

  /* Each side is multiplied by what the other would be divided by, which keeps the test exact. */
  return (long double) side->weights->total[TF_ROOT] *
         (long double) (takes_means ? MAX (tf_range_count (opposite->range), 1) : 1) *
         (long double) tf_power_of_ten (
             view->recording->metrics.items[opposite->selection->metric].decimals);
}

bool
tf_gate_check (const TfView *view, GError **error)
{
  long double base = measure (view, &view->base, &view->other);
  long double other = measure (view, &view->other, &view->base);
  g_autofree char *growth = base > 0 ? tf_format_percent ((double) ((other - base) / base))
                                     : g_strdup ("∞");

  if (tf_gate_text == NULL ||
      (other - base) * 100 * (long double) tf_power_of_ten (LIMIT_DECIMALS) <=
          base * (long double) limit)
    return true;
  return tf_fail (error, TF_ERROR_GROWTH, _ ("--fail-above %s: the other side has grown by %s"),
                  tf_gate_text, growth);
}
