/* The value of an attribute, with its type. It borrows its text. */

#pragma once

#include "base/text.h"

typedef enum {
  TF_VALUE_TEXT, /* also lists and maps, as JSON */
  TF_VALUE_INTEGER,
  TF_VALUE_REAL,
  TF_VALUE_BOOLEAN,
  TF_VALUE_BYTES,
} TfValueType;

typedef struct {
  TfValueType type;
  union {
    int64_t integer; /* also a boolean, as 0 or 1 */
    double real;
  };

  /* The text; or bytes in Base64; or the unit of a number, which is mostly empty. In a TfAttributes
   * it is valid UTF-8 and ends in NUL. Unlike a name, it keeps its line breaks. */
  TfText text;
} TfValue;

/* Returns @value as people write it, with a decimal point and without a unit, for the caller to
 * free. */
char *tf_value_to_text (const TfValue *value);

/* Its number, also if it is a text that spells one in plain digits; or NAN. */
double tf_value_get_number (const TfValue *value);

/* Whether that text is JSON without quotes, as that of a boolean or a finite number is. */
bool tf_value_is_json_literal (const TfValue *value);

/* Whether it is the boolean or the text `true`. */
bool tf_value_is_true (const TfValue *value);

static inline TfValue
tf_value_from_text (TfText text)
{
  return (TfValue){ .type = TF_VALUE_TEXT, .text = text };
}

static inline TfValue
tf_value_from_integer (int64_t integer)
{
  return (TfValue){ .type = TF_VALUE_INTEGER, .integer = integer, .text = TF_TEXT ("") };
}

static inline TfValue
tf_value_from_real (double real)
{
  return (TfValue){ .type = TF_VALUE_REAL, .real = real, .text = TF_TEXT ("") };
}

static inline TfValue
tf_value_from_boolean (bool boolean)
{
  return (TfValue){ .type = TF_VALUE_BOOLEAN, .integer = boolean, .text = TF_TEXT ("") };
}
