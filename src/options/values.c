#include "options/values.h"

#include "base/i18n.h"

/* Enough for any percentile of a billion units, and keeps products within 128 bits. */
#define PERCENT_DECIMALS 9

bool
tf_parse_choice (const char *text, const char *choices, GError **error)
{
  g_auto (GStrv) words = g_strsplit (choices, ", ", -1);

  if (!g_strv_contains ((const char *const *) words, text))
    return tf_fail (error, TF_ERROR_USAGE, _ ("“%s” is not one of %s"), text, choices);
  return true;
}

bool
tf_parse_count (const char *text, uint32_t *count, GError **error)
{
  guint64 number;

  if (!g_ascii_string_to_unsigned (text, 10, 1, UINT32_MAX, &number, NULL))
    return tf_fail (error, TF_ERROR_USAGE, _ ("“%s” is not a whole number above 0"), text);
  *count = (uint32_t) number;
  return true;
}

bool
tf_parse_percent (const char *text, TfDecimal *percent, GError **error)
{
  TfText number = tf_text (text);

  if (!tf_decimal_parse (tf_text_drop (number, g_str_has_suffix (text, "%")), percent) ||
      tf_decimal_scale (*percent, PERCENT_DECIMALS) > 100 * tf_power_of_ten (PERCENT_DECIMALS))
    return tf_fail (error, TF_ERROR_USAGE,
                    _ ("“%s” is not a percentage from 0 to 100, such as 0.5"), text);
  *percent = (TfDecimal){ tf_decimal_scale (*percent, PERCENT_DECIMALS), PERCENT_DECIMALS };
  return true;
}

static bool
parse_seconds (TfText text, int64_t otherwise, int64_t *nanoseconds)
{
  TfDecimal seconds;

  *nanoseconds = otherwise;
  if (text.length == 0)
    return true;
  if (!tf_decimal_parse (text, &seconds))
    return false;
  *nanoseconds = tf_decimal_scale (seconds, 9);
  return true;
}

bool
tf_parse_seconds (const char *text, int64_t *nanoseconds, GError **error)
{
  if (!parse_seconds (tf_text (text), 0, nanoseconds) || *nanoseconds == 0)
    return tf_fail (error, TF_ERROR_USAGE, _ ("“%s” is not a number of seconds above 0"), text);
  *nanoseconds = MIN (*nanoseconds, INT64_MAX / 2);
  return true;
}

bool
tf_parse_offset (const char *text, int64_t *nanoseconds, GError **error)
{
  TfText digits = tf_text_skip (tf_text (text), text[0] == '-' || text[0] == '+');

  if (digits.length == 0 || !parse_seconds (digits, 0, nanoseconds) || *nanoseconds > INT64_MAX / 2)
    return tf_fail (error, TF_ERROR_USAGE,
                    _ ("“%s” is not a number of seconds, such as -0.5 or 1760000000.25"), text);
  if (text[0] == '-')
    *nanoseconds = -*nanoseconds;
  return true;
}

bool
tf_parse_time_range (const char *text, TfTimeRange *range, GError **error)
{
  /* An exponent may hold a dash too. */
  for (const char *dash = strchr (text, '-'); dash != NULL; dash = strchr (dash + 1, '-'))
    if (parse_seconds (tf_text_between (text, dash), 0, &range->from) &&
        parse_seconds (tf_text (dash + 1), INT64_MAX, &range->to))
      {
        if (range->from >= range->to)
          return tf_fail (error, TF_ERROR_USAGE, _ ("“%s” does not end after it starts"), text);
        return true;
      }
  return tf_fail (error, TF_ERROR_USAGE, _ ("“%s” is not a range of seconds, such as 0.5-2"), text);
}

char *
tf_time_range_format (TfTimeRange range)
{
  uint64_t second = (uint64_t) tf_power_of_ten (9);

  return g_strdup_printf ("%s-%s",
                          tf_fraction_format ((uint64_t) MAX (range.from, 0), second, 9).text,
                          tf_fraction_format ((uint64_t) MAX (range.to, 0), second, 9).text);
}

GRegex *
tf_parse_regex (const char *text, GError **error)
{
  g_autoptr (GError) cause = NULL;
  GRegex *regex;

  if (!g_utf8_validate (text, -1, NULL))
    {
      tf_fail (error, TF_ERROR_USAGE, _ ("the pattern is not valid UTF-8"));
      return NULL;
    }
  regex = g_regex_new (text, G_REGEX_OPTIMIZE, G_REGEX_MATCH_DEFAULT, &cause);
  if (regex == NULL)
    tf_fail (error, TF_ERROR_USAGE, "%s", cause->message);
  return regex;
}

char *
tf_pattern_new_exact (const char *name)
{
  GString *pattern = g_string_new ("^");

  for (; *name != '\0'; name++)
    g_string_append_c (g_string_append (pattern,
                                        strchr ("\\^$.|?*+()[]{}", *name) != NULL ? "\\" : ""),
                       *name);
  return g_string_free (g_string_append_c (pattern, '$'), FALSE);
}

bool
tf_regex_match (const GRegex *regex, TfText text, bool *matches, GError **error)
{
  g_autoptr (GError) cause = NULL;

  *matches = g_regex_match_full (regex, text.data, (gssize) text.length, 0, G_REGEX_MATCH_DEFAULT,
                                 NULL, &cause);
  if (cause != NULL)
    return tf_fail (error, TF_ERROR_SELECTION, "%s", cause->message);
  return true;
}
