#include "options/unit-rule.h"

#include "base/i18n.h"
#include "model/quantity.h"

bool
tf_unit_rule_parse (const char *text, TfUnitRule *rule, GError **error)
{
  static const struct {
    const char *suffix;
    unsigned decimals;
  } suffixes[] = { { "ns", 0 }, { "us", 3 }, { "µs", 3 }, { "ms", 6 }, { "s", 9 } };
  TfDecimal number;

  *rule = (TfUnitRule){ .kind = g_str_equal (text, "file") ? TF_UNIT_FILE : TF_UNIT_REQUEST };
  if (g_str_equal (text, "file") || g_str_equal (text, "request"))
    return true;

  if (g_str_has_prefix (text, "span:") && !g_str_equal (text, "span:"))
    {
      *rule = (TfUnitRule){ .kind = TF_UNIT_CALL, .call_name = text + strlen ("span:") };
      return true;
    }

  for (size_t i = 0; i < G_N_ELEMENTS (suffixes) && g_str_has_prefix (text, "slice:"); i++)
    if (g_str_has_suffix (text, suffixes[i].suffix) &&
        tf_decimal_parse (tf_text_drop (tf_text (text + strlen ("slice:")),
                                        strlen (suffixes[i].suffix)),
                          &number))
      *rule = (TfUnitRule){ .kind = TF_UNIT_SLICE,
                            .slice_length = tf_decimal_scale (number, suffixes[i].decimals) };
  if (rule->slice_length == 0)
    return tf_fail (error, TF_ERROR_USAGE, _ ("“%s” is not one of %s"), text,
                    "request, file, span:NAME, slice:100ms");
  return true;
}

const char *
tf_unit_kind_get_name (TfUnitKind kind)
{
  static const char *const names[] = {
    [TF_UNIT_REQUEST] = "request",
    [TF_UNIT_FILE] = "file",
    [TF_UNIT_SLICE] = "slice",
    [TF_UNIT_CALL] = "span",
  };

  return names[kind];
}

char *
tf_describe_units (TfUnitRule rule, size_t count)
{
  g_autofree char *number = tf_format_number ((double) count);
  g_autofree char *length = tf_format_duration ((double) rule.slice_length);

  if (rule.kind == TF_UNIT_REQUEST)
    return g_strdup_printf (tf_ngettext ("%s request", "%s requests", count), number);
  if (rule.kind == TF_UNIT_FILE)
    return g_strdup_printf (tf_ngettext ("%s file", "%s files", count), number);
  if (rule.kind == TF_UNIT_CALL)
    return g_strdup_printf (tf_ngettext ("%s call", "%s calls", count), number);
  /* Translators: stretches of time, as in “12 slices of 100 ms”. */
  return g_strdup_printf (tf_ngettext ("%s slice of %s", "%s slices of %s", count), number, length);
}
