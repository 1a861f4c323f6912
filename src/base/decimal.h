/* Exact decimal numbers, read and written with a decimal point in every locale. */

#pragma once

#include "base/text.h"

#define TF_MAX_DECIMALS 18

/* The number @digits / 10^@decimals, never negative. @digits is INT64_MAX if it is too large. */
typedef struct {
  int64_t digits;
  uint8_t decimals;
} TfDecimal;

/* Room for anything that tf_fraction_format() writes. */
typedef struct {
  char text[48];
} TfNumberText;

/* Reads all of @text as DIGITS[.[DIGITS]][e[+-]DIGITS]. Digits that do not fit are rounded. */
bool tf_decimal_parse (TfText text, TfDecimal *number);

/* Returns @number × 10^@decimals, rounded half to even; INT64_MAX if that is too large. */
int64_t tf_decimal_scale (TfDecimal number, unsigned decimals);

double tf_decimal_to_double (TfDecimal number);
int64_t tf_power_of_ten (unsigned exponent);

/* Divides, rounding half to even. */
__uint128_t tf_divide_rounded (__uint128_t dividend, __uint128_t divisor);

/* Writes an integer without a point, and any other quotient with up to @decimals decimals. */
TfNumberText tf_fraction_format (__uint128_t numerator, __uint128_t denominator, unsigned decimals);
