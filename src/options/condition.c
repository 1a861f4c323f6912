#include "options/condition.h"

#include "base/i18n.h"
#include "options/values.h"

#include <math.h>

/* The longer come before those that they start with. */
static const struct {
  const char *sign;
  TfRelation relation;
  bool is_negated;
} signs[] = {
  { "!=", TF_RELATION_EQUAL, true },    { "!~", TF_RELATION_MATCH, true },
  { "<=", TF_RELATION_AT_MOST, false }, { ">=", TF_RELATION_AT_LEAST, false },
  { "=", TF_RELATION_EQUAL, false },    { "~", TF_RELATION_MATCH, false },
  { "<", TF_RELATION_BELOW, false },    { ">", TF_RELATION_ABOVE, false },
};

static bool
split_at_sign (const char *text, TfCondition *condition)
{
  for (const char *rest = text; *rest != '\0'; rest++)
    for (size_t i = 0; i < G_N_ELEMENTS (signs); i++)
      if (g_str_has_prefix (rest, signs[i].sign))
        {
          TfText key = tf_text_trim (tf_text_between (text, rest));

          condition->key = g_strndup (key.data, key.length);
          condition->relation = signs[i].relation;
          condition->is_negated = condition->is_negated != signs[i].is_negated;

          /* Spaces around the sign are allowed, but a value may also start with one. */
          condition->operand = rest + strlen (signs[i].sign);
          if (rest > text && rest[-1] == ' ' && condition->operand[0] == ' ')
            condition->operand++;
          return key.length > 0;
        }
  return false;
}

bool
tf_condition_parse (const char *text, TfCondition *condition, GError **error)
{
  TfValue operand;

  *condition = (TfCondition){ .is_negated = text[0] == '!' };
  if (!g_utf8_validate (text, -1, NULL) || !split_at_sign (text + condition->is_negated, condition))
    return tf_fail (error, TF_ERROR_USAGE,
                    _ ("“%s” is not a condition, such as tenant.id=acme or rows>100"), text);

  operand = tf_value_from_text (tf_text (condition->operand));
  condition->number = tf_value_get_number (&operand);
  if (condition->relation == TF_RELATION_MATCH)
    {
      condition->regex = tf_parse_regex (condition->operand, error);
      return condition->regex != NULL;
    }
  if (condition->relation != TF_RELATION_EQUAL && isnan (condition->number))
    return tf_fail (error, TF_ERROR_USAGE, _ ("“%s” is not a number"), condition->operand);
  return true;
}

bool
tf_condition_test (const TfCondition *condition, const TfValue *value, bool *passes, GError **error)
{
  g_autofree char *text = tf_value_to_text (value);

  switch (condition->relation)
    {
    case TF_RELATION_EQUAL:
      /* As text, the version 1.10 is not 1.1, and a long id has all its digits. */
      *passes = g_str_equal (text, condition->operand) ||
                (value->type == TF_VALUE_REAL && value->real == condition->number);
      break;
    case TF_RELATION_BELOW:
      *passes = tf_value_get_number (value) < condition->number;
      break;
    case TF_RELATION_AT_MOST:
      *passes = tf_value_get_number (value) <= condition->number;
      break;
    case TF_RELATION_ABOVE:
      *passes = tf_value_get_number (value) > condition->number;
      break;
    case TF_RELATION_AT_LEAST:
      *passes = tf_value_get_number (value) >= condition->number;
      break;
    case TF_RELATION_MATCH:
      return tf_regex_match (condition->regex, tf_text (text), passes, error);
    }
  return true;
}

void
tf_condition_clear (TfCondition *condition)
{
  g_clear_pointer (&condition->key, g_free);
  g_clear_pointer (&condition->regex, g_regex_unref);
}

char *
tf_condition_negate (const char *text)
{
  g_auto (TfCondition) condition = { 0 };

  if (text[0] == '!')
    return g_strdup (text + 1);
  if (!tf_condition_parse (text, &condition, NULL) || condition.relation != TF_RELATION_EQUAL)
    return g_strconcat ("!", text, NULL);
  return g_strconcat (condition.key, condition.is_negated ? "=" : "!=", condition.operand, NULL);
}
