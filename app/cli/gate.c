#include "gate.h"

#include "messages.h"
#include "model/quantity.h"

#include <stdio.h>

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
static bool
takes_means (const TfView *view)
{
  return view->normalization == TF_NORMALIZE_MEAN ||
         (view->normalization == TF_NORMALIZE_TOTAL &&
          view->query->base.band_option == TF_OPTION_BASE);
}

/* Each side is multiplied by what the other would be divided by, which keeps the test exact. */
static long double
measure (const TfView *view, const TfSide *side, const TfSide *opposite)
{
  return (long double) side->weights->total[TF_ROOT] *
         (long double) (takes_means (view) ? MAX (tf_range_count (opposite->range), 1) : 1) *
         (long double) tf_power_of_ten (
             view->recording->metrics.items[opposite->selection->metric].decimals);
}

/* That can fail an equal build, and pass a slower one. More slices only mean a longer run. */
static void
note_unequal_counts (const TfView *view)
{
  size_t n_base = tf_range_count (view->base.range);
  size_t n_other = tf_range_count (view->other.range);
  g_autofree char *base = tf_describe_units (view->base.ranking->rule, n_base);
  g_autofree char *other = tf_describe_units (view->other.ranking->rule, n_other);
  g_autofree char *note = NULL;

  if (takes_means (view) || n_base == n_other || view->other.ranking->rule.kind == TF_UNIT_SLICE)
    return;
  /* Translators: both %s are counts such as “200 requests”. */
  note = g_strdup_printf (
      _ ("--fail-above compares totals, but the counts differ: %s against %s in the base; --normalize mean compares their means"),
      other, base);
  fflush (stdout);
  tf_command_note (note);
}

bool
tf_gate_check (const TfView *view, GError **error)
{
  long double base = measure (view, &view->base, &view->other);
  long double other = measure (view, &view->other, &view->base);
  g_autofree char *growth = base > 0 ? tf_format_percent ((double) ((other - base) / base))
                                     : g_strdup ("∞");

  if (tf_gate_text == NULL)
    return true;
  note_unequal_counts (view);
  if ((other - base) * 100 * (long double) tf_power_of_ten (LIMIT_DECIMALS) <=
      base * (long double) limit)
    return true;
  return tf_fail (error, TF_ERROR_GROWTH, _ ("--fail-above %s: the other side has grown by %s"),
                  tf_gate_text, growth);
}
