#include "model/value.h"

#include <math.h>

char *
tf_value_to_text (const TfValue *value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  switch (value->type)
    {
    case TF_VALUE_INTEGER:
      return g_strdup_printf ("%" G_GINT64_FORMAT, value->integer);
    case TF_VALUE_REAL:
      /* Fifteen digits give 0.1 rather than 0.10000000000000001, but are not always enough. */
      g_ascii_formatd (digits, sizeof digits, "%.15g", value->real);
      if (g_ascii_strtod (digits, NULL) != value->real)
        g_ascii_dtostr (digits, sizeof digits, value->real);
      return g_strdup (digits);
    case TF_VALUE_BOOLEAN:
      return g_strdup (value->integer != 0 ? "true" : "false");
    case TF_VALUE_TEXT:
    case TF_VALUE_BYTES:
      break;
    }
  return g_strndup (value->text.data, value->text.length);
}

double
tf_value_get_number (const TfValue *value)
{
  const char *text = value->text.data;
  char *end;
  double number;

  if (value->type == TF_VALUE_INTEGER)
    return (double) value->integer;
  if (value->type == TF_VALUE_REAL)
    return value->real;
  if (value->type != TF_VALUE_TEXT || value->text.length == 0 ||
      strspn (text, "0123456789.-+e") != value->text.length)
    return NAN;

  number = g_ascii_strtod (text, &end);
  return end == tf_text_end (value->text) ? number : NAN;
}

bool
tf_value_is_json_literal (const TfValue *value)
{
  if (value->type == TF_VALUE_REAL)
    return isfinite (value->real);
  return value->type == TF_VALUE_INTEGER || value->type == TF_VALUE_BOOLEAN;
}

bool
tf_value_is_true (const TfValue *value)
{
  if (value->type == TF_VALUE_BOOLEAN)
    return value->integer != 0;
  return tf_text_equal (value->text, TF_TEXT ("true"));
}
