#include "base/decimal.h"

/* Beyond this, an exponent makes any number 0 or too large. */
#define MAX_EXPONENT 1000000000

/* A number while it is read: @digits × 10^@exponent. */
typedef struct {
  __uint128_t digits;
  int64_t exponent;
} Scientific;

int64_t
tf_power_of_ten (unsigned exponent)
{
  static const int64_t powers[] = { 1,      10,      100,      1000,      10000,
                                    100000, 1000000, 10000000, 100000000, 1000000000 };
  const unsigned last = G_N_ELEMENTS (powers) - 1;

  return exponent <= last ? powers[exponent] : powers[last] * powers[exponent - last];
}

/* Most numbers fit 64 bits, which the processor divides itself. */
static inline __uint128_t
divide (__uint128_t dividend, __uint128_t divisor)
{
  return (dividend | divisor) >> 64 == 0 ? (uint64_t) dividend / (uint64_t) divisor
                                         : dividend / divisor;
}

__uint128_t
tf_divide_rounded (__uint128_t dividend, __uint128_t divisor)
{
  __uint128_t quotient = divide (dividend, divisor);
  __uint128_t twice_remainder = (dividend - quotient * divisor) * 2;

  return quotient +
         (twice_remainder > divisor || (twice_remainder == divisor && quotient % 2 == 1));
}

static size_t
take_digits (TfText *text, Scientific *number, bool is_fraction)
{
  size_t count = tf_text_count_digits (*text);

  for (size_t i = 0; i < count; i++)
    {
      bool has_room = number->digits >> 96 == 0;

      if (has_room)
        number->digits = number->digits * 10 + (unsigned) (text->data[i] - '0');
      number->exponent += (int) !has_room - (int) is_fraction;
    }
  *text = tf_text_skip (*text, count);
  return count;
}

static bool
take_character (TfText *text, char wanted)
{
  if (text->length == 0 || text->data[0] != wanted)
    return false;
  *text = tf_text_skip (*text, 1);
  return true;
}

static bool
apply_exponent (TfText text, Scientific *number)
{
  bool is_negative = !take_character (&text, '+') && take_character (&text, '-');
  int64_t exponent = 0;

  if (!tf_text_is_digits (text))
    return false;
  for (size_t i = 0; i < text.length; i++)
    exponent = MIN (exponent * 10 + (text.data[i] - '0'), MAX_EXPONENT);
  number->exponent += is_negative ? -exponent : exponent;
  return true;
}

static TfDecimal
narrow (Scientific number)
{
  __uint128_t divisor = 1;

  while (number.exponent < 0 && divisor <= number.digits * 10 &&
         (number.exponent < -TF_MAX_DECIMALS || number.digits / divisor >= INT64_MAX))
    {
      divisor *= 10;
      number.exponent++;
    }
  if (divisor > 1)
    number.digits = tf_divide_rounded (number.digits, divisor);
  if (number.digits == 0)
    return (TfDecimal){ 0, 0 };

  for (; number.exponent > 0 && number.digits < INT64_MAX; number.exponent--)
    number.digits *= 10;
  for (; number.exponent < 0 && number.digits % 10 == 0; number.exponent++)
    number.digits /= 10;
  return (TfDecimal){ (int64_t) MIN (number.digits, INT64_MAX),
                      (uint8_t) MAX (-number.exponent, 0) };
}

bool
tf_decimal_parse (TfText text, TfDecimal *number)
{
  Scientific read = { 0, 0 };

  if (take_digits (&text, &read, false) == 0)
    return false;
  if (take_character (&text, '.'))
    take_digits (&text, &read, true);
  if (take_character (&text, 'e') || take_character (&text, 'E'))
    {
      if (!apply_exponent (text, &read))
        return false;
    }
  else if (text.length > 0)
    return false;

  *number = narrow (read);
  return true;
}

int64_t
tf_decimal_scale (TfDecimal number, unsigned decimals)
{
  int64_t scaled;

  if (decimals < number.decimals)
    return (int64_t) tf_divide_rounded ((uint64_t) number.digits,
                                        (uint64_t) tf_power_of_ten (number.decimals - decimals));
  if (__builtin_mul_overflow (number.digits, tf_power_of_ten (decimals - number.decimals), &scaled))
    return INT64_MAX;
  return scaled;
}

double
tf_decimal_to_double (TfDecimal number)
{
  return (double) number.digits / (double) tf_power_of_ten (number.decimals);
}

/* Writes @value backwards from @end, padded with zeros to @width digits. Returns its start. */
static char *
prepend_digits (char *end, uint64_t value, unsigned width)
{
  for (unsigned i = 0; i < width || value > 0; i++, value /= 10)
    *--end = (char) ('0' + value % 10);
  return end;
}

TfNumberText
tf_fraction_format (__uint128_t numerator, __uint128_t denominator, unsigned decimals)
{
  uint64_t one = (uint64_t) tf_power_of_ten (decimals);
  uint64_t whole = (uint64_t) numerator;
  uint64_t fraction = 0;
  TfNumberText result = { "" };
  char *end = result.text + sizeof result.text - 1;
  char *start = end;

  if (denominator > 1)
    {
      __uint128_t quotient = divide (numerator, denominator);

      fraction = (uint64_t) tf_divide_rounded ((numerator - quotient * denominator) * one,
                                               denominator);
      whole = (uint64_t) quotient + (fraction == one);
      fraction = fraction == one ? 0 : fraction;
    }
  if (fraction > 0)
    {
      for (; fraction % 10 == 0; fraction /= 10)
        decimals--;
      start = prepend_digits (start, fraction, decimals);
      *--start = '.';
    }
  start = prepend_digits (start, whole, 1);
  memmove (result.text, start, (size_t) (end - start) + 1);
  return result;
}
