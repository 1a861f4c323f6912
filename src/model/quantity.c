#include "model/quantity.h"

#include "base/i18n.h"

#include <langinfo.h>
#include <math.h>

#define MAX_UNIT_BYTES 80

#define MAX_LISTED 20

static _Atomic TfAmountStyle amount_style;

void
tf_set_amount_style (TfAmountStyle style)
{
  amount_style = style;
}

/* Three significant digits, but all of the whole part. */
static int
count_decimals (double number)
{
  double size = fabs (number);

  if (size >= 99.95 || size == 0)
    return 0;
  return (int) CLAMP (2 - floor (log10 (size * 1.0005)), 0, 9);
}

static char *
format_digits (double number, int decimals, bool keeps_zeros)
{
  g_autofree char *plain = g_strdup_printf ("%.*f", decimals, fabs (number));
  const char *point = nl_langinfo (RADIXCHAR);
  const char *separator = nl_langinfo (THOUSEP);
  size_t n_whole = tf_text_count_digits (tf_text (plain));
  TfText fraction = tf_text (decimals > 0 ? plain + n_whole + strlen (point) : "");
  GString *text = g_string_new (number < 0 ? "−" : "");

  /* The C locale groups nothing, which makes large counts hard to read. */
  if (separator[0] == '\0' && g_str_equal (point, "."))
    separator = ",";

  for (size_t i = 0; i < n_whole; i++)
    g_string_append_c (g_string_append (text, i > 0 && (n_whole - i) % 3 == 0 ? separator : ""),
                       plain[i]);
  while (!keeps_zeros && tf_text_has_suffix (fraction, TF_TEXT ("0")))
    fraction.length--;
  if (fraction.length > 0)
    g_string_append_len (g_string_append (text, point), fraction.data, (gssize) fraction.length);
  return g_string_free (text, FALSE);
}

char *
tf_format_number (double number)
{
  return format_digits (number, count_decimals (number), false);
}

char *
tf_format_decimals (double number, int decimals)
{
  return format_digits (number, decimals, false);
}

static char *
format_with_unit (double number, const char *unit)
{
  g_autofree char *digits = tf_format_number (number);

  /* Translators: a number and its unit, as in “632 ms” or “1,200 cycles”. */
  return g_strdup_printf (C_ ("amount", "%s %s"), digits, unit);
}

/* Each of @units is a thousand times the one before. */
static char *
format_scaled (double number, const char *const *units)
{
  for (; fabs (number) >= 999.5 && units[1] != NULL && amount_style != TF_AMOUNTS_SMALLEST; units++)
    number /= 1000;
  return format_with_unit (number, *units);
}

static const char *
get_time_unit (size_t power_of_thousand)
{
  const char *const units[] = { C_ ("unit", "ns"), C_ ("unit", "µs"), C_ ("unit", "ms"),
                                C_ ("unit", "s") };

  return units[power_of_thousand];
}

char *
tf_format_duration (double nanoseconds)
{
  const char *const units[] = { get_time_unit (0), get_time_unit (1), get_time_unit (2),
                                get_time_unit (3), NULL };

  if (amount_style == TF_AMOUNTS_MILLISECONDS)
    return format_with_unit (nanoseconds / 1e6, units[2]);
  return nanoseconds != 0 ? format_scaled (nanoseconds, units) : format_with_unit (0, units[3]);
}

char *
tf_format_instant (int64_t nanoseconds, int64_t largest)
{
  g_autofree char *digits = NULL;
  unsigned power = 0;

  while (power < 3 && largest >= tf_power_of_ten (3 * power + 3))
    power++;
  digits = tf_format_decimals ((double) nanoseconds / (double) tf_power_of_ten (3 * power),
                               3 * (int) power);
  return g_strdup_printf (C_ ("amount", "%s %s"), digits, get_time_unit (power));
}

static char *
format_size (double bytes)
{
  const char *const units[] = { C_ ("unit", "B"),  C_ ("unit", "kB"), C_ ("unit", "MB"),
                                C_ ("unit", "GB"), C_ ("unit", "TB"), NULL };

  return format_scaled (bytes, units);
}

/* The name stands in every row of a table. */
static char *
format_named_count (double count, const char *name)
{
  g_autofree char *start = g_strndup (name, MAX_UNIT_BYTES);
  g_autofree char *abridged = NULL;

  if (strnlen (name, MAX_UNIT_BYTES) < MAX_UNIT_BYTES)
    return format_with_unit (count, name);
  *g_utf8_prev_char (start + MAX_UNIT_BYTES) = '\0';
  abridged = g_strconcat (start, "…", NULL);
  return format_with_unit (count, abridged);
}

static char *
format_count (double count, const TfMetric *metric)
{
  /* A fraction takes the form that languages use for most numbers. */
  double form = count == floor (count) ? fabs (count) : 100;
  bool is_tracepoint = strchr (metric->name, ':') != NULL;
  g_autofree char *digits = NULL;

  if (!tf_metric_counts_samples (metric) && !is_tracepoint)
    return format_named_count (count, metric->name);

  digits = tf_format_number (count);
  if (is_tracepoint)
    return g_strdup_printf (tf_ngettext ("%s event", "%s events", form), digits);
  return g_strdup_printf (tf_ngettext ("%s sample", "%s samples", form), digits);
}

char *
tf_format_amount (double amount, const TfMetric *metric)
{
  switch (metric->unit->dimension)
    {
    case TF_DIMENSION_TIME:
      return tf_format_duration (amount * (double) metric->unit->size);
    case TF_DIMENSION_SIZE:
      return format_size (amount * (double) metric->unit->size);
    case TF_DIMENSION_COUNT:
      break;
    }
  return format_count (amount, metric);
}

char *
tf_metric_format (const TfMetric *metric, int64_t weight)
{
  return tf_format_amount (tf_decimal_to_double ((TfDecimal){ weight, metric->decimals }), metric);
}

char *
tf_format_percent (double fraction)
{
  double percent = fraction * 100;
  bool is_tiny = percent > 0 && percent < 0.005;
  int decimals = fabs (percent) < 0.995 ? 2 : 1;
  g_autofree char *digits = format_digits (is_tiny ? 0.01 : percent,
                                           percent == 0 || fabs (percent) >= 100 ? 0 : decimals,
                                           true);

  /* Translators: a percentage; %% is the percent sign. */
  return g_strdup_printf (is_tiny ? _ ("<%s%%") : _ ("%s%%"), digits);
}

char *
tf_format_list (const GPtrArray *names)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GString *text = g_string_new (NULL);
  guint n_more;

  for (guint i = 0; i < names->len; i++)
    if (g_hash_table_add (seen, names->pdata[i]) && g_hash_table_size (seen) <= MAX_LISTED)
      g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", (const char *) names->pdata[i]);

  n_more = MAX (g_hash_table_size (seen), MAX_LISTED) - MAX_LISTED;
  if (n_more > 0)
    /* Translators: this ends a list of names. */
    g_string_append_printf (text, tf_ngettext (" and %u more", " and %u more", n_more), n_more);
  return g_string_free (text, FALSE);
}
