#include "gate.h"

#include "messages.h"
#include "model/quantity.h"

#include <stdio.h>

#define LIMIT_DECIMALS 4

char *tf_gate_text;
gboolean tf_gate_needs_certainty;

static int64_t limit; /* in ten-thousandths of a percent */

bool
tf_gate_prepare (GError **error)
{
  TfDecimal percent;

  if (tf_gate_text == NULL && tf_gate_needs_certainty)
    return tf_fail (error, TF_ERROR_USAGE, _ ("--beyond-noise needs --fail-above"));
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

static void
warn_of_no_test (const TfView *view)
{
  g_auto (TfWarnings) warnings = { 0 };

  tf_warnings_add (
      &warnings, "%s",
      tf_view_compares_runs (view)
          ? _ ("--beyond-noise: too few runs to tell, so this check cannot fail; it takes five on each side")
          : _ ("--beyond-noise: bands have no test for noise, so this check cannot fail"));
  fflush (stdout);
  tf_command_warn (&warnings);
}

static bool
judge_growth (TfCertainty certainty, const char *growth, GError **error)
{
  g_autofree char *note = NULL;

  if (certainty == TF_CHANGE_BEYOND_NOISE ||
      (certainty == TF_CHANGE_UNTESTED && !tf_gate_needs_certainty))
    return tf_fail (error, TF_ERROR_GROWTH, _ ("--fail-above %s: the other side has grown by %s"),
                    tf_gate_text, growth);
  if (!tf_gate_needs_certainty)
    return tf_fail (
        error, TF_ERROR_GROWTH,
        _ ("--fail-above %s: the other side has grown by %s, but that is within noise; --beyond-noise would let it pass"),
        tf_gate_text, growth);

  note = g_strdup_printf (_ ("the other side has grown by %s, but that may be chance"), growth);
  fflush (stdout);
  tf_command_note (note);
  return true;
}

bool
tf_gate_check (TfView *view, TfNoise *known_noise, GError **error)
{
  long double base = measure (view, &view->base, &view->other);
  long double other = measure (view, &view->other, &view->base);
  bool has_grown = (other - base) * 100 * (long double) tf_power_of_ten (LIMIT_DECIMALS) >
                   base * (long double) limit;
  g_autofree char *growth = base > 0 ? tf_format_percent ((double) ((other - base) / base))
                                     : g_strdup ("∞");
  g_autoptr (TfNoise) noise = NULL;

  if (tf_gate_text == NULL)
    return true;
  note_unequal_counts (view);
  if (!has_grown && !tf_gate_needs_certainty)
    return true;

  noise = known_noise != NULL ? tf_noise_ref (known_noise) : tf_noise_new (view);
  if (tf_gate_needs_certainty && noise->gap == TF_CHANGE_UNTESTED)
    warn_of_no_test (view);
  return !has_grown || judge_growth (noise->gap, growth, error);
}
